#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/base/space.h"

namespace fieldscope {

/// One iteration of an openPMD series, in SI units.
struct PmdIteration {
  /// The powers of length, mass, time and current in a unit.
  using Dimension = std::array<double, 4>;

  /// On the nodes of the grid, with x running fastest.
  struct Mesh {
    std::string name;
    Dimension dimension;
    std::vector<std::vector<double>> components;  ///< one for a scalar, or those along x, y and perhaps z
  };

  struct Species {
    std::string name;
    double charge = 0;
    double mass = 0;
    double weight = 0;         ///< the real particles that each stands for
    double momentum_time = 0;  ///< less the iteration's
    std::vector<Point> positions;
    std::vector<Point3> momenta;
  };

  long long number = 0;
  double time = 0;
  double step = 0;
  int columns = 0;
  int rows = 0;
  Point spacing;
  std::vector<Mesh> meshes;
  std::vector<Species> species;
};

/// Writes a file of version 1.1.0 in HDF5, atomically. One whose name ends in `_NUMBER.h5` is a member of a series of
/// files, and takes that one iteration.
void write_openpmd(const std::filesystem::path& file, const std::string& software_version, int iterations,
                   const std::function<PmdIteration(int)>& iteration);

}  // namespace fieldscope
