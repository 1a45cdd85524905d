#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/solver.h"

// These read and write files, so they are for a background thread.
namespace fieldscope::ui {

/// How the run in a result folder has ended: at its end, or early with a checkpoint or without one.
enum class Ending { finished, resumable, lost };

Ending endingOf(const std::filesystem::path& folder);

/// What a session starts from.
struct Opened {
  Case content;
  Device device;
  std::filesystem::path origin;         ///< what to open to get this again; empty for a new case
  bool hasFile = false;                 ///< `content` was read from its own file
  std::shared_ptr<FrameSource> result;  ///< if `origin` is a result folder
  Ending ending = Ending::lost;         ///< of the result
  std::string failure;                  ///< of the run that made the result
  std::filesystem::path autosave;       ///< the folder that `content` was recovered from, if any
};

/// Where the application keeps examples and autosaved cases.
std::filesystem::path dataFolder();

/// Opens a case file, a data file, a result folder, or the case.toml or summary.json in a result folder.
Opened openPath(const std::filesystem::path& path, Device device);

/// The folder of the batch that a path names, by itself or by its case.toml or batch.json.
std::optional<std::filesystem::path> batchAt(const std::filesystem::path& path);

/// Whether `openPath` takes it for anything but data.
bool isCaseOrResult(const std::filesystem::path& path);

/// Makes one case of several data files.
Opened openDataFiles(std::vector<std::filesystem::path> files, Device device);

/// Writes an example into a fresh folder among the user's application data.
Opened openExample(const std::string& name, Device device);

Opened openNewCase(const SolverType& solver, Device device);

/// Those of all files that `openPath` usually takes.
std::vector<std::string> openableExtensions();

}  // namespace fieldscope::ui
