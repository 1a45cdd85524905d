#include "ui/viewport/lines_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <utility>

#include "engine/base/text.h"
#include "ui/common/widgets.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

LinesEditor::LinesEditor(Viewport& viewport, std::string layer)
    : viewport_(viewport),
      layer_(std::move(layer)),
      contours_(new QCheckBox("Contours")),
      step_(new QLineEdit),
      streamlines_(new QCheckBox("Streamlines")) {
  QBoxLayout* contours = row(nullptr, 0, 8);
  contours->addWidget(described(contours_, layer_, "Show contours"));
  contours->addWidget(described(step_, layer_, "Step between contours"), 1);
  QBoxLayout* layout = column(this, 0, 4);
  layout->addLayout(contours);
  layout->addWidget(described(streamlines_, layer_, "Show streamlines"));
  step_->hide();
  hide();

  connect(contours_, &QCheckBox::clicked, this, [this](bool on) {
    viewport_.view().editStyle(layer_, [&](LayerStyle& style) { style.values.contours = on; });
  });
  connect(step_, &QLineEdit::textEdited, this, &LinesEditor::typeStep);
  connect(streamlines_, &QCheckBox::clicked, this,
          [this](bool on) { viewport_.view().editStyle(layer_, [&](LayerStyle& style) { style.streamlines = on; }); });
  connect(&viewport_, &Viewport::pictureChanged, this, &LinesEditor::followPicture);
}

void LinesEditor::typeStep(const QString& text) {
  const auto step = parse_number(text.toStdString());
  const bool valid = text.isEmpty() || step > 1e-37;
  setRole(step_, valid ? "" : "invalid");
  const PictureLayer* shown = viewport_.picture().layer(layer_);
  if (!valid || !shown) return;
  viewport_.view().editStyle(layer_, [&](LayerStyle& style) {
    style.keepField(shown->field.key);
    style.values.contourStep = step;
  });
}

void LinesEditor::followPicture() {
  const Picture& picture = viewport_.picture();
  const PictureLayer* shown = picture.layer(layer_);
  if (!shown) return;
  // The picture may be older than the user's choices.
  const LayerStyle style = viewport_.view().style(layer_);
  const bool hasFlow = !flowOf(*std::ranges::find(picture.scene->layers, layer_, &Layer::name), shown->field).empty();
  setVisible(shown->canHaveContours() || hasFlow);
  contours_->setVisible(shown->canHaveContours());
  contours_->setChecked(style.values.contours);
  step_->setVisible(shown->canHaveContours() && style.values.contours);
  step_->setPlaceholderText(
      QString("every %1%2").arg(shown->contourStep()).arg(shown->isLogarithmic() ? " decade" : ""));
  if (!step_->hasFocus()) {
    step_->setText(style.values.contourStep ? QString::number(*style.values.contourStep) : "");
    setRole(step_, "");
  }
  streamlines_->setVisible(hasFlow);
  streamlines_->setChecked(style.streamlines);
}

}  // namespace fieldscope::ui
