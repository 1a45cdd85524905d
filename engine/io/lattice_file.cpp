#include "engine/io/lattice_file.h"

#include <cmath>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/vtk_xml.h"

namespace fieldscope {
namespace {

std::vector<std::string> column_names(const LatticeData& data) {
  std::vector<std::string> names{"x", "y", "z"};
  for (const NodeArray& array : data.arrays)
    names.insert(names.end(), array.components.begin(), array.components.end());
  return names;
}

std::string line_of_nodes(const LatticeData& data, std::int64_t line, char separator, std::string_view no_value) {
  const Lattice& lattice = data.lattice;
  fmt::memory_buffer text;
  const auto add = [&](float value) {
    if (std::isnan(value)) {
      text.append(no_value);
    } else {
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), value);
    }
    text.push_back(separator);
  };
  for (std::int64_t node = line * lattice.extent.x; node < (line + 1) * lattice.extent.x; ++node) {
    const auto place = lattice.at(lattice.extent.place(node).as<double>()).as<float>();
    for (int axis = 0; axis < 3; ++axis) add(place[axis]);
    for (const NodeArray& array : data.arrays) {
      for (const float value : std::span(array.values).subspan(node * array.components.size(), array.components.size()))
        add(value);
    }
    text[text.size() - 1] = '\n';
  }
  return fmt::to_string(text);
}

std::vector<std::string> as_table(const LatticeData& data, std::string header, char separator,
                                  std::string_view no_value) {
  std::vector<std::string> parts(data.lattice.extent.size() / data.lattice.extent.x + 1);
  parts.front() = std::move(header);
  parallel_for(
      std::ssize(parts) - 1,
      [&](std::int64_t line) { parts[line + 1] = line_of_nodes(data, line, separator, no_value); }, 8);
  return parts;
}

std::vector<std::string> as_tecplot(const LatticeData& data) {
  const Extent3 extent = data.lattice.extent;
  return as_table(data,
                  fmt::format("VARIABLES = \"{}\"\nZONE I={}, J={}, K={}, DATAPACKING=POINT\n",
                              joined(column_names(data), "\", \""), extent.x, extent.y, extent.z),
                  ' ', "0");
}

void write_vtk_image(const std::filesystem::path& file, const LatticeData& data) {
  const auto& [extent, first, spacing] = data.lattice;
  const std::string nodes = fmt::format("0 {} 0 {} 0 {}", extent.x - 1, extent.y - 1, extent.z - 1);
  VtkXmlFile vtk("ImageData",
                 fmt::format(R"(WholeExtent="{}" Origin="{} {} {}" Spacing="{} {} {}")", nodes, first.x, first.y,
                             first.z, spacing.x, spacing.y, spacing.z),
                 fmt::format(R"(Extent="{}")", nodes));
  vtk.add_point_data(data.arrays, false);
  vtk.write(file);
}

std::vector<std::string> encoded(const LatticeData& data, const std::filesystem::path& extension) {
  if (extension == ".dat") return as_tecplot(data);
  return as_table(data, joined(column_names(data), ",") + "\n", ',', "nan");
}

}  // namespace

void write_lattice_file(const std::filesystem::path& file, const LatticeData& data) {
  if (file.extension() == ".vti") {
    write_vtk_image(file, data);
    return;
  }
  const std::vector<std::string> parts = encoded(data, file.extension());
  write_atomically(file, [&](const std::filesystem::path& partial) {
    write_parts(partial, "wb", std::vector<std::string_view>(parts.begin(), parts.end()));
  });
}

void write_vtk_series(const std::filesystem::path& file, std::span<const TimedFile> members) {
  std::string text = "<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
  for (const TimedFile& member : members)
    text += fmt::format("<DataSet timestep=\"{}\" file=\"{}\"/>\n", member.time, member.name);
  write_file(file, text + "</Collection>\n</VTKFile>\n");
}

}  // namespace fieldscope
