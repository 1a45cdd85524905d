#include "ui/window/view_area.h"

#include <QBoxLayout>
#include <utility>

#include "ui/common/dialogs.h"
#include "ui/common/widgets.h"
#include "ui/viewport/difference_panel.h"
#include "ui/viewport/view_bar.h"
#include "ui/viewport/viewport.h"
#include "ui/window/comparison.h"
#include "ui/window/timeline.h"

namespace fieldscope::ui {

ViewArea::ViewArea(Session& session)
    : session_(session),
      viewport_(new Viewport),
      timeline_(new Timeline),
      sidePanel_(new QWidget(this)),
      views_(row(nullptr, 0, 1)),
      footer_(row(nullptr, 0, 0)) {
  auto* bar = new ViewBar(viewport_->view());
  bar->offerInstruments(session_.document().sketch());
  addCommand(bar, {"compare", "Compare", "Show another result beside this view, or the difference"},
             [this] { chooseComparison(); });
  QBoxLayout* layout = column(this, 0, 0);
  layout->addWidget(bar);
  layout->addLayout(views_, 1);
  layout->addLayout(footer_);
  views_->addWidget(viewport_, 1);
  footer_->addWidget(timeline_, 3);
  column(sidePanel_, 0, 0);

  connect(viewport_, &Viewport::pictureChanged, this, &ViewArea::measuredPictureChanged);
  connect(viewport_, &Viewport::failed, this, &ViewArea::failed);
  connect(&session_, &Session::sourceChanged, this, &ViewArea::showSource);
  connect(timeline_, &Timeline::failed, this, &ViewArea::failed);
  connect(timeline_, &Timeline::changed, this, &ViewArea::showPace);
  connect(&session_, &Session::stateChanged, this, &ViewArea::showState);
  viewport_->attach(session_.document().sketch());
  showSource();
  showState();
}

ViewArea::~ViewArea() { delete comparison_; }  // it refers to the viewport

void ViewArea::showSource() {
  relay_ = session_.source() ? std::make_shared<FrameRelay>(session_.source()) : nullptr;
  viewport_->setSource(relay_);
  timeline_->follow(relay_, session_.holdsResult() ? session_.resultFolder() : std::filesystem::path());
  if (comparison_) leadComparison();
}

const Picture& ViewArea::measuredPicture() const {
  return (comparison_ && comparison_->showsDifference() ? comparison_->viewport() : *viewport_).picture();
}

std::filesystem::path ViewArea::subtractedFolder() const {
  return comparison_ && comparison_->showsDifference() ? comparison_->other().folder() : std::filesystem::path();
}

void ViewArea::chooseComparison() {
  chooseFolder(this, "Compare with a result", session_.document().content().file().parent_path(),
               [this](const std::filesystem::path& folder) {
                 inBackground(
                     this,
                     [folder, device = relay_ ? relay_->device() : session_.device()] {
                       return releasedInBackground(std::make_shared<ComparedRun>(folder, device));
                     },
                     std::bind_front(&ViewArea::compare, this),
                     [this](const Failure& failure) { emit failed(failure); });
               });
}

void ViewArea::compare(const std::shared_ptr<ComparedRun>& other) {
  endComparison();
  viewport_->view().moveCamera([](Camera& camera) { camera.setBanded(true); });  // half a view has no room to spare
  comparison_ = new Comparison(*viewport_, other);
  views_->addWidget(comparison_, 1);
  footer_->addWidget(comparison_->controls(), 2);
  sidePanel_->layout()->addWidget(new DifferencePanel(comparison_->viewport()));
  connect(&comparison_->viewport(), &Viewport::pictureChanged, this, &ViewArea::measuredPictureChanged);
  connect(comparison_, &Comparison::figureRequested, this, &ViewArea::figureRequested);
  connect(comparison_, &Comparison::datasetRequested, this, &ViewArea::datasetRequested);
  connect(comparison_, &Comparison::failed, this, &ViewArea::failed);
  connect(comparison_, &Comparison::closeRequested, this, &ViewArea::endComparison, Qt::QueuedConnection);
  leadComparison();
}

void ViewArea::leadComparison() {
  comparison_->follow(relay_, session_.holdsResult() ? session_.resultFolder() : "Set-up");
}

void ViewArea::endComparison() {
  if (!comparison_) return;
  qDeleteAll(sidePanel_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
  delete comparison_->controls();
  delete std::exchange(comparison_, nullptr);
  viewport_->view().moveCamera([](Camera& camera) { camera.setBanded(false); });
}

void ViewArea::showState() {
  const bool waiting = session_.running() || session_.preview().pending() || session_.source();
  viewport_->setPlaceholder(waiting ? "Reading the data…"
                                    : "The set-up appears here as soon as the case's data can be read.");
  timeline_->setGrowing(session_.running());
  showPace();
}

void ViewArea::showPace() {
  viewport_->view().setPlaying((session_.running() && !session_.paused()) || timeline_->playing());
}

}  // namespace fieldscope::ui
