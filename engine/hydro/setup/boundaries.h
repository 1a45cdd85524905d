#pragma once

#include <string>
#include <vector>

#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/terrain.h"

namespace fieldscope::hydro {

/// Warns, and returns true, if a forcing does not last from the start to the end.
bool note_coverage(const std::string& subject, double first, double last, double end_time,
                   std::vector<LogEntry>& notes);

/// Deals the mesh's outer sides out to boundaries. It starts with those that the mesh file marks as open.
class BoundaryLayout {
 public:
  /// `still_level` is held where a boundary gives no level of its own.
  BoundaryLayout(const Terrain& terrain, std::optional<double> still_level);

  /// Takes sides from earlier boundaries. `key` is the path of the settings, for errors.
  void add(const BoundarySettings& settings, const std::string& key);
  std::vector<Boundary> finish(double end_time, std::vector<LogEntry>& notes);

 private:
  using Selection = std::vector<std::size_t>;  ///< into `sides_`

  Selection within(const Shape& region) const;
  Selection along(const MeshBoundary& mark) const;
  Selection following(std::vector<Point> line) const;
  Selection marked(const std::string& name) const;
  void take(const Selection& selection, Boundary boundary);

  const Terrain& terrain_;
  std::optional<double> still_level_;
  std::vector<CellSide> sides_;
  std::vector<int> owners_;
  std::vector<Boundary> boundaries_;
  std::size_t from_file_ = 0;
};

}  // namespace fieldscope::hydro
