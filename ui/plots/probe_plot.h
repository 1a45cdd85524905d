#pragma once

#include <QTimer>
#include <filesystem>
#include <memory>

#include "engine/run/point_reader.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::ui {

struct Picture;

/// Plots a field at the pins over the saved frames of a result. It reads them in the background, and keeps up with a
/// run.
class ProbePlot : public PlotWidget {
 public:
  ProbePlot();

  /// Starts afresh if the pins, the folder or the field that the picture measures have changed. The folder may be
  /// empty.
  void follow(const Picture& picture, const std::vector<Point>& pins, const std::filesystem::path& folder);
  bool isBusy() const override { return busy_; }

 private:
  struct History;

  void stop(const QString& text);
  void readOn();

  std::shared_ptr<History> history_;
  QTimer due_;
  bool reading_ = false;
  bool busy_ = false;
};

}  // namespace fieldscope::ui
