#pragma once

#include <cstdint>
#include <filesystem>

#include "engine/io/mesh.h"
#include "engine/io/number_index.h"
#include "engine/io/text_scanner.h"

namespace fieldscope {

Mesh read_selafin(const std::filesystem::path& file, const SizeCheck& approve);
/// ADCIRC's fort.14, and SCHISM's gr3, which adds quadrilaterals.
Mesh read_adcirc(const std::filesystem::path& file, const SizeCheck& approve);
Mesh read_2dm(const std::filesystem::path& file);
/// Versions 2.2 and 4.1, as text or binary.
Mesh read_gmsh(const std::filesystem::path& file);

/// Adds nodes to a mesh, and finds them again by the numbers that the file gave them.
class NodeNumbers {
 public:
  NodeNumbers(Mesh& mesh, const TextScanner& scanner) : mesh_(mesh), scanner_(scanner) {}

  void add(std::int64_t number, Point position, double height) {
    numbers_.add(number, mesh_.nodes.size(), scanner_);
    mesh_.nodes.push_back(position);
    mesh_.heights.push_back(height);
  }
  std::int32_t index_of(std::int64_t number) const { return numbers_.index_of(number, scanner_); }

 private:
  Mesh& mesh_;
  const TextScanner& scanner_;
  NumberIndex numbers_{"node"};
};

}  // namespace fieldscope
