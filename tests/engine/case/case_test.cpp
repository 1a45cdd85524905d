#include <array>

#include "engine/case/binder.h"
#include "engine/io/files.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

enum class Source { none, beam };

struct Species {
  std::string name;
  double mass = 1;
  Source source = Source::none;
  Series current;
};

struct Experiment {
  bool verbose = false;
  int steps = 10;
  std::optional<double> limit;
  std::filesystem::path map;
  Point origin;
  Shape region;
  Polyline cut;
  std::optional<Point> probe;
  std::optional<int> seed;
  std::vector<std::filesystem::path> images;
  std::vector<Species> species;
};

void declare_species(Binder& bind, Species& species) {
  bind.add("name", species.name, {.required = true});
  bind.add("mass", species.mass, {.unit = "kg", .above = 0});
  bind.choice("source", species.source, {{Source::none, "none", "None"}, {Source::beam, "beam", "Beam"}}, {});
  bind.add("current", species.current, {.when = {"source", {"beam"}}, .required = true});
}

void declare(Binder& bind, Experiment& experiment) {
  bind.add("verbose", experiment.verbose, {});
  bind.group("grid", {}, [&](Binder& grid) {
    grid.add("steps", experiment.steps, {.at_least = 1});
    grid.add("limit", experiment.limit, {});
    grid.add("map", experiment.map, {});
    grid.add("origin", experiment.origin, {});
    grid.add("region", experiment.region, {});
    grid.add("cut", experiment.cut, {});
    grid.add("probe", experiment.probe, {});
    grid.add("seed", experiment.seed, {});
    grid.add("images", experiment.images, {});
  });
  bind.list("species", experiment.species, {.item = "species"}, declare_species);
}

const Schema& schema() {
  static const Schema described = Binder::describe("test", [](Binder& bind) {
    Experiment defaults;
    declare(bind, defaults);
  });
  return described;
}

Case read(const ScratchFolder& folder, const std::string& lines) {
  write_file(folder / "case.toml", "format = 1\nsolver = \"test\"\n" + lines);
  return read_case(folder / "case.toml", std::array{&schema()});
}

Experiment experiment_of(const Case& the_case) {
  Experiment experiment;
  Binder::read(the_case, [&](Binder& bind) { declare(bind, experiment); });
  return experiment;
}

constexpr const char* two_species = R"(
[grid]
# From the 2019 survey.
region = { centre = [1, 2], radius = 3 }

[[species]]
name = "electrons"

# Helium.
[[species]]
name = "ions 1.5"
mass = 6.7e-27
source = "beam"
current = [[0, 1], [10, 3]]
)";

class CaseTest : public QObject {
  Q_OBJECT

 private slots:
  void values_reach_their_members_and_defaults_stay() {
    const Experiment experiment = experiment_of(read(ScratchFolder(), two_species));
    QCOMPARE(experiment.steps, 10);
    QVERIFY(!experiment.limit && !experiment.probe && !experiment.seed);
    QVERIFY(experiment.region.contains({3.9, 2}) && !experiment.region.contains({4.1, 2}));
    QCOMPARE(experiment.species.size(), 2U);
    QCOMPARE(experiment.species[0].mass, 1.0);
    QVERIFY(experiment.species[1].mass == 6.7e-27);
    QCOMPARE(value_at(experiment.species[1].current, 2.5), 1.5);
  }

  void an_unknown_key_names_its_line_and_the_nearest_key() {
    const ScratchFolder folder;
    FS_VERIFY_CONTAINS(error_of([&] { read(folder, "[grid]\nstep = 3"); }),
                       "case.toml:4: grid.step: unknown key; did you mean 'steps'?");
    FS_VERIFY_CONTAINS(error_of([&] { read(folder, "limit = 3"); }), "did you mean 'grid.limit'?");
    FS_VERIFY_CONTAINS(error_of([&] { read(folder, "[grid]\nlimit = 1,5"); }), "case.toml:4: this is not valid TOML");
  }

