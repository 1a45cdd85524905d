#include <QRegularExpression>

#include "engine/solvers.h"
#include "tests/faults/readers.h"
#include "tests/support/german_locale.h"
#include "tests/support/samples.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

struct Spelling {
  const char* name;
  std::function<QString(QString)> apply;
  bool of_tables = false;
};

auto replacing(const QString& pattern, const QString& by) {
  return [=](QString text) { return text.replace(QRegularExpression(pattern), by); };
}

const auto with_decimal_commas = replacing(R"((\d)\.(\d))", R"(\1,\2)");

const std::vector<Spelling> spellings{
    {"CRLF", replacing("\n", "\r\n")},
    {"CR", replacing("\n", "\r")},
    {"byte-order mark", replacing("^", "\uFEFF")},
    {"blank rows", replacing("\n", "\n\n")},
    {"trailing blanks", replacing("\n", " \t\n")},
    {"no last newline", replacing("\n$", "")},
    {"upper case", [](const QString& text) { return text.toUpper(); }},
    {"lower case", [](const QString& text) { return text.toLower(); }},
    {"Fortran exponents",
     [](const QString& text) {
       return replacing(R"((\.\d+)(?=[ ,\n]))", R"(\1D+00)")(replacing(R"((\d)e-)", R"(\1D-)")(text));
     }},
    {"decimal commas", [](const QString& text) { return with_decimal_commas(replacing(",(?! )", ";")(text)); }},
    {"minus signs", replacing(",-", ",−"), true},
    {"semicolons", replacing(",", ";"), true},
    {"tabs", replacing(",", "\t"), true},
    {"bars", replacing(",", " | "), true},
    {"blanks", replacing(",", "   "), true},
    {"quotes", replacing("([^,\n]+)", R"("\1")"), true},
    {"title", replacing("^", "Survey of 3 May 2020\n\n"), true},
    {"comments", replacing("\n", "\n# checked\n"), true},
    {"empty columns", replacing("\n", ",,\n"), true},
};

/// Where a format forbids a spelling, or a spelling makes a file ambiguous: a part of the message.
const std::map<std::string, std::string> refusals{
    {"square.14, decimal commas", "with decimal points"},
    {"points.txt, decimal commas", "with decimal points"},
    {"brick.inp, decimal commas", "with decimal points"},
    {"square.msh, upper case", "$MeshFormat"},
    {"square.msh, lower case", "$MeshFormat"},
    {"gas.txt, lower case", "in capitals"},
};

class SpellingsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_respelt_file_reads_the_same_or_is_refused_with_the_cause_data() {
    QTest::addColumn<int>("specimen");
    QTest::addColumn<int>("spelling");
    for (const auto& [i, specimen] : std::views::enumerate(specimens())) {
      for (const auto& [k, spelling] : std::views::enumerate(spellings)) {
        if (specimen.kind == Specimen::Kind::table || (specimen.kind == Specimen::Kind::text && !spelling.of_tables))
          QTest::addRow("%s, %s", specimen.name().c_str(), spelling.name) << static_cast<int>(i) << static_cast<int>(k);
      }
    }
  }

  void a_respelt_file_reads_the_same_or_is_refused_with_the_cause() {
    QFETCH(int, specimen);
    QFETCH(int, spelling);
    const Specimen& clean = specimens()[specimen];
    const ScratchFolder folder;
    const std::filesystem::path file = folder / clean.name();
    write_file(file, spellings[spelling].apply(read_file(clean.file).c_str()).toStdString());
    if (const auto refusal = refusals.find(QTest::currentDataTag()); refusal != refusals.end()) {
      FS_VERIFY_CONTAINS(error_of([&] { clean.read(file); }), refusal->second);
    } else {
      QCOMPARE(error_of([&] { clean.read(file); }), "nothing was thrown");
      QCOMPARE(clean.read(file), clean.read(clean.file));
    }
  }

  void a_respelt_case_reads_the_same_or_is_refused_with_the_cause_data() {
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* name, const QString& from, const QString& to, const QString& message = {}) {
      QTest::newRow(name) << from << to << message;
    };
    row("CRLF", "\n", "\r\n");
    row("byte-order mark", "format", "\uFEFFformat");
    row("blank rows", "\n", "\n \n");
    row("tabs", " = ", "\t=\t");
    row("decimal comma", "level = 0", "level = 0,5", "decimals with a point");
    row("decimal comma in a point", "1100, 300", "1100,5, 300", "must be a point [x, y]");
    row("Fortran exponent", "level = 0", "level = 1.5D+00", "exponent with e");
    row("bare point", "level = 0", "level = .5", "a digit on both sides");
    row("unit", "level = 0", "level = 0.5 m", "without its unit");
    row("Windows path", "basin.14", R"(C:\Users\basin.14)", "with /, or in single quotes");
    row("curly quotes", "\"hydro\"", "“hydro”", "straight quotes");
    row("no quotes", "\"hydro\"", "hydro", "text in quotes");
    row("capital flag", "level = 0", "level = 0\ncoriolis.enabled = False", "in lower case");
    row("capital key", "initial.level", "initial.Level", "did you mean 'level'");
    row("capital choice", "\"west\"", "\"West\"", "\"west\"");
  }

  void a_respelt_case_reads_the_same_or_is_refused_with_the_cause() {
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, message);
    const Samples samples;
    const Case clean = samples.load("hydro");
    write_file(clean.file(), QString(read_file(clean.file()).c_str()).replace(from, to).toStdString());
    if (message.isEmpty()) {
      QVERIFY(samples.load("hydro").values() == clean.values());
    } else {
      const std::string error = error_of([&] { samples.load("hydro").require_valid(); });
      FS_VERIFY_CONTAINS(error, message.toStdString());
      QVERIFY2(QString(error.c_str()).contains(QRegularExpression(R"(case\.toml:\d+: )")), error.c_str());
    }
  }

  void a_german_locale_and_accents_in_paths_change_nothing() {
    const Samples plain;
    const Samples odd("Küste à l'été (2) [alt] 100% & #1");
    const QStringList names{"hydro", "unwrap", "piv", "plasma", "fracture"};
    std::vector<std::vector<double>> usual;
    for (const Specimen& specimen : specimens()) usual.push_back(specimen.read(specimen.file));
    for (const QString& name : names) run_to_end(plain.load(name), plain.folder(name) / "out", test_device());

    const GermanLocale locale;
    FS_SKIP_UNLESS(GermanLocale::holds(), "needs the package locales")
    for (const auto& [specimen, numbers] : std::views::zip(specimens(), usual)) {
      const std::filesystem::path file = odd.folder("größe " + QString(specimen.name().c_str())) / specimen.name();
      create_directories(file.parent_path());
      copy_file(specimen.file, file);
      QCOMPARE(specimen.read(file), numbers);
    }
    for (const QString& name : names) {
      QCOMPARE(run_to_end(odd.load(name), odd.folder(name) / "out", test_device()).failure.message, "");
      QCOMPARE(differing_results(plain.folder(name) / "out", odd.folder(name) / "out"), "");
      QCOMPARE(read_file(odd.folder(name) / "out/case.toml"), read_file(plain.folder(name) / "out/case.toml"));
      look_through(odd.folder(name) / "out");
    }
  }
};

FS_SUITE(SpellingsTest);

}  // namespace
}  // namespace fieldscope::test

#include "spellings_test.moc"
