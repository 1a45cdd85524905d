#include "ui/viewport/difference_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <ranges>
#include <utility>

#include "engine/run/difference.h"
#include "ui/common/widgets.h"
#include "ui/viewport/colouring_editor.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

DifferencePanel::DifferencePanel(Viewport& viewport) : viewport_(viewport), editors_(new QWidget) {
  setObjectName("difference");
  QBoxLayout* layout = column(this, 12, 8);
  layout->addWidget(plainLabel("Difference", "heading"));
  layout->addWidget(editors_);
  connect(&viewport_, &Viewport::pictureChanged, this, &DifferencePanel::followPicture);
  hide();
}

void DifferencePanel::followPicture() {
  auto layers = viewport_.picture().layers |
                std::views::filter([](const PictureLayer& layer) { return is_difference(layer.field); });
  const auto fields = layers | std::views::transform(&PictureLayer::field) | std::ranges::to<std::vector>();
  if (std::exchange(listed_, fields) == fields) return;
  auto* editors = new QWidget;
  QBoxLayout* list = column(editors, 0, 10);
  for (const PictureLayer& layer : layers)
    list->insertWidget(0, new ColouringEditor(viewport_, layer.name, {&layer.field, 1}));
  delete layout()->replaceWidget(editors_, editors);
  delete std::exchange(editors_, editors);
  setHidden(fields.empty());
}

}  // namespace fieldscope::ui
