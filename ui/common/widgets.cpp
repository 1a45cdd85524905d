#include "ui/common/widgets.h"

#include <QAbstractItemView>
#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QSlider>
#include <QStyle>
#include <QToolBar>
#include <QToolButton>
#include <QWheelEvent>

#include "ui/common/theme.h"

namespace fieldscope::ui {
namespace {

template <class Control>
class Steady : public Control {
 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Qt's style keeps a cache entry for the inner part of a control for ever, unless that has a style sheet of its own.
void releaseStyleOf(QWidget* part) { part->setStyleSheet("*{}"); }

class SteadyComboBox : public Steady<QComboBox> {
 public:
  ~SteadyComboBox() override { releaseStyleOf(view()->parentWidget()); }
};

class DecimalBox : public QDoubleSpinBox {
 public:
  ~DecimalBox() override { releaseStyleOf(lineEdit()); }
};

QBoxLayout* boxLayout(QBoxLayout::Direction direction, QWidget* parent, int margin, int spacing) {
  auto* layout = new QBoxLayout(direction, parent);
  layout->setContentsMargins(margin, margin, margin, margin);
  layout->setSpacing(spacing);
  return layout;
}

}  // namespace

QIcon iconNamed(const QString& name, QPalette::ColorRole role) {
  return tinted(QIcon(":/icons/" + name + ".svg"), role);
}

QIcon logo() { return QIcon(":/icons/fieldscope.svg"); }

void setRole(QWidget* widget, const QString& role) {
  if (widget->property("role").toString() == role) return;
  widget->setProperty("role", role);
  if (widget->testAttribute(Qt::WA_WState_Polished)) widget->style()->polish(widget);
}

QLabel* plainLabel(const QString& text, const QString& role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  setRole(label, role);
  return label;
}

QLabel* paragraph(const QString& text, const QString& role) {
  QLabel* label = plainLabel(text, role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);  // or a long path, which cannot be wrapped, widens the panel
  return label;
}

void showText(QLabel* label, const QString& text) {
  label->setText(text);
  label->setHidden(text.isEmpty());
}

QToolButton* iconButton(const QString& icon, const QString& tip) {
  auto* button = new QToolButton;
  button->setIcon(iconNamed(icon));
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  return button;
}

QAction* addCommand(QWidget* owner, const Command& command, const std::function<void()>& perform) {
  QAction* action = owner->addAction(iconNamed(command.icon), command.name, command.shortcut, owner, perform);
  action->setObjectName(command.name);
  const QString keys = command.shortcut.toString(QKeySequence::NativeText);
  action->setToolTip(keys.isEmpty() ? command.tip : command.tip + " (" + keys + ")");
  return action;
}

QAction* addMenuButton(QToolBar& bar, const Command& command) {
  QAction* action = addCommand(&bar, command, [] {});
  action->setMenu(new QMenu(&bar));
  auto* button = static_cast<QToolButton*>(bar.widgetForAction(action));
  button->setPopupMode(QToolButton::InstantPopup);
  setRole(button, "menu");
  return action;
}

QLineEdit* searchField(QWidget* owner, const QString& purpose) {
  auto* field = new QLineEdit;
  field->setObjectName("search");
  field->setAccessibleName(purpose);
  field->setPlaceholderText(purpose + " (Ctrl+F)");
  field->addAction(iconNamed("search", QPalette::PlaceholderText), QLineEdit::LeadingPosition);
  QAction* clear = field->addAction(iconNamed("remove"), QLineEdit::TrailingPosition);
  clear->setObjectName("clear search");
  clear->setVisible(false);
  QObject::connect(clear, &QAction::triggered, field, &QLineEdit::clear);
  QObject::connect(field, &QLineEdit::textChanged, clear,
                   [clear](const QString& text) { clear->setVisible(!text.isEmpty()); });
  owner->addAction(purpose, QKeySequence("Ctrl+F"), field, [field] {
    field->setFocus();
    field->selectAll();
  });
  return field;
}

QComboBox* steadyComboBox() {
  auto* box = new SteadyComboBox;
  box->setFocusPolicy(Qt::StrongFocus);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(6);
  return box;
}

QDoubleSpinBox* decimalBox() { return new DecimalBox; }

QSlider* steadySlider() {
  auto* slider = new Steady<QSlider>;
  slider->setOrientation(Qt::Horizontal);
  return slider;
}

void placeSlider(QSlider* slider, int value, int maximum) {
  if (slider->isSliderDown()) return;
  const QSignalBlocker quiet(slider);
  slider->setMaximum(maximum);
  slider->setValue(value);
}

void showChoice(QComboBox* box, int index) {
  if (!box->view()->isVisible()) box->setCurrentIndex(index);
}

QWidget* described(QWidget* control, const std::string& owner, const QString& purpose) {
  control->setObjectName(QString::fromStdString(owner) + ": " + purpose);
  control->setToolTip(purpose);
  return control;
}

QBoxLayout* column(QWidget* parent, int margin, int spacing) {
  return boxLayout(QBoxLayout::TopToBottom, parent, margin, spacing);
}

QBoxLayout* row(QWidget* parent, int margin, int spacing) {
  return boxLayout(QBoxLayout::LeftToRight, parent, margin, spacing);
}

QScrollArea* scrolling(QWidget* content) {
  auto* area = new QScrollArea;
  area->setWidget(content);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  return area;
}

}  // namespace fieldscope::ui
