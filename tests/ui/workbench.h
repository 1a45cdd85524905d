#pragma once

#include "engine/io/files.h"
#include "engine/solvers.h"
#include "tests/ui/user.h"
#include "ui/viewport/viewport.h"
#include "ui/window/case_page.h"
#include "ui/window/main_window.h"

namespace fieldscope::test {

/// The real window, somebody at it, and a folder for their files.
struct Workbench {
  explicit Workbench(Device device = Device::cpu()) : window(device.id()) {}
  ~Workbench() {
    if (window.page()) session().stop();
    FS_AWAIT(!window.page() || !session().running());  // before the folder goes
  }

  ui::Session& session() const { return window.page()->session(); }
  ui::Viewport& viewport() const { return window.page()->viewport(); }
  const Case& content() const { return session().document().content(); }
  bool showsPicture() const { return window.page() && viewport().upToDate(); }
  bool says(const QString& stage) const { return user.reads("stage") == stage; }

  QWidget* canvas() const { return viewport().childAt(100, 100); }
  const ui::Camera& camera() const { return viewport().view().camera(); }
  QPoint pixelOf(Point place) const { return camera().project({place.x, place.y}).value_or(QPointF()).toPoint(); }
  void click(QPoint pixel, Qt::MouseButton button = Qt::LeftButton) const {
    QTest::mouseClick(canvas(), button, {}, pixel);
  }
  /// `midway` happens while the button is down.
  void drag(QPoint from, QPoint to, const std::function<void()>& midway = [] {}) const {
    QTest::mousePress(canvas(), Qt::LeftButton, {}, from);
    QTest::mouseMove(canvas(), (from + to) / 2);
    midway();
    QTest::mouseMove(canvas(), to);
    QTest::mouseRelease(canvas(), Qt::LeftButton, {}, to);
  }
  /// Presses a key in the view.
  void press(Qt::Key key) const { QTest::keyClick(canvas(), key); }
  /// Presses a button, clicks places in the view, and ends the line.
  void place(const QString& button, const std::vector<Point>& places) const {
    user.click(button);
    for (const Point p : places) click(pixelOf(p));
    if (places.size() > 1) press(Qt::Key_Return);
    FS_AWAIT(showsPicture());
  }

  /// Opens a copy of the dam break example.
  void openExample() {
    window.open(create_example("hydro-dam-break", folder.path()).file());
    FS_AWAIT(showsPicture() && says("Ready to run"));
  }

  ScratchFolder folder;
  ui::MainWindow window;
  User user{window};
};

}  // namespace fieldscope::test
