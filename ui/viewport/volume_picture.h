#pragma once

#include <chrono>

#include "ui/viewport/picture.h"

// What is particular to the picture of a scene that `is_rendered`.
namespace fieldscope::ui {

/// Takes over the rendering of `previous` if that still holds. Else chooses a resolution: the full one if nothing has
/// changed since a draft, and otherwise as much as can be rendered within `budget`.
void planRendering(Picture& picture, const Picture& previous, double pixelRatio, std::chrono::duration<double> budget);

/// Arrows or streamlines on a slice that has their own colours could not be seen.
bool isCamouflaged(const PictureLayer& layer, const Picture& picture);

/// The layers must have their summaries.
RenderRequest renderRequestFor(const Picture& picture);

}  // namespace fieldscope::ui
