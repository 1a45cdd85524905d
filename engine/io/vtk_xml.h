#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/lattice_file.h"

namespace fieldscope {

/// A VTK XML file with its arrays appended as raw bytes. They are not copied, and must last until `write`.
class VtkXmlFile {
 public:
  /// Opens the data set of this `type`, and its one piece.
  VtkXmlFile(std::string_view type, std::string_view attributes, std::string_view piece_attributes);

  void add_markup(std::string_view markup) { markup_ += markup; }
  void add_array(std::string_view attributes, std::span<const std::byte> bytes);
  void add_point_data(std::span<const NodeArray> arrays, bool name_components);

  /// Atomically.
  void write(const std::filesystem::path& file) const;

 private:
  struct Block {
    std::uint64_t size;
    const char* bytes;
  };

  std::string type_;
  std::string markup_;
  std::vector<Block> blocks_;
  std::uint64_t offset_ = 0;
};

}  // namespace fieldscope
