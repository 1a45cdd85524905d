#include "tests/ui/user.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QTabBar>
#include <QToolButton>
#include <algorithm>

#include "ui/common/strings.h"

namespace fieldscope::test {
namespace {

void require(bool condition, const QString& complaint) {
  if (!condition) throw std::runtime_error(complaint.toStdString());
}

template <class Dialog>
Dialog& openDialog() {
  const auto current = [] { return qobject_cast<Dialog*>(QApplication::activeModalWidget()); };
  require(QTest::qWaitFor([&] { return current() != nullptr; }), "the dialog did not open");
  return *current();
}

void replaceText(QWidget& editor, const QString& text) {
  editor.setFocus();
  QTest::keyClick(&editor, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(&editor, Qt::Key_Delete);
  QTest::keyClicks(&editor, text);
}

QString nameOf(const QWidget* widget) {
  const auto* button = qobject_cast<const QToolButton*>(widget);
  return button && button->defaultAction() ? button->defaultAction()->objectName() : widget->objectName();
}

}  // namespace

User::User(QWidget& window) : window_(window) {
  window_.show();
  require(QTest::qWaitForWindowExposed(&window_), "the window did not appear");
}

QWidget* User::visible(const QString& name) const {
  QCoreApplication::processEvents();
  const QWidgetList all = window_.findChildren<QWidget*>();
  const auto found =
      std::ranges::find_if(all, [&](const QWidget* one) { return one->isVisible() && nameOf(one) == name; });
  return found == all.end() ? nullptr : *found;
}

QString User::reads(const QString& name) const {
  const QWidget* widget = visible(name);
  return widget ? widget->property("text").toString() : QString();
}

void User::click(const QString& name) const {
  auto& button = find<QAbstractButton>(name);
  require(button.isEnabled(), name + " is disabled");
  QTest::mouseClick(&button, Qt::LeftButton, {}, {6, button.height() / 2});
}

void User::type(const QString& name, const QString& text) const { replaceText(find(name), text); }

void User::choose(const QString& name, const QString& entry) const {
  auto& box = find<QComboBox>(name);
  const int wanted = std::max(box.findText(entry), box.findData(entry));
  require(wanted >= 0, name + " does not offer " + entry);
  for (int presses = 0; presses < box.count() && box.currentIndex() != wanted; ++presses) {
    QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
  }
}

void User::clickTab(const QString& name, int index) const {
  auto& bar = find<QTabBar>(name);
  QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(index).center());
}

void User::pick(const QString& name, const QStringList& entries) const {
  QMenu* menu = find<QToolButton>(name).defaultAction()->menu();
  menu->popup(find(name).mapToGlobal(QPoint()));  // a click would not return until the menu has closed
  for (const QString& entry : entries) {
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, entry, &QAction::text);
    require(found != actions.end(), name + " does not offer " + entry);
    QMenu* submenu = (*found)->menu();
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
    require(!submenu || QTest::qWaitFor([&] { return submenu->isVisible(); }), entry + " did not open");
    menu = submenu;
  }
}

void User::press(const QString& keys) const {
  window_.activateWindow();
  require(QTest::qWaitForWindowActive(&window_), "the window did not become active");
  QTest::keySequence(&window_, QKeySequence(keys));
}

void User::pickFile(const std::filesystem::path& file) {
  const auto& dialog = openDialog<QFileDialog>();
  dialog.findChild<QListView*>("listView")->clearSelection();  // it would win over a name typed without the focus
  auto* editor = dialog.findChild<QLineEdit*>("fileNameEdit");
  editor->setText(ui::toQt(file));
  QTest::keyClick(editor, Qt::Key_Return);
}

void User::saveFigure(const std::filesystem::path& file) const {
  click("save figure");
  pickFile(file);
}

void User::answer(const QString& button) {
  const auto buttons = openDialog<QMessageBox>().buttons();
  const auto found = std::ranges::find_if(buttons, [&](const auto* one) { return one->text().remove('&') == button; });
  require(found != buttons.end(), "the question cannot be answered with " + button);
  QTest::mouseClick(*found, Qt::LeftButton);
  QCoreApplication::processEvents();
}

void User::screenshot(const QString& name) const {
  const QString folder = qEnvironmentVariable("FIELDSCOPE_SCREENSHOTS");
  if (folder.isEmpty()) return;
  QTest::qWait(200);
  require(QDir().mkpath(folder) && window_.grab().save(folder + '/' + name + ".png"), "cannot write to " + folder);
}

double shareChanged(const QImage& before, const QImage& after) {
  require(before.size() == after.size() && !before.isNull(), "the images cannot be compared");
  double changed = 0;
  for (int y = 0; y < before.height(); ++y) {
    for (int x = 0; x < before.width(); ++x) changed += before.pixel(x, y) != after.pixel(x, y) ? 1 : 0;
  }
  return changed / (before.width() * before.height());
}

}  // namespace fieldscope::test
