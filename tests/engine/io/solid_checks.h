#pragma once

#include <algorithm>
#include <numeric>

#include "engine/io/files.h"
#include "engine/io/solid_mesh.h"
#include "tests/support/support.h"

namespace fieldscope::test {

using Indices = std::vector<std::int32_t>;

/// What `read` makes of a file with this name and these contents.
template <class Read>
auto read_as_file(const std::string& name, std::string_view contents, const Read& read) {
  const ScratchFolder folder;
  write_file(folder / name, contents);
  return read(folder / name);
}

inline SolidMesh solid_in(const std::string& name, std::string_view contents) {
  return read_as_file(name, contents, read_solid_mesh);
}

inline std::string complaint_about(const std::string& name, std::string_view contents) {
  return error_of([&] { solid_in(name, contents); });
}

/// Empty if there is no such set.
inline Indices set_of(const SolidMesh& mesh, const std::string& name) {
  const auto found = std::ranges::find(mesh.sets, name, &ElementSet::name);
  return found == mesh.sets.end() ? Indices{} : found->elements;
}

inline double total_size(const SolidMesh& mesh) { return std::reduce(mesh.sizes.begin(), mesh.sizes.end()); }

inline double enclosed_volume(const std::vector<Triangle>& surface) {
  double volume = 0;
  for (const auto& [a, b, c] : surface) volume += dot(a, cross(b, c)) / 6;
  return volume;
}

/// The area vectors sum to zero, and by the divergence theorem the facets and the skin enclose `size`.
inline void check_closed_body(const SolidMesh& mesh, double size, double tolerance = 1e-12) {
  Point3 sum;
  double area = 0;
  double flux = 0;
  for (const Facet& facet : mesh.facets) {
    sum = sum + facet.area;
    area += length(facet.area);
    flux += dot(facet.centre, facet.area);
  }
  QCOMPARE_LE(length(sum), 1e-12 * area);
  FS_COMPARE_NEAR(total_size(mesh) / size, 1, tolerance);
  FS_COMPARE_NEAR(flux / mesh.dimension / size, 1, tolerance);
  // Walls of height 2 without lids carry two thirds of the flux of a prism.
  FS_COMPARE_NEAR(enclosed_volume(mesh.skin) / size, mesh.dimension == 3 ? 1 : 4.0 / 3, tolerance);
}

}  // namespace fieldscope::test
