#pragma once

#include <filesystem>

#include "ui/common/background.h"

class QImage;

namespace fieldscope::ui {

class Viewport;

/// Writes a PNG in the background. The handlers are called unless `owner` is gone by then.
void exportFigure(QObject* owner, QImage figure, const std::filesystem::path& file, const Continuation& saved,
                  const FailureHandler& failed);

/// Takes the view as it is now, with its legend, caption and labels, and writes that.
void exportFigure(Viewport& viewport, const std::filesystem::path& file, const Continuation& saved,
                  const FailureHandler& failed);

}  // namespace fieldscope::ui