  void wrong_values_are_explained_data() {
    QTest::addColumn<QString>("lines");
    QTest::addColumn<QString>("message");
    QTest::newRow("range") << "grid.steps = 0" << ":3: grid.steps: must be at least 1";
    QTest::newRow("fraction") << "grid.steps = 1.5" << "must be a whole number";
    QTest::newRow("nan") << "grid.limit = nan" << "must be a number";
    QTest::newRow("file") << "grid.map = 'gone.tif'" << "gone.tif: No such file";
    QTest::newRow("polygon") << "grid.region = [[0, 0], [1, 1]]" << "three or more corners";
    QTest::newRow("line") << "grid.cut = [[0, 0]]" << "two or more points";
    QTest::newRow("pattern") << "grid.images = '*.png'" << "grid.images: no file matches";
    QTest::newRow("listed file") << "grid.images = ['gone.png']" << "gone.png: No such file";
    QTest::newRow("no names") << "grid.images = [1]" << "must be a file, a pattern";
    QTest::newRow("brackets") << "[species]\nname = 'a'" << "[[species]]";
    QTest::newRow("missing") << "[[species]]\nmass = 2" << ":3: species[0].name: a value is needed";
    QTest::newRow("twice") << "species = [{ name = 'a' }, { name = 'a' }]" << "species[1].name: another species";
    QTest::newRow("choice") << "species = [{ name = 'a', source = 'gun' }]" << R"(one of "none", "beam")";
    QTest::newRow("unused") << "species = [{ name = 'a', current = 1 }]" << R"(only when source is "beam")";
    QTest::newRow("times") << "species = [{ name = 'a', source = 'beam', current = [[1, 0], [1, 2]] }]" << "must rise";
  }
  void wrong_values_are_explained() {
    QFETCH(QString, lines);
    QFETCH(QString, message);
    const Case the_case = read(ScratchFolder(), lines.toStdString());
    FS_VERIFY_CONTAINS(error_of([&] { the_case.require_valid(); }), message.toStdString());
    QVERIFY(the_case.sound_part().problems().empty());
  }

  void a_newer_format_is_refused() {
    const ScratchFolder folder;
    write_file(folder / "case.toml", "format = 2\nsolver = \"test\"\n");
    FS_VERIFY_CONTAINS(error_of([&] { read_case(folder / "case.toml", std::array{&schema()}); }), "newer Fieldscope");
  }

  void assignments_find_records_by_name_or_index() {
    Case the_case = read(ScratchFolder(), two_species);
    for (const char* assignment : {"species.ions 1.5.mass=2", "species[0].mass = 3", "grid.origin=4 5", "verbose=true"})
      the_case.assign(assignment);
    const Experiment experiment = experiment_of(the_case);
    QCOMPARE(experiment.species[1].mass, 2.0);
    QCOMPARE(experiment.species[0].mass, 3.0);
    QVERIFY(experiment.origin == (Point{4, 5}) && experiment.verbose);
    FS_VERIFY_CONTAINS(error_of([&] { the_case.assign("species.electron.mass=1"); }), "did you mean 'electrons'?");
    FS_VERIFY_CONTAINS(error_of([&] { the_case.assign("species[2].mass=1"); }), "no such record");
  }

  void changing_a_choice_drops_what_no_longer_applies() {
    Case the_case = read(ScratchFolder(), two_species);
    the_case.set("species[1].source", "none");
    QVERIFY(!the_case.applies("species[1].current"));
    QVERIFY(the_case.problems().empty());
  }

  void saving_keeps_values_and_comments() {
    const ScratchFolder folder;
    Case the_case = read(folder, two_species);
    the_case.remove("species", 0);
    the_case.set(the_case.append("species") + ".name", "\"quoted\" \\ é\nsecond line");
    the_case.set("grid.limit", 0.1 + 0.2);
    write_case(the_case);

    const Case again = read_case(the_case.file(), std::array{&schema()});
    for (const char* key : {"grid.limit", "grid.region", "species"}) QVERIFY2(again.get(key) == the_case.get(key), key);
    FS_VERIFY_CONTAINS(case_text(again), "# From the 2019 survey.\nregion = ");
    FS_VERIFY_CONTAINS(case_text(again), "# Helium.\n[[species]]\nname = \"ions 1.5\"");
  }

