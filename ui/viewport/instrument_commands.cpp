#include "ui/viewport/instrument_commands.h"

#include <QAction>
#include <algorithm>
#include <array>
#include <utility>

#include "engine/io/projection.h"
#include "ui/common/widgets.h"
#include "ui/setup/sketch.h"
#include "ui/viewport/picture.h"

namespace fieldscope::ui {
namespace {

const std::array<Parameter, 3> drawn{{{{.label = "Probe"}, "probe", ParameterKind::point},
                                      {{.label = "Profile"}, "profile", ParameterKind::line},
                                      {{.label = "Section"}, "section", ParameterKind::line}}};

const Parameter& drawnFor(Instrument instrument) { return drawn[std::to_underlying(instrument)]; }

bool canCut(const Scene& scene) {
  return !scene.is_rendered() && std::ranges::any_of(scene.layers, [](const Layer& layer) {
    return std::ranges::any_of(layer.fields(), [&](const Field& field) { return hasSection(layer, field); });
  });
}

QAction* addPlacing(QWidget* bar, const Command& command, Instrument instrument, Sketch& sketch, View& view) {
  const auto isActive = [&sketch, instrument] { return sketch.parameter() == &drawnFor(instrument); };
  QAction* action = addCommand(
      bar, command, [=, &sketch, &view] { isActive() ? sketch.cancel() : placeInstrument(instrument, sketch, view); });
  action->setCheckable(true);
  const auto follow = [=, &view] {
    action->setVisible(view.scene() && (instrument != Instrument::section || canCut(*view.scene())));
    action->setChecked(isActive());
  };
  QObject::connect(&sketch, &Sketch::changed, action, follow);
  QObject::connect(&view, &View::sceneChanged, action, follow);
  follow();
  return action;
}

QAction* addHistogram(QWidget* bar, View& view) {
  QAction* action = addCommand(bar, {"histogram", "Histogram", "Count the shown field's values"},
                               [&view] { view.setHistogram(!view.histogram()); });
  action->setCheckable(true);
  const auto follow = [action, &view] {
    action->setVisible(view.scene() != nullptr);
    action->setChecked(view.histogram());
  };
  QObject::connect(&view, &View::changed, action, follow);
  follow();
  return action;
}

}  // namespace

void placeInstrument(Instrument instrument, Sketch& sketch, View& view) {
  sketch.begin(drawnFor(instrument), [&view, instrument](std::vector<Point> places) {
    transform_points(view.scene()->case_crs, view.scene()->crs, places);
    switch (instrument) {
      case Instrument::section: view.setSectionLine(std::move(places)); break;
      case Instrument::profile: view.setProfileLine(std::move(places)); break;
      case Instrument::pin: places.insert_range(places.begin(), view.pins()); view.setPins(std::move(places));
    }
  });
}

QList<QAction*> addInstrumentCommands(QWidget* bar, Sketch& sketch, View& view) {
  return {addPlacing(bar, {"probe", "Probe", "Pin a place, to plot the shown field there over time"}, Instrument::pin,
                     sketch, view),
          addPlacing(bar, {"profile", "Profile", "Draw a line, to plot the shown field along it"}, Instrument::profile,
                     sketch, view),
          addPlacing(bar, {"section", "Section", "Draw a line for a vertical section", {"Ctrl+L"}}, Instrument::section,
                     sketch, view),
          addHistogram(bar, view)};
}

}  // namespace fieldscope::ui
