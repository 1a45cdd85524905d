#include "ui/viewport/particle_editors.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <optional>

#include "engine/base/text.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

enum Mode { automatic, trueScale, none, typed };  // in the order of the list

Mode modeOf(std::optional<double> factor) {
  if (!factor) return automatic;
  if (*factor == 1) return trueScale;
  return *factor == 0 ? none : typed;
}

QLineEdit* numberEditor() {
  auto* editor = new QLineEdit;
  editor->setMaximumWidth(editor->fontMetrics().horizontalAdvance("0000000000"));
  return editor;
}

}  // namespace

FilterEditor::FilterEditor(View& view, const std::string& layer, const ParticleLayer::Filter& filter) {
  auto* filtered = new QCheckBox(plainTitle(toQt(filter.label)));
  filtered->setChecked(view.style(layer).filtered);
  QLineEdit* threshold = numberEditor();
  threshold->setText(QString::number(view.style(layer).threshold.value_or(filter.threshold)));
  QBoxLayout* layout = row(this, 0, 4);
  layout->addWidget(described(filtered, layer, "Show only particles that reach the threshold"), 1);
  layout->addWidget(plainLabel("≥", "muted"));
  layout->addWidget(described(threshold, layer, "Threshold"));

  connect(filtered, &QCheckBox::toggled, this, [&view, layer](bool checked) {
    view.editStyle(layer, [&](LayerStyle& style) { style.filtered = checked; });
  });
  connect(threshold, &QLineEdit::textEdited, this, [&view, layer, filtered, threshold](const QString& text) {
    const auto number = parse_number(text.toStdString());
    setRole(threshold, number ? "" : "invalid");
    if (!number) return;
    view.editStyle(layer, [&](LayerStyle& style) { style.threshold = number; });
    filtered->setChecked(true);
  });
}

DeformationEditor::DeformationEditor(Viewport& viewport)
    : viewport_(viewport), mode_(steadyComboBox()), factor_(numberEditor()) {
  mode_->addItems({"Automatic", "True scale", "None", "Factor"});
  mode_->setCurrentIndex(modeOf(viewport_.view().deformation()));
  QBoxLayout* controls = row(nullptr, 0, 4);
  controls->addWidget(described(mode_, "Deformation", "How far displacements are magnified"), 1);
  controls->addWidget(plainLabel("×", "muted"));
  controls->addWidget(described(factor_, "Deformation", "Factor"));
  QBoxLayout* layout = column(this, 0, 4);
  layout->addSpacing(6);
  layout->addWidget(plainLabel("Deformation", "heading"));
  layout->addLayout(controls);

  connect(mode_, &QComboBox::activated, this, &DeformationEditor::chooseMode);
  connect(factor_, &QLineEdit::textEdited, this, &DeformationEditor::typeFactor);
  connect(&viewport_, &Viewport::pictureChanged, this, &DeformationEditor::followPicture);
}

void DeformationEditor::chooseMode(int index) {
  std::optional<double> factor;
  if (index == trueScale) factor = 1;
  if (index == none) factor = 0;
  if (index == typed) factor = viewport_.picture().deformation;
  viewport_.view().setDeformation(factor);
  if (index != typed) {
    factor_->clearFocus();  // so that it follows the picture
    return;
  }
  factor_->setFocus();
  factor_->selectAll();
}

void DeformationEditor::typeFactor(const QString& text) {
  const auto factor = parse_number(text.toStdString());
  const bool valid = factor && *factor >= 0 && *factor <= 1e12;
  setRole(factor_, valid ? "" : "invalid");
  if (!valid) return;
  mode_->setCurrentIndex(typed);
  viewport_.view().setDeformation(factor);
}

void DeformationEditor::followPicture() {
  if (factor_->hasFocus()) return;
  factor_->setText(QString::number(viewport_.picture().deformation, 'g', 7));
  setRole(factor_, "");
}

}  // namespace fieldscope::ui
