#pragma once

#include <filesystem>
#include <functional>

#include "ui/export/figure.h"

namespace fieldscope::ui {

class Viewport;

/// Gives the writer of a video, which tells `progress` the share that is done, and gives up if that throws.
using VideoMaker = std::function<FileWriter(const FigureOptions& options, const std::function<void(double)>& progress)>;

/// Of all frames saved by then, in the view as it is now. Colours keep their present ranges throughout.
VideoMaker videoOf(Viewport& viewport, const std::filesystem::path& folder);

}  // namespace fieldscope::ui
