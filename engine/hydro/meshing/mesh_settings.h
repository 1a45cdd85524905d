#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/hydro/setup/input_settings.h"

namespace fieldscope::hydro {

enum class MeshKind { terrain, generated };
enum class Gaps { land, fill };

struct Refinement {
  enum class Where { region, line, file };

  std::string name;
  double size = 0;
  Where where = Where::region;
  Shape region;
  std::vector<Point> line;
  std::filesystem::path file;

  bool operator==(const Refinement&) const = default;
};

/// How to make a mesh. Positions are in the coordinates of the terrain file, and sizes are lengths of edges in metres.
struct MeshSettings {
  MeshKind kind = MeshKind::terrain;
  std::vector<InputSettings> surveys;
  Gaps gaps = Gaps::land;

  Shape outline;
  std::filesystem::path outline_file;
  std::filesystem::path coastline;
  std::optional<double> contour;
  std::vector<Point> waters;

  std::optional<double> size;
  std::optional<double> shore_size;
  std::optional<double> full_size_depth;
  std::optional<double> shallow_size;
  double water_level = 0;
  double growth = 0.2;
  std::vector<Refinement> refinements;

  bool operator==(const MeshSettings&) const = default;
};

/// Names the stage that meshing is in. It is called often, and may throw to cancel the work.
using StageHandler = std::function<void(const std::string&)>;

void declare_mesh(Binder& bind, MeshSettings& mesh);
MeshSettings read_mesh_settings(const Case& the_case);

}  // namespace fieldscope::hydro
