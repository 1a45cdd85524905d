#pragma once

#include <filesystem>

#include "ui/common/background.h"

namespace fieldscope::ui {

class Viewport;

/// Takes the view as it is now, with its legend, caption and labels, and writes it as a PNG in the background.
void exportFigure(Viewport& viewport, const std::filesystem::path& file, const Continuation& saved,
                  const FailureHandler& failed);

}  // namespace fieldscope::ui
