#pragma once

#include <QWidget>

#include "ui/viewport/viewport.h"
#include "ui/window/session.h"

class QBoxLayout;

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

 signals:
  void exportRequested(fieldscope::ui::Viewport& viewport);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void showSource();
  void showState();
  void showPace();
  void chooseComparison();
  void compare(const std::filesystem::path& folder, const std::shared_ptr<FrameSource>& result);
  void endComparison();

  Session& session_;
  Viewport* viewport_;
  Timeline* timeline_;
  QBoxLayout* views_;
  QBoxLayout* footer_;
  std::shared_ptr<FrameRelay> relay_;
  Comparison* comparison_ = nullptr;
};

}  // namespace fieldscope::ui
