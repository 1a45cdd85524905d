#include "ui/viewport/section_line.h"

#include <QAction>
#include <algorithm>
#include <utility>

#include "engine/io/projection.h"
#include "ui/common/widgets.h"
#include "ui/setup/sketch.h"
#include "ui/viewport/picture.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

const Parameter sectionLine{{.label = "Section"}, "section", ParameterKind::line};

bool canCut(const Scene& scene) {
  return !scene.is_rendered() && std::ranges::any_of(scene.layers, [](const Layer& layer) {
    return std::ranges::any_of(layer.fields(), [&](const Field& field) { return hasSection(layer, field); });
  });
}

}  // namespace

void drawSectionLine(Sketch& sketch, View& view) {
  sketch.begin(sectionLine, [&view](std::vector<Point> corners) {
    transform_points(view.scene()->case_crs, view.scene()->crs, corners);
    view.setSectionLine(std::move(corners));
  });
}

QAction* addSectionCommand(QWidget* bar, Sketch& sketch, View& view) {
  QAction* action = addCommand(bar, {"section", "Section", "Draw a line for a vertical section", {"Ctrl+L"}}, [&] {
    sketch.parameter() == &sectionLine ? sketch.cancel() : drawSectionLine(sketch, view);
  });
  action->setCheckable(true);
  const auto follow = [action, &sketch, &view] {
    action->setVisible(view.scene() && canCut(*view.scene()));
    action->setChecked(sketch.parameter() == &sectionLine);
  };
  QObject::connect(&sketch, &Sketch::changed, action, follow);
  QObject::connect(&view, &View::sceneChanged, action, follow);
  follow();
  return action;
}

}  // namespace fieldscope::ui
