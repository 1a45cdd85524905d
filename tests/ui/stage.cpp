#include "tests/ui/stage.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QStatusBar>

#include "ui/common/widgets.h"
#include "ui/viewport/layer_panel.h"
#include "ui/viewport/view_bar.h"

namespace fieldscope::test {

int distance(const QColor& a, const QColor& b) {
  return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()), std::abs(a.blue() - b.blue())});
}

Stage::Stage(std::shared_ptr<FrameSource> source) {
  viewport->setFixedSize(600, 400);
  window.setCentralWidget(new QWidget);
  window.statusBar()->show();
  QBoxLayout* view = ui::column(nullptr, 0, 0);
  view->addWidget(new ui::ViewBar(viewport->view()));
  view->addWidget(viewport, 1, Qt::AlignTop);
  auto* panel = new ui::LayerPanel(*viewport);
  panel->setFixedWidth(255);
  QBoxLayout* layout = ui::row(window.centralWidget(), 0, 0);
  layout->addLayout(view);
  layout->addWidget(panel);
  viewport->setSource(std::move(source));
  settle();
}

void Stage::settle() const { FS_AWAIT(viewport->upToDate()); }

QPointF Stage::pixelOf(Point place, double height) const {
  return viewport->view().camera().project({place.x, place.y, height}).value_or(QPointF());
}

QColor Stage::colourAt(QPointF pixel) const {
  settle();
  return viewport->grabPicture().pixelColor((pixel * viewport->devicePixelRatio()).toPoint());
}

void Stage::pointAt(QPointF pixel) const {
  QMouseEvent move(QEvent::MouseMove, pixel, canvas()->mapToGlobal(pixel), Qt::NoButton, Qt::NoButton, {});
  QCoreApplication::sendEvent(canvas(), &move);
}

QString Stage::status() const { return window.statusBar()->currentMessage(); }

}  // namespace fieldscope::test
