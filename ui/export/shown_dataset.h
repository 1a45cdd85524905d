#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace fieldscope::ui {

class Viewport;

/// The values behind the layer that a viewport's colour bar explains.
struct ShownDataset {
  std::string field;                    ///< its key
  std::vector<std::string> extensions;  ///< without the dot; none if nothing is shown
  /// For a background thread.
  std::function<void(const std::filesystem::path&)> write;
};

/// Of the frame that the viewport's source has now.
ShownDataset datasetOf(Viewport& viewport);

}  // namespace fieldscope::ui
