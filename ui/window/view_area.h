#pragma once

#include <QWidget>

#include "ui/viewport/viewport.h"
#include "ui/window/session.h"

class QBoxLayout;

namespace fieldscope {
class ComparedRun;
}

namespace fieldscope::ui {

class Comparison;
class FrameRelay;
class Timeline;

/// The middle of a page: the view of its session, with its controls, its timeline and perhaps another run beside it.
class ViewArea : public QWidget {
  Q_OBJECT

 public:
  explicit ViewArea(Session& session);
  ~ViewArea() override;

  Viewport& viewport() { return *viewport_; }
  /// For the side of the page. It has the controls of a difference, while there is one.
  QWidget* sidePanel() const { return sidePanel_; }

  /// What probes, profiles and the histogram read: the difference while it is shown, and else the view's own.
  const Picture& measuredPicture() const;
  /// The result that has been subtracted in that picture, or empty.
  std::filesystem::path subtractedFolder() const;

 signals:
  void measuredPictureChanged();
  void figureRequested(fieldscope::ui::Viewport& viewport);
  void datasetRequested(fieldscope::ui::Viewport& viewport);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void showSource();
  void showState();
  void showPace();
  void chooseComparison();
  void compare(const std::shared_ptr<ComparedRun>& other);
  void leadComparison();
  void endComparison();

  Session& session_;
  Viewport* viewport_;
  Timeline* timeline_;
  QWidget* sidePanel_;
  QBoxLayout* views_;
  QBoxLayout* footer_;
  std::shared_ptr<FrameRelay> relay_;
  Comparison* comparison_ = nullptr;
};

}  // namespace fieldscope::ui
