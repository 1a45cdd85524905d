#include "ui/setup/live_preview.h"

#include "engine/solvers.h"
#include "ui/setup/document.h"

namespace fieldscope::ui {

LivePreview::LivePreview(const Document& document, Device device)
    : document_(document),
      device_(device),
      previewer_(releasedInBackground<Previewer>(solver_for(document.content()).previewer())) {
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, &LivePreview::start);
  connect(&document_, &Document::edited, this, [this] { pause_.start(300); });
  pause_.start(0);
}

void LivePreview::setDevice(Device device) {
  device_ = device;
  pause_.start(0);
}

void LivePreview::start() {
  outdated_ = busy_;
  if (busy_) return;
  busy_ = true;
  const auto make = [previewer = previewer_, content = document_.content(), device = device_] {
    Preview preview = previewer->preview(content, device);
    if (preview.source) preview.source = releasedInBackground(preview.source);
    return preview;
  };
  inBackground(
      this, make, [this](const Preview& preview) { finish(preview); },
      [this](const Failure& failure) { finish({.problems = {{"", failure.message.toStdString()}}}); });
}

void LivePreview::finish(const Preview& preview) {
  busy_ = false;
  if (outdated_) start();
  if (pending()) return;
  preview_ = preview;
  emit updated();
}

}  // namespace fieldscope::ui
