#include "engine/hydro/setup/terrain_sharing.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/base/input_trail.h"

namespace fieldscope::hydro {
namespace {

/// A terrain, with all that it depends on.
struct TracedTerrain {
  InputSettings input;
  MeshSettings meshing;
  InputTrail trail;
  std::map<std::filesystem::path, FileState> states;
  Terrain terrain;

  /// GDAL would take a coordinate system or a position from files beside those that it has read, if they appeared.
  void note_states() {
    for (const std::filesystem::path& file : trail.files()) {
      std::vector<std::filesystem::path> names{file, file.string() + ".aux.xml"};
      for (const char* extension : {"prj", "tfw", "wld"}) names.push_back(auto(file).replace_extension(extension));
      for (const std::filesystem::path& name : names) states.emplace(name, name);
    }
  }

  bool is_current() const {
    return std::ranges::all_of(states, [](const auto& noted) { return FileState(noted.first) == noted.second; });
  }
};

class HeldTerrains {
 public:
  std::shared_ptr<const TracedTerrain> find(const InputSettings& input, const MeshSettings& meshing) {
    const std::scoped_lock lock(mutex_);
    for (const auto& entry : entries_) {
      std::shared_ptr held = entry.lock();
      if (held && held->input == input && held->meshing == meshing && held->is_current()) return held;
    }
    return nullptr;
  }

  void add(const std::shared_ptr<const TracedTerrain>& traced) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const auto& entry) { return entry.expired(); });
    entries_.push_back(traced);
  }

 private:
  std::mutex mutex_;
  std::vector<std::weak_ptr<const TracedTerrain>> entries_;
};

std::shared_ptr<const TracedTerrain> load_traced(const InputSettings& input, const MeshSettings& meshing,
                                                 const StageHandler& stage, const SizeCheck& approve) {
  const auto traced = std::make_shared<TracedTerrain>(input, meshing);
  const InputTrail::Scope scope(&traced->trail);
  traced->terrain = load_terrain(input, meshing, stage, approve);
  traced->note_states();
  return traced;
}

}  // namespace

std::shared_ptr<const Terrain> shared_terrain(const InputSettings& input, MeshSettings meshing,
                                              const StageHandler& stage, const SizeCheck& approve) {
  static HeldTerrains held;
  for (Refinement& refinement : meshing.refinements) refinement.name.clear();
  std::shared_ptr traced = held.find(input, meshing);
  if (traced) {
    approve(traced->terrain.mesh->cells.size());
  } else {
    traced = load_traced(input, meshing, stage, approve);
    if (traced->trail.changed_files().empty()) held.add(traced);
  }
  InputTrail::note_all(traced->trail);
  return {traced, &traced->terrain};
}

}  // namespace fieldscope::hydro
