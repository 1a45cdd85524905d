#include <fmt/format.h>

#include "tests/engine/io/solid_checks.h"

namespace fieldscope::test {
namespace {

/// Of volume 1.
const std::vector<Triangle> tetrahedron{{{{0, 0, 0}, {0, 2, 0}, {1, 0, 0}}},
                                        {{{0, 0, 0}, {1, 0, 0}, {0, 0, 3}}},
                                        {{{0, 0, 0}, {0, 0, 3}, {0, 2, 0}}},
                                        {{{1, 0, 0}, {0, 2, 0}, {-1e-17, 0, 3}}}};

std::string as_text(std::span<const Triangle> triangles) {
  std::string text = "solid a vertex\r\n";
  for (const Triangle& triangle : triangles) {
    text += " facet normal 0 0 0\r\n  outer loop\r\n";
    for (const Point3& corner : triangle) text += fmt::format("   VERTEX {:E} {} {}\r\n", corner.x, corner.y, corner.z);
    text += "  endloop\r\n endfacet\r\n";
  }
  return text + "endsolid a vertex";
}

std::string as_binary(std::span<const Triangle> triangles) {
  std::string bytes = fmt::format("{:80}", "solid made by CAD");
  const auto add = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  add(static_cast<std::uint32_t>(triangles.size()));
  for (const Triangle& triangle : triangles) {
    add(Vector3<float>{});
    for (const Point3& corner : triangle) add(corner.as<float>());
    add(std::uint16_t{0});
  }
  return bytes;
}

std::vector<Triangle> surface_in(std::string_view bytes) { return read_as_file("part.stl", bytes, read_stl); }

class StlTest : public QObject {
  Q_OBJECT

 private slots:
  void a_closed_surface_is_read_and_welded() {
    for (const auto encode : {as_text, as_binary}) {
      const std::vector<Triangle> surface = surface_in(encode(tetrahedron));
      QCOMPARE(enclosed_volume(surface), 1.0);
      QVERIFY(surface[3][2] == surface[1][2]);
    }
  }

  void an_open_or_cut_surface_is_refused() {
    for (const auto encode : {as_text, as_binary}) {
      FS_VERIFY_CONTAINS(error_of([&] { surface_in(encode(std::span(tetrahedron).first(3))); }),
                         "the surface is not closed at the edge from (0, 2, 0) to (1, 0, 0)");
      FS_VERIFY_CONTAINS(error_of([&] { surface_in(encode({})); }), "has no triangles");
      const std::string intact = encode(tetrahedron);
      FS_VERIFY_CONTAINS(error_of([&] { surface_in(intact.substr(0, intact.size() - 20)); }), "cut short");
    }
  }
};

FS_SUITE(StlTest);

}  // namespace
}  // namespace fieldscope::test

#include "stl_test.moc"
