#include "ui/common/fitting_bar.h"

#include <QEvent>
#include <QLayout>
#include <QToolButton>
#include <algorithm>
#include <utility>

namespace fieldscope::ui {

void FittingBar::resizeEvent(QResizeEvent* event) {
  QToolBar::resizeEvent(event);
  fitWidth();
}

void FittingBar::actionEvent(QActionEvent* event) {
  QToolBar::actionEvent(event);
  fitLater();
}

void FittingBar::changeEvent(QEvent* event) {
  QToolBar::changeEvent(event);
  if (event->type() == QEvent::StyleChange) fitLater();
}

void FittingBar::fitLater() {
  if (!std::exchange(fitDue_, true)) QMetaObject::invokeMethod(this, &FittingBar::fitWidth, Qt::QueuedConnection);
}

void FittingBar::fitWidth() {
  fitDue_ = false;
  QList<QAction*> ranked = actions();
  std::ranges::stable_sort(ranked, {}, &QAction::priority);
  QList<QToolButton*> buttons;
  for (QAction* action : ranked) {
    if (auto* button = qobject_cast<QToolButton*>(widgetForAction(action))) buttons << button;
  }
  for (QToolButton* button : buttons) button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  for (QToolButton* button : buttons) {
    layout()->invalidate();
    if (sizeHint().width() <= width()) break;
    button->setToolButtonStyle(Qt::ToolButtonIconOnly);
  }
}

}  // namespace fieldscope::ui
