#include "ui/window/view_area.h"

#include <QBoxLayout>

#include "ui/common/widgets.h"
#include "ui/viewport/view_bar.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

ViewArea::ViewArea(Session& session) : session_(session), viewport_(new Viewport) {
  auto* bar = new ViewBar(viewport_->view());
  bar->offerSections(session_.document().sketch());
  QBoxLayout* layout = column(this, 0, 0);
  layout->addWidget(bar);
  layout->addWidget(viewport_, 1);

  connect(viewport_, &Viewport::failed, this, &ViewArea::failed);
  connect(&session_, &Session::sourceChanged, this, [this] { viewport_->setSource(session_.source()); });
  connect(&session_, &Session::stateChanged, this, &ViewArea::showState);
  viewport_->attach(session_.document().sketch());
  viewport_->setSource(session_.source());
  showState();
}

void ViewArea::showState() {
  const bool waiting = session_.running() || session_.preview().pending() || session_.source();
  viewport_->setPlaceholder(waiting ? "Reading the data…"
                                    : "The set-up appears here as soon as the case's data can be read.");
  viewport_->view().setPlaying(session_.running() && !session_.paused());
}

}  // namespace fieldscope::ui
