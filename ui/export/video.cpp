#include "ui/export/video.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "engine/base/errors.h"
#include "engine/io/video.h"
#include "engine/run/history.h"
#include "ui/export/figure_renderer.h"
#include "ui/viewport/pinned_style.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

/// About five seconds in all, but neither a slide show nor faster than a screen.
double framesPerSecond(std::size_t count) { return std::clamp(std::round(static_cast<double>(count) / 5), 5.0, 30.0); }

}  // namespace

VideoMaker videoOf(Viewport& viewport, const std::filesystem::path& folder) {
  ViewState view = viewport.view().state();
  for (const PictureLayer& layer : viewport.picture().layers) pinStyle(layer, view.styles[layer.name]);
  view.deformation = viewport.picture().deformation;
  view.playing = true;
  const std::shared_ptr<FrameSource> source = viewport.source();
  const auto renderer = releasedInBackground(std::make_shared<FigureRenderer>(source->device()));
  const auto write = [=](const FigureOptions& options, const std::function<void(double)>& progress,
                         const std::filesystem::path& file) {
    VideoWriter video(file);
    History history(folder, source->device());
    const std::size_t count = count_saved_frames(folder);
    if (count_saved_frames(folder, count + 1) > count + 1 && count_saved_frames(folder, count) == count)
      throw InputError(std::format("saved frame {} is missing from {}", count + 1, folder.string()));
    if (count < 2) throw InputError("a video needs two or more saved frames");
    for (std::size_t index = 0; index < count; ++index) {
      progress(static_cast<double>(index) / static_cast<double>(count));
      const std::shared_ptr frame = history.frame(index, source->latest_frame().get());
      frame->serial = index + 1;
      writeFigure(video.next_picture(), renderer->compose(view, *frame, options), options);
    }
    video.finish(framesPerSecond(count), [&] { progress(1); });
  };
  return [write](const FigureOptions& options, const std::function<void(double)>& progress) {
    return std::bind_front(write, options, progress);
  };
}

}  // namespace fieldscope::ui
