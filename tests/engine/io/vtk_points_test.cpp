#include "engine/io/vtk_points.h"

#include "engine/io/files.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

/// The appended values of the first array after `marker`.
template <class T>
std::vector<T> array_after(const std::string& file, const std::string& marker) {
  const std::size_t offset = std::stoul(file.substr(file.find("offset=\"", file.find(marker)) + 8));
  const std::size_t start = file.find("\"raw\">_") + 7 + offset;
  std::uint64_t bytes = 0;
  file.copy(reinterpret_cast<char*>(&bytes), sizeof bytes, start);
  std::vector<T> values(bytes / sizeof(T));
  file.copy(reinterpret_cast<char*>(values.data()), bytes, start + sizeof bytes);
  return values;
}

class VtkPointsTest : public QObject {
  Q_OBJECT

 private slots:
  void each_point_has_its_values_and_a_vertex() {
    const ScratchFolder folder;
    const std::vector<float> positions{0, 1, 2, 3, 4, 5};
    const std::vector<NodeArray> arrays{{"damage", {"damage"}, {0, 1}}, {"stress", {"xx", "yy"}, {6, 7, 8, 9}}};
    write_vtk_points(folder / "points.vtp", positions, arrays);
    const std::string file = read_file(folder / "points.vtp");
    QVERIFY(file.contains(R"(NumberOfComponents="2" ComponentName0="xx" ComponentName1="yy")"));
    QCOMPARE(array_after<float>(file, "stress"), arrays[1].values);
    QCOMPARE(array_after<float>(file, "<Points>"), positions);
    QCOMPARE(array_after<int>(file, "connectivity"), (std::vector{0, 1}));
    QCOMPARE(array_after<int>(file, "offsets"), (std::vector{1, 2}));
    FS_VERIFY_CONTAINS(error_of<RunError>([&] { write_vtk_points(folder / "points.vtp", {}, arrays); }),
                       "'damage' does not fit 0 points");
  }
};

FS_SUITE(VtkPointsTest);

}  // namespace
}  // namespace fieldscope::test

#include "vtk_points_test.moc"
