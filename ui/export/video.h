#pragma once

#include <filesystem>
#include <functional>

#include "ui/export/figure.h"

namespace fieldscope::ui {

class Viewport;

/// Writes a video on a background thread. It tells `progress` the share that is done, and gives up if that throws.
using VideoMaker = std::function<void(const std::filesystem::path& file, const FigureOptions& options,
                                      const std::function<void(double)>& progress)>;

/// Without the dot.
std::vector<std::string> videoExtensions();

/// Of all frames saved by then, in the view as it is now. Colours keep their present ranges throughout.
VideoMaker videoOf(Viewport& viewport, const std::filesystem::path& folder);

}  // namespace fieldscope::ui
