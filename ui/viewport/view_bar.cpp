#include "ui/viewport/view_bar.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLabel>

#include "ui/common/widgets.h"
#include "ui/viewport/instrument_commands.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {

ViewBar::ViewBar(View& view) : view_(view), exaggeration_(decimalBox()), automatic_(new QCheckBox("Auto")) {
  setIconSize({16, 16});
  addProjections();
  projectionsEnd_ = addSeparator();
  addCommand(this, {"fit", "Fit", "Show the whole scene", {"Ctrl+0"}}, [this] { view_.moveCamera(&Camera::fit); });
  smooth_ = addCommand(this, {"smooth", "Smooth", "Blend neighbouring cells or pixels, or show each one's own value"},
                       [this] { view_.setSmooth(!view_.smooth()); });
  smooth_->setCheckable(true);
  axes_ = addCommand(this, {"axes", "Axes", "Frame the map with its coordinates"},
                     [this] { view_.moveCamera([](Camera& camera) { camera.setFramed(!camera.framed()); }); });
  axes_->setCheckable(true);
  addExaggeration();
  connect(&view_, &View::changed, this, &ViewBar::refresh);
  refresh();
}

void ViewBar::offerInstruments(Sketch& sketch) {
  insertSeparator(heightControls_);
  insertActions(heightControls_, addInstrumentCommands(this, sketch, view_));
}

void ViewBar::addProjections() {
  const auto choose = [this](bool perspective) {
    return [this, perspective] { view_.moveCamera([&](Camera& camera) { camera.setPerspective(perspective); }); };
  };
  top_ = addCommand(this, {"top", "Top", "From above: drag to pan, scroll to zoom", {"Ctrl+2"}}, choose(false));
  perspective_ =
      addCommand(this, {"cube", "3D", "In perspective: drag to turn, right-drag to pan", {"Ctrl+3"}}, choose(true));
  auto* group = new QActionGroup(this);
  for (QAction* action : {top_, perspective_}) {
    group->addAction(action)->setCheckable(true);
    action->setPriority(QAction::HighPriority);
  }
}

void ViewBar::addExaggeration() {
  exaggeration_->setObjectName("exaggeration");
  exaggeration_->setToolTip("Vertical exaggeration");
  exaggeration_->setRange(0.1, 100'000);
  exaggeration_->setDecimals(1);
  exaggeration_->setPrefix("× ");
  exaggeration_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
  exaggeration_->setKeyboardTracking(false);
  const auto exaggerate = [this](std::optional<double> factor) {
    view_.moveCamera([&](Camera& camera) { camera.setExaggeration(factor); });
  };
  connect(exaggeration_, &QDoubleSpinBox::valueChanged, this, exaggerate);
  connect(automatic_, &QCheckBox::clicked, this, [this, exaggerate](bool automatic) {
    exaggerate(automatic ? std::nullopt : std::optional(exaggeration_->value()));
  });

  auto* controls = new QWidget;
  QBoxLayout* layout = row(controls, 0, 8);
  layout->addStretch();
  layout->addWidget(plainLabel("Heights", "muted"));
  layout->addWidget(exaggeration_);
  layout->addWidget(automatic_);
  controls->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  heightControls_ = addWidget(controls);
}

void ViewBar::refresh() {
  const Camera& camera = view_.camera();
  (camera.perspective() ? perspective_ : top_)->setChecked(true);
  const bool hasDepth = view_.scene() && view_.scene()->depth;
  const bool hasHeights = !view_.scene() || hasDepth || view_.scene()->has_heights();
  for (QAction* action : {top_, perspective_, projectionsEnd_}) action->setVisible(hasHeights);
  smooth_->setVisible(!view_.scene() || !view_.scene()->has_particles());
  heightControls_->setVisible(camera.perspective() && !hasDepth);
  smooth_->setChecked(view_.smooth());
  axes_->setVisible(!view_.scene() || !view_.scene()->is_rendered());
  axes_->setChecked(camera.framed());
  automatic_->setChecked(camera.exaggeratesAutomatically());
  const QSignalBlocker quiet(exaggeration_);
  if (exaggeration_->value() != camera.exaggeration()) exaggeration_->setValue(camera.exaggeration());
}

}  // namespace fieldscope::ui
