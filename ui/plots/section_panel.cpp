#include "ui/plots/section_panel.h"

#include <QBoxLayout>
#include <QToolButton>

#include "ui/common/widgets.h"
#include "ui/plots/section_plot.h"
#include "ui/viewport/section_line.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

SectionPanel::SectionPanel(Viewport& viewport, Sketch& sketch) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  auto* plot = new SectionPlot;
  connect(&viewport, &Viewport::pictureChanged, plot, [plot, &viewport] { plot->setPicture(viewport.picture()); });

  QBoxLayout* buttons = column(nullptr, 4, 2);
  const auto addButton = [&](const QString& icon, const QString& tip, const auto& perform) {
    QToolButton* button = iconButton(icon, tip);
    button->setObjectName(tip);
    connect(button, &QToolButton::clicked, this, perform);
    buttons->addWidget(button);
  };
  addButton("draw", "Redraw the section", [&] { drawSectionLine(sketch, viewport.view()); });
  addButton("image", "Save the section as a PNG", [this, plot] { emit exportRequested(plot->grabFigure()); });
  addButton("remove", "Remove the section", [&] { viewport.view().setSectionLine({}); });
  buttons->addStretch();

  QBoxLayout* layout = row(this, 0, 0);
  layout->addWidget(plot, 1);
  layout->addLayout(buttons);
}

}  // namespace fieldscope::ui
