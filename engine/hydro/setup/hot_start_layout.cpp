#include "engine/hydro/setup/hot_start_layout.h"

#include <utility>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/hydro/method/hot_start.h"

namespace fieldscope::hydro {

void lay_hot_start(const Settings& settings, Setup& setup) {
  Model& model = setup.model;
  Archive checkpoint = Archive::read(settings.hot_start);
  const Value date = checkpoint.attributes["start"];
  const HotStart& hot = model.hot_start.emplace(hot_start_from(std::move(checkpoint), model));
  const double time = hot.clock.time;
  if (!date.is_null() && !(settings.start && date.text() == format_date(*settings.start)))
    throw InputError(
        fmt::format("must stay {}, since the hot start's time of {:.10g} s counts from then", date.text(), time),
        "time.start");
  if (time >= settings.end_time)
    throw InputError(fmt::format("must be later than the hot start, at {:.10g} s", time), "time.end");

  const auto note = [&](std::string text) { setup.notes.push_back({Severity::note, std::move(text)}); };
  note(fmt::format("The run goes on from a hot start at {:.10g} s.", time));
  if (!setup.tides.empty() && hot.tide_from == time) note("The tide is new, so its ramp begins then.");
  if (!model.weather.times.empty() && hot.weather_from == time) note("The weather is new, so its ramp begins then.");
  std::vector<std::string> kept;
  for (const Tracer& tracer : model.layering.tracers) {
    if (hot.layers && hot.layers->has("layers/" + tracer.key)) kept.push_back(tracer.name);
  }
  if (!kept.empty())
    note(fmt::format("The hot start replaces the initial values and zones of {}. Rename a tracer to start it anew.",
                     joined(kept)));
}

}  // namespace fieldscope::hydro
