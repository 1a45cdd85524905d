#pragma once

#include <QIcon>
#include <QKeySequence>
#include <QPalette>
#include <QString>
#include <functional>
#include <string>

class QAction;
class QBoxLayout;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QScrollArea;
class QSlider;
class QToolBar;
class QToolButton;
class QWidget;

namespace fieldscope::ui {

/// One of resources/icons, in a colour of the theme.
QIcon iconNamed(const QString& name, QPalette::ColorRole role = QPalette::ButtonText);
/// Fieldscope's own, which keeps its colours.
QIcon logo();

/// Gives a widget one of the looks in resources/style.qss.
void setRole(QWidget* widget, const QString& role);

/// A label that never takes its text for HTML.
QLabel* plainLabel(const QString& text, const QString& role = {});
/// The same, wrapped to whatever width it is given.
QLabel* paragraph(const QString& text, const QString& role = {});
/// Sets a label's text, and hides the label if that is empty.
void showText(QLabel* label, const QString& text);

QToolButton* iconButton(const QString& icon, const QString& tip);

struct Command {
  QString icon;
  QString name;  ///< also the action's object name
  QString tip;
  QKeySequence shortcut;
};

/// Adds an action to a tool bar, a menu or a window.
QAction* addCommand(QWidget* owner, const Command& command, const std::function<void()>& perform);

/// Adds a button that opens a menu, and returns the action, whose `menu` is to be filled.
QAction* addMenuButton(QToolBar& bar, const Command& command);

/// An editor that Ctrl+F leads to while `owner` is on show.
QLineEdit* searchField(QWidget* owner, const QString& purpose);

/// A combo box that lets the mouse wheel scroll its surroundings, and does not widen them for a long entry.
QComboBox* steadyComboBox();
QDoubleSpinBox* decimalBox();
/// A horizontal slider that leaves the wheel alone too.
QSlider* steadySlider();
/// Sets a slider without a signal, unless the user is holding it.
void placeSlider(QSlider* slider, int value, int maximum);
/// Selects an entry, unless the user has the list open.
void showChoice(QComboBox* box, int index);

/// Gives one of the controls of `owner` its tool tip and its object name.
QWidget* described(QWidget* control, const std::string& owner, const QString& purpose);

/// Layouts with even margins.
QBoxLayout* column(QWidget* parent, int margin, int spacing);
QBoxLayout* row(QWidget* parent, int margin, int spacing);

/// Scrolls `content` up and down.
QScrollArea* scrolling(QWidget* content);

}  // namespace fieldscope::ui
