#include "engine/io/rail_profile.h"

#include "tests/engine/io/solid_checks.h"

namespace fieldscope::test {
namespace {

std::vector<Point> profile_in(const std::string& settings, const std::string& end = "point.end\n") {
  return read_as_file(
      "rail.prr", "spline.begin\n" + settings + "point.begin\n! y z\n-31 10 1.0\n-1 0\n29 10 ! gauge corner\n" + end,
      read_rail_profile);
}

class RailProfileTest : public QObject {
  Q_OBJECT

 private slots:
  void the_processing_steps_are_applied_in_order() {
    const std::vector plain = profile_in("units.len.f=1000! mm\n");
    QCOMPARE_LE(length(plain.at(0) - Point{-0.031, -0.01}), 1e-15);
    const std::vector moved = profile_in(
        "shift.y = 1\nrotate = 90\nbound.y.min = -20\nbound.y.max = -5\nmirror.y = 1\ninversion = 1\n"
        "units.len.f = 1000\nunits.ang.f = 57.29577951308232\n");
    QCOMPARE(moved.size(), 2U);
    QCOMPARE_LE(length(moved[0] - Point{0.01, -0.03}), 1e-15);
  }

  void a_profile_needs_its_unit_and_its_end() {
    FS_VERIFY_CONTAINS(error_of([] { profile_in(""); }), "rail.prr:2: expected positive unit factors");
    FS_VERIFY_CONTAINS(error_of([] { profile_in("units.len.f = 1\n", ""); }),
                       "the file ends where point.end should follow");
  }
};

FS_SUITE(RailProfileTest);

}  // namespace
}  // namespace fieldscope::test

#include "rail_profile_test.moc"
