#include "ui/viewport/lattice_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

constexpr int stepsPerDoubling = 8;
constexpr int levelSteps = 100;
constexpr int throughout = -1;  // in place of a plane's axis

QWidget* sideBySide(const QWidgetList& parts) {
  auto* line = new QWidget;
  QBoxLayout* layout = row(line, 0, 4);
  for (QWidget* part : parts) layout->addWidget(part);
  return line;
}

QLabel* sliderLabel(const QString& text) {
  QLabel* label = plainLabel(text, "muted");
  label->setMinimumWidth(label->fontMetrics().horizontalAdvance("Density "));
  return label;
}

}  // namespace

LatticeEditor::LatticeEditor(Viewport& viewport, const Layer& layer)
    : viewport_(viewport),
      layer_(layer.name),
      arrows_(!layer.components().empty()),
      look_(steadyComboBox()),
      plane_(steadyComboBox()),
      position_(steadySlider()),
      coordinate_(sliderLabel({})),
      levelSlider_(steadySlider()),
      level_(new QLineEdit),
      automatic_(new QCheckBox("Auto")) {
  QBoxLayout* layout = column(this, 0, 4);
  if (arrows_) {
    layout->addWidget(makeFactor("Length", &ArrowStyle::length));
    layout->addWidget(makeFactor("Density", &ArrowStyle::density));
  }
  layout->addWidget(sideBySide({makeLook(), makePlane()}));
  layout->addWidget(makePosition());
  layout->addWidget(makeLevel());
  for (QWidget* part : QWidgetList{plane_, position_->parentWidget(), level_->parentWidget()}) part->hide();
  connect(&viewport_, &Viewport::pictureChanged, this, &LatticeEditor::followPicture);
}

QWidget* LatticeEditor::makeLook() {
  look_->addItems({"Glow", "Slice", "Isosurface"});  // in the order of VolumeLook
  if (arrows_) look_->hide();
  connect(look_, &QComboBox::activated, this,
          [this](int index) { restyle([&](LayerStyle& style) { style.look = static_cast<VolumeLook>(index); }); });
  return described(look_, layer_, "Look");
}

QWidget* LatticeEditor::makeFactor(const QString& name, double ArrowStyle::* factor) {
  QSlider* slider = steadySlider();
  slider->setRange(-2 * stepsPerDoubling, 2 * stepsPerDoubling);
  slider->setPageStep(stepsPerDoubling / 2);
  slider->setValue(qRound(stepsPerDoubling * std::log2(viewport_.view().style(layer_).arrows.*factor)));
  connect(slider, &QSlider::valueChanged, this, [this, factor](int steps) {
    restyle([&](LayerStyle& style) { style.arrows.*factor = std::exp2(1.0 * steps / stepsPerDoubling); });
  });
  return sideBySide({sliderLabel(name), described(slider, layer_, name)});
}

QWidget* LatticeEditor::makePlane() {
  if (arrows_) plane_->addItem("Whole volume", throughout);
  plane_->addItem("xy plane", 2);
  plane_->addItem("xz plane", 1);
  plane_->addItem("yz plane", 0);
  connect(plane_, &QComboBox::activated, this, [this] {
    const int axis = plane_->currentData().toInt();
    restyle([&](LayerStyle& style) {
      style.arrows.confined = axis != throughout;
      if (axis != throughout) style.section.axis = axis;
    });
  });
  return described(plane_, layer_, "Plane");
}

QWidget* LatticeEditor::makePosition() {
  coordinate_->setMinimumWidth(coordinate_->fontMetrics().horizontalAdvance("z = -00.00 mm"));
  connect(position_, &QSlider::valueChanged, this, [this](int node) {
    restyle([&](LayerStyle& style) { style.section.position = 1.0 * node / std::max(1, position_->maximum()); });
  });
  return sideBySide({described(coordinate_, layer_, "Coordinate"), described(position_, layer_, "Position")});
}

QWidget* LatticeEditor::makeLevel() {
  connect(levelSlider_, &QSlider::valueChanged, this,
          [this](int step) { chooseLevel(std::lerp(levels_.min, levels_.max, 1.0 * step / levelSteps)); });
  connect(level_, &QLineEdit::textEdited, this, [this](const QString& text) {
    const auto level = parse_number(text.toStdString());
    setRole(level_, level ? "" : "invalid");
    if (level) chooseLevel(level);
  });
  connect(automatic_, &QCheckBox::clicked, this, [this](bool automatic) {
    chooseLevel(automatic ? std::nullopt : parse_number(level_->text().toStdString()));
  });
  level_->setMaximumWidth(level_->fontMetrics().horizontalAdvance("-0.0000000"));
  return sideBySide({described(levelSlider_, layer_, "Lower or raise the level"), described(level_, layer_, "Level"),
                     described(automatic_, layer_, "Automatic level")});
}

void LatticeEditor::restyle(const std::function<void(LayerStyle&)>& edit) { viewport_.view().editStyle(layer_, edit); }

void LatticeEditor::chooseLevel(std::optional<double> level) {
  const PictureLayer* shown = viewport_.picture().layer(layer_);
  if (!shown) return;
  restyle([&](LayerStyle& style) {
    style.keepField(shown->field.key);
    style.fixedLevel = level;
  });
}

void LatticeEditor::followPicture() {
  const PictureLayer* shown = viewport_.picture().layer(layer_);
  if (!shown || !shown->drawing) return;
  // The picture may be older than the user's choices.
  const LayerStyle style = viewport_.view().style(layer_);
  const Lattice& lattice = shown->drawing->lattice;
  const Section& section = style.section;
  const VolumeLook look = style.look.value_or(shown->drawing->look.value_or(VolumeLook::glow));
  const bool inPlane = arrows_ ? style.arrows.confined : look == VolumeLook::slice;

  showChoice(look_, static_cast<int>(look));
  showChoice(plane_, plane_->findData(arrows_ && !inPlane ? throughout : section.axis));
  plane_->setVisible(arrows_ || inPlane);
  position_->parentWidget()->setVisible(inPlane);
  placeSlider(position_, section.node_in(lattice), lattice.extent[section.axis] - 1);
  coordinate_->setText(describeSection(section, lattice, viewport_.picture().scene->length_unit));
  level_->parentWidget()->setVisible(look == VolumeLook::isosurface);
  followLevel(*shown);
}

void LatticeEditor::followLevel(const PictureLayer& shown) {
  const std::optional<double> fixed = viewport_.view().style(layer_).fixedLevel;
  const double level = fixed.value_or(shown.level());
  automatic_->setChecked(!fixed);
  if (!level_->hasFocus()) {
    level_->setText(shown.hasValues() || fixed ? QString::number(level, 'g', 3) : "");
    setRole(level_, "");
  }
  if (!levelSlider_->isSliderDown()) levels_ = {shown.summary.median, shown.summary.peak};
  const double fraction = levels_.span() > 0 ? std::clamp(levels_.fraction(level), 0.0, 1.0) : 0;
  placeSlider(levelSlider_, qRound(levelSteps * fraction), levelSteps);
}

}  // namespace fieldscope::ui
