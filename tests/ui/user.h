#pragma once

#include <QApplication>
#include <QImage>
#include <QWidget>
#include <filesystem>
#include <stdexcept>

#include "tests/support/support.h"

#define FS_NEEDS_DISPLAY() FS_SKIP_UNLESS(qobject_cast<QApplication*>(QCoreApplication::instance()), "needs a display")

/// Turns the event loop until the condition holds.
#define FS_AWAIT(condition) QVERIFY2(QTest::qWaitFor([&] { return static_cast<bool>(condition); }, 60'000), #condition)

namespace fieldscope::test {

/// Works a window with the mouse and the keyboard. Widgets go by their object names. What cannot be done throws.
class User {
 public:
  /// Shows the window.
  explicit User(QWidget& window);

  /// Whether such a widget is on show.
  bool sees(const QString& name) const { return visible(name) != nullptr; }
  /// The text of a label or an editor, or empty if it is not on show.
  QString reads(const QString& name) const;
  template <class Widget = QWidget>
  Widget& find(const QString& name) const {
    auto* widget = dynamic_cast<Widget*>(visible(name));
    if (!widget) throw std::runtime_error("nothing on show is named " + name.toStdString());
    return *widget;
  }

  /// Clicks a button, or that of an action in a tool bar.
  void click(const QString& name) const;
  /// Replaces the text of an editor.
  void type(const QString& name, const QString& text) const;
  /// Picks the entry of a combo box that has `entry` as its text or its data.
  void choose(const QString& name, const QString& entry) const;
  /// Clicks the tab at `index` of a tab bar.
  void clickTab(const QString& name, int index) const;
  /// Opens the menu of a button, and clicks an entry, or one in each submenu.
  void pick(const QString& name, const QStringList& entries) const;
  /// Presses a shortcut, such as "Ctrl+W".
  void press(const QString& keys) const;
  /// Completes the file dialog that is open.
  static void pickFile(const std::filesystem::path& file);
  /// Completes the dialog for a figure that is open, and the file dialog after it.
  void saveFigure(const std::filesystem::path& file) const;
  /// Clicks a button of the question that is open.
  static void answer(const QString& button);

  /// Saves the window as `name`.png in the folder that FIELDSCOPE_SCREENSHOTS names, if it is set.
  void screenshot(const QString& name) const;

 private:
  QWidget* visible(const QString& name) const;

  QWidget& window_;
};

/// The share of pixels that differ between two images.
double shareChanged(const QImage& before, const QImage& after);

}  // namespace fieldscope::test
