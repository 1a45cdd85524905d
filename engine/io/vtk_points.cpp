#include "engine/io/vtk_points.h"

#include <numeric>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/vtk_xml.h"

namespace fieldscope {

void write_vtk_points(const std::filesystem::path& file, std::span<const float> positions,
                      std::span<const NodeArray> arrays) {
  const std::size_t points = positions.size() / 3;
  for (const NodeArray& array : arrays) {
    if (array.components.empty() || array.values.size() != points * array.components.size())
      throw RunError(fmt::format("cannot write {}: '{}' does not fit {} points", file.string(), array.name, points));
  }
  // Cell i holds point i and ends at i + 1, so one run of numbers serves for both.
  std::vector<std::int32_t> numbers(points + 1);
  std::ranges::iota(numbers, 0);

  VtkXmlFile vtk("PolyData", "", fmt::format(R"(NumberOfPoints="{0}" NumberOfVerts="{0}")", points));
  vtk.add_point_data(arrays, true);
  vtk.add_markup("<Points>\n");
  vtk.add_array(R"(type="Float32" NumberOfComponents="3")", std::as_bytes(positions));
  vtk.add_markup("</Points>\n<Verts>\n");
  vtk.add_array(R"(type="Int32" Name="connectivity")", std::as_bytes(std::span(numbers).first(points)));
  vtk.add_array(R"(type="Int32" Name="offsets")", std::as_bytes(std::span(numbers).last(points)));
  vtk.add_markup("</Verts>\n");
  vtk.write(file);
}

}  // namespace fieldscope
