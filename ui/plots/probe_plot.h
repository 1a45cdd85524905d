#pragma once

#include <QTimer>
#include <filesystem>
#include <memory>

#include "engine/run/point_reader.h"
#include "ui/common/single_job.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::ui {

struct Picture;

/// Plots a field at the pins over the saved frames of a result. It reads them in the background, and keeps up with a
/// run.
class ProbePlot : public PlotWidget {
 public:
  struct Folders {
    std::filesystem::path result;      ///< empty if there is none
    std::filesystem::path subtracted;  ///< empty unless the picture is a difference

    bool operator==(const Folders&) const = default;
  };

  ProbePlot();

  /// Starts afresh if the pins, the folders or the field that the picture measures have changed.
  void follow(const Picture& picture, const std::vector<Point>& pins, const Folders& folders);
  bool isBusy() const override { return busy_; }

 private:
  struct History;

  void stop(const QString& text);
  void readOn();

  std::shared_ptr<History> history_;
  QTimer due_;
  SingleJob reading_{[this] { readOn(); }};
  bool busy_ = false;
};

}  // namespace fieldscope::ui
