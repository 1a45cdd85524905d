#include "ui/window/opening.h"

#include <QStandardPaths>
#include <algorithm>

#include "engine/base/text.h"
#include "engine/batch/batch.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "ui/common/background.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

namespace fs = std::filesystem;

bool isCaseFile(const fs::path& file) { return lower_case(file.extension().string()) == ".toml"; }

/// The case in a result is the record of that run. A copy beside the folder is what gets edited and run again.
Opened openResult(const fs::path& folder, Device device) {
  const std::string name = folder.filename().string();
  const fs::path copy = folder.parent_path() / (name.substr(0, name.rfind("-results")) + ".toml");
  return {.content = load_case(folder / "case.toml").moved_to(copy),
          .device = device,
          .origin = folder,
          .result = releasedInBackground(open_result(folder, device)),
          .ending = endingOf(folder),
          .failure = failure_in(folder)};
}

}  // namespace

Ending endingOf(const fs::path& folder) {
  if (is_finished(folder)) return Ending::finished;
  return is_resumable(folder) ? Ending::resumable : Ending::lost;
}

fs::path dataFolder() {
  return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "fieldscope";
}

Opened openPath(const fs::path& path, Device device) {
  fs::path file = fs::absolute(path).lexically_normal();
  if (!file.has_filename()) file = file.parent_path();
  if (is_result_folder(file)) return openResult(file, device);
  if ((file.filename() == "case.toml" || file.filename() == "summary.json") && is_result_folder(file.parent_path())) {
    return openResult(file.parent_path(), device);
  }
  if (fs::is_regular_file(file / "case.toml")) file /= "case.toml";
  const bool isCase = isCaseFile(file);
  return {
      .content = isCase ? load_case(file) : case_for_data(file), .device = device, .origin = file, .hasFile = isCase};
}

std::optional<fs::path> batchAt(const fs::path& path) {
  const bool isOwnFile = path.filename() == "case.toml" || path.filename() == "batch.json";
  const fs::path folder = isOwnFile ? fs::absolute(path).parent_path() : path;
  return is_batch_folder(folder) ? std::optional(folder) : std::nullopt;
}

bool isCaseOrResult(const fs::path& path) {
  std::error_code unreadable;
  return isCaseFile(path) || fs::exists(path / "case.toml", unreadable);
}

Opened openDataFiles(std::vector<fs::path> files, Device device) {
  std::ranges::sort(files);
  return {.content = case_for_data(files), .device = device};
}

Opened openExample(const std::string& name, Device device) {
  const fs::path examples = dataFolder() / "examples";
  fs::create_directories(examples);
  fs::path folder = examples / name;
  for (int copy = 2; !fs::create_directory(folder); ++copy) folder = examples / (name + '-' + std::to_string(copy));
  const Case content = create_example(name, folder);
  return {.content = content, .device = device, .origin = content.file(), .hasFile = true};
}

Opened openNewCase(const SolverType& solver, Device device) {
  fs::create_directories(dataFolder());
  return {.content = Case(solver.schema(), dataFolder() / "untitled.toml"), .device = device};
}

std::vector<std::string> openableExtensions() {
  std::vector<std::string> extensions = data_extensions();
  extensions.emplace_back("toml");
  return extensions;
}

}  // namespace fieldscope::ui