  void a_moved_case_still_finds_its_files() {
    const ScratchFolder folder;
    write_file(folder / "corners.csv", "x,y\n0,0\n4,0\n0,4\n");
    const Case moved = read(folder, "grid.region = 'corners.csv'").moved_to(folder / "other/case.toml");
    QCOMPARE(moved.get("grid.region").text(), "../corners.csv");
    const Shape region = experiment_of(moved).region;
    QVERIFY(region.contains({1, 1}) && !region.contains({3, 3}));
  }

  void a_rail_profile_is_a_shape() {
    const ScratchFolder folder;
    write_file(folder / "head.PRR", "units.len.f = 1000\npoint.begin\n-30 20\n0 0\n30 20\npoint.end\n");
    QVERIFY(experiment_of(read(folder, "grid.region = 'head.PRR'")).region.contains({0, -0.01}));
  }

  void lines_and_optional_values_are_read() {
    const ScratchFolder folder;
    write_file(folder / "cut.csv", "x,y\n0,0\n4,1\n");
    Case the_case = read(folder, "[grid]\ncut = 'cut.csv'\nprobe = [0, 0]\nseed = 0");
    const Experiment experiment = experiment_of(the_case);
    QVERIFY(experiment.cut.points == (std::vector<Point>{{0, 0}, {4, 1}}));
    QVERIFY(experiment.probe == Point{} && experiment.seed == 0);
    the_case.assign("grid.cut=[1, 2], [3, 4], [5, 6]");
    QCOMPARE(experiment_of(the_case).cut.points.size(), 3U);
  }

  void patterns_give_sorted_files_wherever_the_case_goes() {
    const ScratchFolder scratch;
    const std::filesystem::path folder = canonical(scratch.path()) / "site [1]";
    for (const char* name : {"b/x.tif", "a/x.tif", "a/.x.tif", "a/y.tif", "[ab].tif", "a.tif", "a/folder.tif/z"}) {
      create_directories((folder / name).parent_path());
      write_file(folder / name, "");
    }
    Case the_case(schema(), folder / "case.toml");
    the_case.set("grid.images", Value::List{"a/y.tif", "[ab]/*.t?f", "[ab].tif"});
    const std::vector expected{folder / "a/y.tif", folder / "a/x.tif", folder / "b/x.tif", folder / "[ab].tif"};
    QVERIFY(the_case.problems().empty());
    QVERIFY(experiment_of(the_case).images == expected);
    QVERIFY(experiment_of(the_case.moved_to(scratch / "other/case.toml")).images == expected);
    QVERIFY(the_case.resolved().get("grid.images") == Value(Value::List{"a/y.tif", "a/x.tif", "b/x.tif", "[ab].tif"}));

    the_case.assign("grid.images=" + (folder / "*/x.tif").string());
    QVERIFY(experiment_of(the_case).images == std::vector(expected.begin() + 1, expected.end() - 1));
    the_case.assign("grid.images=['p', 'q*']");
    QVERIFY(the_case.get("grid.images").list()[1] == (std::filesystem::current_path() / "q*").string());
  }

  void cases_join_their_lists_of_files() {
    const ScratchFolder folder;
    Case first = read(folder, "grid.images = 'a.tif'");
    QVERIFY(!first.add_files_of(read(folder, "grid.map = 'b.tif'")));
    QVERIFY(first.add_files_of(read(folder, "grid.images = ['b.tif', 'a.tif']")));
    QVERIFY(first.get("grid.images") == Value(Value::List{"a.tif", "b.tif"}));
  }
};

FS_SUITE(CaseTest);

}  // namespace
}  // namespace fieldscope::test

#include "case_test.moc"
