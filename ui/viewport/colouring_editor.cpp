#include "ui/viewport/colouring_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <utility>

#include "engine/base/text.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

void showNumber(QLineEdit* editor, double number) {
  const QString text = QString::number(number);
  if (editor->text() != text && !editor->hasFocus()) editor->setText(text);
}

}  // namespace

ColouringEditor::ColouringEditor(Viewport& viewport, std::string layer, std::span<const Field> fields)
    : viewport_(viewport),
      layer_(std::move(layer)),
      field_(steadyComboBox()),
      colourMap_(steadyComboBox()),
      scale_(steadyComboBox()),
      trimmed_(new QCheckBox("Trim")),
      automatic_(new QCheckBox("Auto")),
      min_(new QLineEdit),
      max_(new QLineEdit) {
  for (const Field& field : fields) field_->addItem(toQt(field.label), toQt(field.key));
  field_->setEnabled(fields.size() > 1);
  colourMap_->setIconSize({56, 12});
  for (const ColourMap& map : colourMaps()) {
    colourMap_->addItem(QPixmap::fromImage(map.strip().scaled(2 * colourMap_->iconSize())), map.name);
  }
  automatic_->setChecked(!viewport_.view().style(layer_).fixedRange);

  QBoxLayout* range = row(nullptr, 0, 4);
  range->addWidget(described(min_, layer_, "Lowest value"));
  range->addWidget(described(max_, layer_, "Highest value"));
  range->addWidget(described(automatic_, layer_, "Automatic range"));
  QBoxLayout* layout = column(this, 0, 4);
  layout->addWidget(described(field_, layer_, "Field"));
  layout->addWidget(described(colourMap_, layer_, "Colour map"));
  layout->addLayout(range);
  scale_->addItems({"Linear", "Logarithmic", "Symmetric"});  // in the order of Scale
  QBoxLayout* spread = row(nullptr, 0, 4);
  spread->addWidget(described(scale_, layer_, "Scale"), 1);
  spread->addWidget(described(trimmed_, layer_, "Hide values beyond the range"));
  layout->addLayout(spread);

  connect(field_, &QComboBox::activated, this, &ColouringEditor::chooseField);
  connect(colourMap_, &QComboBox::activated, this, &ColouringEditor::chooseColourMap);
  connect(automatic_, &QCheckBox::clicked, this, &ColouringEditor::chooseRange);
  connect(scale_, &QComboBox::activated, this, &ColouringEditor::chooseScale);
  connect(trimmed_, &QCheckBox::clicked, this,
          [this](bool on) { restyleShownField([&](LayerStyle& style) { style.values.trimmed = on; }); });
  for (const QLineEdit* end : {min_, max_}) {
    QLineEdit* other = end == min_ ? max_ : min_;
    connect(end, &QLineEdit::textEdited, this, [this, other](const QString& text) {
      const auto number = parse_number(text.toStdString());
      if (number && static_cast<Scale>(scale_->currentIndex()) == Scale::symmetric) showNumber(other, -*number);
      automatic_->setChecked(false);
      chooseRange();
    });
  }
  connect(&viewport_, &Viewport::pictureChanged, this, &ColouringEditor::followPicture);
  followPicture();
}

// The colours and the range that were chosen for one field seldom suit another.
void ColouringEditor::chooseField() {
  restyleShownField([](LayerStyle& style) { style.colourMap = nullptr; });
  automatic_->setChecked(true);
  chooseRange();
}

void ColouringEditor::chooseColourMap(int index) {
  restyleShownField([&](LayerStyle& style) { style.colourMap = &colourMaps()[index]; });
}

void ColouringEditor::chooseScale(int index) {
  restyleShownField([&](LayerStyle& style) {
    style.values.scale = static_cast<Scale>(index);
    style.values.contourStep.reset();
  });
  automatic_->setChecked(true);
  chooseRange();
}

void ColouringEditor::chooseRange() {
  const auto min = parse_number(min_->text().toStdString());
  const auto max = parse_number(max_->text().toStdString());
  std::optional<Interval> fixed;
  const bool positive = static_cast<Scale>(scale_->currentIndex()) == Scale::logarithmic;
  if (!automatic_->isChecked() && min && max && *min < *max && (!positive || *min > 0)) fixed = Interval{*min, *max};
  const bool valid = automatic_->isChecked() || fixed;
  for (QLineEdit* end : {min_, max_}) setRole(end, valid ? "" : "invalid");
  if (valid) restyleShownField([&](LayerStyle& style) { style.fixedRange = fixed; });
}

void ColouringEditor::restyleShownField(const std::function<void(LayerStyle&)>& edit) {
  const std::string key = field_->currentData().toString().toStdString();
  viewport_.view().editStyle(layer_, [&](LayerStyle& style) {
    style.keepField(key);
    edit(style);
  });
}

void ColouringEditor::followPicture() {
  const PictureLayer* shown = viewport_.picture().layer(layer_);
  if (!shown) return;
  // The picture may be older than the user's choice.
  const int chosen = field_->findData(toQt(viewport_.view().style(layer_).field));
  showChoice(field_, chosen >= 0 ? chosen : field_->findData(toQt(shown->field.key)));
  const bool plain = shown->has(VolumeLook::isosurface);
  colourMap_->setHidden(plain || hasFixedColours(shown->field.palette));
  for (QWidget* part : QWidgetList{min_, max_, automatic_, scale_})
    part->setHidden(plain || !is_linear(shown->field.palette));
  trimmed_->setVisible(!scale_->isHidden() && !viewport_.picture().rendering);
  const ValueStyle values = viewport_.view().style(layer_).values;
  showChoice(scale_, std::to_underlying(values.scale));
  trimmed_->setChecked(values.trimmed);
  colourMap_->setCurrentText(shown->colourMap->name);
  if (!automatic_->isChecked() && min_->text().size() + max_->text().size() > 0) return;
  showNumber(min_, shown->range().min);
  showNumber(max_, shown->range().max);
}

}  // namespace fieldscope::ui
