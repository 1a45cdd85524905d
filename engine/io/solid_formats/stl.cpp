#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/solid_mesh.h"
#include "engine/io/text_scanner.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

/// 80 bytes of header and a count; then for each triangle a normal, three corners and two spare bytes.
std::vector<Triangle> binary_triangles(const path& file, std::string_view bytes) {
  constexpr std::size_t header_bytes = 84;
  constexpr std::size_t record_bytes = 50;
  std::uint32_t count = 0;
  if (bytes.size() >= header_bytes) std::memcpy(&count, &bytes[header_bytes - sizeof count], sizeof count);
  if (bytes.size() < header_bytes + count * record_bytes)
    throw InputError(file.string() + " is cut short, or is not an STL file");
  std::vector<Triangle> triangles(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::array<Vector3<float>, 4> record;
    bytes.copy(reinterpret_cast<char*>(record.data()), sizeof record, header_bytes + i * record_bytes);
    for (int k = 0; k < 3; ++k) {
      triangles[i][k] = record[k + 1].as<double>();
      if (!std::isfinite(length(triangles[i][k])))
        throw InputError(fmt::format("{}: a corner of triangle {} is not a number", file.string(), i + 1));
    }
  }
  return triangles;
}

std::vector<Triangle> text_triangles(const path& file, std::string_view text) {
  TextScanner in(file, text);
  std::vector<Triangle> triangles;
  std::vector<Point3> corners;
  bool ended = false;
  while (in.next_line()) {
    for (std::string word = lower_case(in.word()); !word.empty(); word = lower_case(in.word())) {
      if (word.ends_with("solid")) {  // the rest of the line is a name
        ended = word == "endsolid";
        break;
      }
      if (word == "vertex") corners.push_back({in.number("x"), in.number("y"), in.number("z")});
      if (word != "endfacet") continue;
      if (corners.size() != 3) in.fail(fmt::format("this facet has {} corners instead of 3", corners.size()));
      triangles.push_back({corners[0], corners[1], corners[2]});
      corners.clear();
    }
  }
  if (!ended) in.fail("the file ends without 'endsolid', so it is cut short or is not an STL file");
  return triangles;
}

/// Makes corners equal that differ by rounding alone. Returns for each corner the index of one that stands for it.
std::vector<std::size_t> weld(std::vector<Triangle>& triangles) {
  const auto corner = [&](std::size_t i) -> Point3& { return triangles[i / 3][i % 3]; };
  std::vector<std::size_t> welded(3 * triangles.size());
  double reach = 0;
  for (std::size_t i = 0; i < welded.size(); ++i) reach = std::max(reach, length(corner(i) - corner(0)));
  const double step = reach > 0 ? 1e-7 * reach : 1;
  std::vector<std::pair<std::array<double, 3>, std::size_t>> cells;
  for (std::size_t i = 0; i < welded.size(); ++i) {
    const Point3 place = corner(i) * (1 / step);
    cells.push_back({{std::round(place.x), std::round(place.y), std::round(place.z)}, i});
  }
  std::ranges::sort(cells);
  for (std::size_t k = 0, first = 0; k < cells.size(); ++k) {
    if (cells[k].first != cells[first].first) first = k;
    welded[cells[k].second] = cells[first].second;
    corner(cells[k].second) = corner(cells[first].second);
  }
  return welded;
}

/// On a closed surface an even number of triangles meet at each edge.
void require_closed(const path& file, const std::vector<Triangle>& triangles, const std::vector<std::size_t>& welded) {
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (std::size_t i = 0; i < welded.size(); ++i) {
    const std::size_t next = welded[i - i % 3 + (i + 1) % 3];
    if (welded[i] != next) edges.emplace_back(std::minmax(welded[i], next));
  }
  std::ranges::sort(edges);
  for (std::size_t k = 0; k < edges.size(); k += 2) {
    if (k + 1 < edges.size() && edges[k] == edges[k + 1]) continue;
    const auto place = [&](std::size_t i) {
      const Point3 corner = triangles[i / 3][i % 3];
      return fmt::format("({:g}, {:g}, {:g})", corner.x, corner.y, corner.z);
    };
    throw InputError(fmt::format("{}: the surface is not closed at the edge from {} to {}", file.string(),
                                 place(edges[k].first), place(edges[k].second)));
  }
}

}  // namespace

std::vector<Triangle> read_stl(const path& file) {
  // A binary header may begin with "solid" too, but a count below 2²⁴ has a zero byte, and so has nearly any triangle.
  const std::string bytes = read_file(file);
  const bool is_binary = bytes.contains('\0');
  std::vector<Triangle> triangles = is_binary ? binary_triangles(file, bytes) : text_triangles(file, bytes);
  if (triangles.empty()) throw InputError(file.string() + " has no triangles");
  require_closed(file, triangles, weld(triangles));
  return triangles;
}

}  // namespace fieldscope
