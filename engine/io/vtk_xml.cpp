#include "engine/io/vtk_xml.h"

#include <fmt/format.h>

#include "engine/io/files.h"

namespace fieldscope {

VtkXmlFile::VtkXmlFile(std::string_view type, std::string_view attributes, std::string_view piece_attributes)
    : type_(type),
      markup_(fmt::format(R"(<VTKFile type="{0}" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<{0} {1}>
<Piece {2}>
)",
                          type, attributes, piece_attributes)) {}

void VtkXmlFile::add_array(std::string_view attributes, std::span<const std::byte> bytes) {
  markup_ += fmt::format("<DataArray {} format=\"appended\" offset=\"{}\"/>\n", attributes, offset_);
  blocks_.push_back({bytes.size(), reinterpret_cast<const char*>(bytes.data())});
  offset_ += sizeof(Block::size) + bytes.size();
}

void VtkXmlFile::add_point_data(std::span<const NodeArray> arrays, bool name_components) {
  add_markup("<PointData>\n");
  for (const NodeArray& array : arrays) {
    std::string attributes =
        fmt::format(R"(type="Float32" Name="{}" NumberOfComponents="{}")", array.name, array.components.size());
    for (std::size_t i = 0; name_components && i < array.components.size(); ++i)
      attributes += fmt::format(R"( ComponentName{}="{}")", i, array.components[i]);
    add_array(attributes, std::as_bytes(std::span(array.values)));
  }
  add_markup("</PointData>\n");
}

void VtkXmlFile::write(const std::filesystem::path& file) const {
  const std::string head = fmt::format("{}</Piece>\n</{}>\n<AppendedData encoding=\"raw\">_", markup_, type_);
  std::vector<std::string_view> parts{head};
  for (const Block& block : blocks_) {
    parts.emplace_back(reinterpret_cast<const char*>(&block.size), sizeof block.size);
    parts.emplace_back(block.bytes, block.size);
  }
  parts.emplace_back("\n</AppendedData>\n</VTKFile>\n");
  write_atomically(file, [&](const std::filesystem::path& partial) { write_parts(partial, "wb", parts); });
}

}  // namespace fieldscope
