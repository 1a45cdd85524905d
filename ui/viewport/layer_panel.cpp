#include "ui/viewport/layer_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/body_editor.h"
#include "ui/viewport/clip_editor.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/colouring_editor.h"
#include "ui/viewport/lattice_editor.h"
#include "ui/viewport/lines_editor.h"
#include "ui/viewport/particle_editors.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {
namespace {

QStringList outlineOf(const Scene& scene) {
  QStringList names{scene.depth ? "deep" : "flat"};
  for (const Layer& layer : scene.layers) {
    names << toQt(layer.name) + (layer.hidden ? " (hidden)" : "") << QString::number(layer.content.index());
    for (const Field& field : layer.fields()) names.append(toQt(field.key));
    if (const ParticleLayer* particles = layer.particles()) {
      names << toQt(particles->filter.label) << QString::number(particles->filter.threshold)
            << QString::number(particles->displacements.size());
    }
  }
  return names;
}

QWidget* layerEntry(Viewport& viewport, const Layer& layer) {
  auto* entry = new QWidget;
  auto* visible = new QCheckBox(plainTitle(toQt(layer.name)));
  visible->setObjectName("show " + toQt(layer.name));
  visible->setChecked(viewport.view().shows(layer));
  QObject::connect(visible, &QCheckBox::toggled, entry, [&viewport, name = layer.name](bool checked) {
    viewport.view().editStyle(name, [&](LayerStyle& style) { style.visible = checked; });
  });
  QBoxLayout* heading = row(nullptr, 0, 0);
  heading->addWidget(visible, 1);
  QBoxLayout* layout = column(entry, 0, 4);
  layout->addLayout(heading);

  const std::span fields = layer.fields();
  const bool hasChoices =
      fields.size() > 1 || (fields.size() == 1 && (layer.lattice() || !hasFixedColours(fields.front().palette)));
  const bool hasFilter = layer.particles() && !layer.particles()->filter.label.empty();
  if (!hasChoices && !hasFilter) return entry;

  auto* controls = new QWidget;
  QBoxLayout* editors = column(controls, 0, 4);
  if (hasChoices) editors->addWidget(new ColouringEditor(viewport, layer.name, fields));
  const auto* mesh = std::get_if<MeshLayer>(&layer.content);
  if (mesh && (!mesh->strata.shares.empty() || !mesh->currents.empty()))
    editors->addWidget(new BodyEditor(viewport, layer.name, *mesh));
  if (hasFilter) editors->addWidget(new FilterEditor(viewport.view(), layer.name, layer.particles()->filter));
  QToolButton* unfold = iconButton("sliders", "Field, colours and range");
  unfold->setCheckable(true);
  const bool opensWhenShown = layer.lattice() || (!layer.is_backdrop() && !layer.dots());
  unfold->setChecked(opensWhenShown && visible->isChecked());
  if (opensWhenShown) QObject::connect(visible, &QCheckBox::toggled, unfold, &QToolButton::setChecked);
  heading->addWidget(unfold);
  layout->addWidget(controls);
  controls->setVisible(unfold->isChecked());
  QObject::connect(unfold, &QToolButton::toggled, controls, &QWidget::setVisible);
  if (layer.lattice()) editors->addWidget(new LatticeEditor(viewport, layer));
  editors->addWidget(new LinesEditor(viewport, layer.name));
  return entry;
}

}  // namespace

LayerPanel::LayerPanel(Viewport& viewport) : viewport_(viewport), list_(paragraph("Nothing to show yet.", "muted")) {
  QBoxLayout* layout = column(this, 12, 8);
  layout->addWidget(plainLabel("Layers", "heading"));
  layout->addWidget(list_);
  layout->addStretch();
  connect(&viewport_.view(), &View::sceneChanged, this, &LayerPanel::rebuild);
}

void LayerPanel::rebuild() {
  const Scene& scene = *viewport_.view().scene();
  if (outlineOf(scene) == listed_) return;
  listed_ = outlineOf(scene);
  auto* list = new QWidget;
  QBoxLayout* entries = column(list, 0, 6);
  for (const Layer& layer : scene.layers) entries->insertWidget(0, layerEntry(viewport_, layer));
  if (scene.has_displacements()) entries->addWidget(new DeformationEditor(viewport_));
  if (scene.is_rendered()) entries->addWidget(new ClipEditor(viewport_.view()));
  delete layout()->replaceWidget(list_, list);
  delete std::exchange(list_, list);
}

}  // namespace fieldscope::ui
