#include "ui/viewport/body_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QSlider>
#include <utility>

#include "ui/common/widgets.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

BodyEditor::BodyEditor(Viewport& viewport, std::string layer, const MeshLayer& content)
    : viewport_(viewport), layer_(std::move(layer)), name_(plainLabel({}, "muted")), stratum_(steadySlider()) {
  auto* picker = new QWidget;
  QBoxLayout* line = row(picker, 0, 4);
  line->addWidget(name_);
  line->addWidget(described(stratum_, layer_, "Layer, from the bottom to the surface"));
  name_->setMinimumWidth(name_->fontMetrics().horizontalAdvance("Layer 00 of 00 "));
  stratum_->setPageStep(1);
  connect(stratum_, &QSlider::valueChanged, this, [this](int index) {
    const bool surface = index == stratum_->maximum();
    viewport_.view().editStyle(
        layer_, [&](LayerStyle& style) { style.stratum = surface ? std::nullopt : std::optional(index); });
  });

  auto* arrows = new QCheckBox("Current arrows");
  arrows->setChecked(viewport_.view().style(layer_).currents);
  connect(arrows, &QCheckBox::toggled, this,
          [this](bool on) { viewport_.view().editStyle(layer_, [&](LayerStyle& style) { style.currents = on; }); });

  QBoxLayout* layout = column(this, 0, 4);
  layout->addWidget(picker);
  layout->addWidget(described(arrows, layer_, "Show the currents"));
  picker->hide();
  arrows->setHidden(content.currents.empty());
  connect(&viewport_, &Viewport::pictureChanged, this, &BodyEditor::followPicture);
}

void BodyEditor::followPicture() {
  const PictureLayer* shown = viewport_.picture().layer(layer_);
  if (!shown) return;
  stratum_->parentWidget()->setVisible(shown->field.layered);
  // The picture may be older than the user's choice.
  const int chosen = viewport_.view().style(layer_).stratumAmong(shown->strata);
  name_->setText(describeStratum(chosen, shown->strata));
  placeSlider(stratum_, chosen, shown->strata - 1);
}

}  // namespace fieldscope::ui
