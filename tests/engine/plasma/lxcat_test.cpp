#include <cpl_vsi.h>

#include "engine/plasma/gases/gas.h"
#include "engine/solvers.h"
#include "tests/support/discharges.h"

namespace fieldscope::test {
namespace {

using namespace plasma;

/// Made-up numbers in the layout of a download, with two databases.
constexpr std::string_view download = R"(LXCat, www.lxcat.net
Generated on 01 Jan 2000.

CROSS SECTION DATA FORMAT
Each block begins with a keyword such as ELASTIC or EXCITATION, and its table lies between lines like "------".

xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
DATABASE:         First database
DESCRIPTION:      Not the second one.
xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx

****************** O2 ******************

ATTACHMENT
O2 -> O2^-
SPECIES: e / O2
COMMENT: three bodies, for one molecule in a cm3
COLUMNS: Energy (eV) | Cross section (m2)
-----------------------------
 0.000000e+0	0.000000e+0
 1.000000e+0	4.000000e-41
-----------------------------

EFFECTIVE
O2
 1.714000e-5
-----------------------------
 0.000000e+0	5.000000e-20
 1.000000e+2	9.000000e-20
-----------------------------

EXCITATION
O2 <-> O2(a1)
 1.000000e+0  0.666
-----------------------------
 1.000000e+0	0.000000e+0
 1.100000e+1	1.000000e-20
-----------------------------

ROTATIONAL
O2 -> O2(rot)
 2.000000e-2
-----------------------------
 5.000000e+1	2.000000e-20
-----------------------------

EXCITATION
O2(a1) -> O2
 -1.000000e+0
-----------------------------
 0.000000e+0	1.000000e-20
-----------------------------

xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
DATABASE:         Second (transcribed from a program)
xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx

SPECIES: e / O2
PROCESS: E + O2 -> E + O2, Elastic
PARAM.:  m/M = 0.00001714, complete set
-----------------------------
 0.000000e+0	3.000000e-20
-----------------------------

SPECIES: e / O2
PROCESS: E + O2 -> E + E + O2+, Ionization
PARAM.:  E = 12.06 eV, complete set
-----------------------------
 1.206000e+1	0.000000e+0
 2.206000e+1	1.000000e-20
-----------------------------

SPECIES: O2^+ / O2
PROCESS: O2+ + O2 -> , Backscat
PARAM.:  Mi = 31.999, Mi/M = 1
-----------------------------
 0.000000e+0	6.000000e-19
-----------------------------
)";

class LxcatTest : public QObject {
  Q_OBJECT

  Site site_;

  static GasProperties load(const std::filesystem::path& file, const std::string& database,
                            const std::string& name = "O2") {
    std::vector<LogEntry> notes;
    return load_gas({.name = name, .files = {file}, .database = database}, "gas", 1e24, notes);
  }

  std::string error_with(std::string_view from, std::string_view to) const {
    std::string text(download);
    text.replace(text.find(from), from.size(), to);
    return error_of([&] { load(site_.write("edited.txt", text), "first"); });
  }

 private slots:
  void takes_the_inelastic_processes_out_of_an_effective_one() {
    const GasProperties gas = load(site_.write("o2.txt", download), "first");
    QCOMPARE(gas.electrons.size(), 4);
    QCOMPARE(gas.electrons[1].reaction, Reaction::elastic);
    FS_COMPARE_WITHIN(gas.electrons[1].at(6), 5.24e-20 - 0.5e-20 - 4e-23, 1e-9);
    FS_COMPARE_WITHIN(gas.electrons[1].at(75), 8e-20 - 1e-20 - 2e-20 - 4e-23, 1e-9);
    FS_COMPARE_WITHIN(gas.electrons[0].at(0.5), 2e-41 * 1e18, 1e-9);
    FS_COMPARE_WITHIN(gas.mass / atomic_mass, 31.999, 1e-9);
  }

  void reads_blocks_without_keywords() {
    const GasProperties gas = load(site_.write("o2.txt", download), "Second");
    QCOMPARE(gas.electrons.size(), 2);
    QCOMPARE(gas.electrons[1].threshold, 12.06);
    FS_COMPARE_WITHIN(gas.electrons[1].at(17.06), 0.5e-20, 1e-9);
    QCOMPARE(gas.ions.at("O2+").at(0).reaction, Reaction::backscatter);
  }

  void reads_a_zip_and_opens_it_as_a_case() {
    const std::filesystem::path zip = site_ / "download.zip";
    VSILFILE* member = VSIFOpenL(("/vsizip/" + zip.string() + "/Cross section.txt").c_str(), "wb");
    VSIFWriteL(download.data(), 1, download.size(), member);
    VSIFCloseL(member);
    QCOMPARE(load(zip, "second").electrons.size(), 2);

    const Case opened = case_for_data(zip);
    const auto problems = [](const Case& the_case) {
      return solver_for(the_case).previewer()->preview(the_case, Device::cpu()).problems;
    };
    QCOMPARE(problems(opened).at(0).key, "gases[0].database");
    QVERIFY(problems(changed(opened, {"gases.O2.database=First"})).empty());
  }

  void asks_for_a_choice_where_there_is_one() {
    const std::filesystem::path file = site_.write("o2.txt", download);
    FS_VERIFY_CONTAINS(error_of([&] { load(file, ""); }),
                       R"(several databases have electrons in O2; choose one of "First", "Second")");
    FS_VERIFY_CONTAINS(error_of([&] { load(file, "third"); }), "no database of this name");
    FS_VERIFY_CONTAINS(error_of([&] { load(file, "first", "Ar"); }), "no target 'Ar'; choose from O2, O2(a1)");
    FS_VERIFY_CONTAINS(error_of([&] { load(file, "first", "O2(a1)"); }), "no ELASTIC or EFFECTIVE");
    FS_VERIFY_CONTAINS(error_with("ROTATIONAL", "EFFECTIVE"), "two sets for O2 would be counted together");
  }

  void names_the_line_of_a_fault() {
    FS_VERIFY_CONTAINS(error_with(" 1.000000e+2", " -1"),
                       "edited.txt:29: neither an energy nor a cross section can be negative");
    FS_VERIFY_CONTAINS(error_with("1.100000e+1", "0.5"), "edited.txt:37: the energy is lower");
    FS_VERIFY_CONTAINS(error_with("ROTATIONAL", "Rotational"), "edited.txt:44: this table belongs to no process");
    FS_VERIFY_CONTAINS(error_with("(m2)", "(cm2)"), "expected a cross section in m2");
    FS_VERIFY_CONTAINS(error_with("5.000000e-20", "5"), "too large");
    FS_VERIFY_CONTAINS(error_with("Backscat", "Fusion"), "'Fusion' is no kind of process");
    FS_VERIFY_CONTAINS(error_with("6.000000e-19\n-----------------------------", "6"), "edited.txt:");
    FS_VERIFY_CONTAINS(error_of([&] { load(site_.write("rates.txt", "1 2\n"), ""); }), "holds no cross sections");
  }
};

FS_SUITE(LxcatTest);

}  // namespace
}  // namespace fieldscope::test

#include "lxcat_test.moc"
