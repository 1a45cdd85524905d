#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/base/space.h"

namespace fieldscope {

/// A scalar or a vector at each node. Names are plain words. NaN means that there is no value.
struct NodeArray {
  std::string name;
  std::vector<std::string> components;  ///< the names of its columns in a table
  std::vector<float> values;            ///< with the components of a node together
};

struct LatticeData {
  Lattice lattice;
  std::vector<NodeArray> arrays;
};

/// By the extension: VTK image data (.vti), Tecplot text (.dat) or a table (.csv). Tecplot has 0 for no value.
void write_lattice_file(const std::filesystem::path& file, const LatticeData& data);

struct TimedFile {
  double time;
  std::string name;  ///< needs no escaping in XML
};

/// ParaView's index of a series (.pvd).
void write_vtk_series(const std::filesystem::path& file, std::span<const TimedFile> members);

}  // namespace fieldscope
