#include "ui/plots/chart_panel.h"

#include <QBoxLayout>
#include <QToolButton>

#include "ui/common/widgets.h"
#include "ui/plots/chart.h"

namespace fieldscope::ui {

ChartPanel::ChartPanel(Chart* chart) : chart_(chart), buttons_(column(nullptr, 4, 2)) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  buttons_->addStretch();
  addButton("image", "Export as a figure", [this] { emit figureRequested(); });
  addButton("table", "Export as CSV", [this] { emit tableRequested(); });
  QBoxLayout* layout = row(this, 0, 0);
  layout->addWidget(chart, 1);
  layout->addLayout(buttons_);
}

void ChartPanel::addButton(const QString& icon, const QString& tip, const std::function<void()>& perform) {
  QToolButton* button = iconButton(icon, tip);
  button->setObjectName(tip);
  connect(button, &QToolButton::clicked, this, perform);
  buttons_->insertWidget(buttons_->count() - 1, button);
}

}  // namespace fieldscope::ui
