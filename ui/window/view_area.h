#pragma once

#include <QWidget>

#include "ui/window/session.h"

namespace fieldscope::ui {

class Viewport;

/// The middle of a page: the view of its session, with its controls.
class ViewArea : public QWidget {
  Q_OBJECT

 public:
  explicit ViewArea(Session& session);

  Viewport& viewport() { return *viewport_; }

 signals:
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void showState();

  Session& session_;
  Viewport* viewport_;
};

}  // namespace fieldscope::ui
