#include "engine/hydro/setup/declarations.h"

namespace fieldscope::hydro {
namespace {

void declare_gauge(Binder& bind, GaugeSettings& gauge) {
  bind.add("name", gauge.name, {.label = "Name", .help = "Names its column in gauges.csv.", .required = true});
  bind.add("position", gauge.position,
           {.label = "Position", .help = "x and y, in the terrain's coordinates.", .required = true});
}

void declare_output(Binder& bind, OutputSettings& output) {
  bind.add("interval", output.interval,
           {.label = "Frames every",
            .unit = "s",
            .help = "Simulated time between saved frames.",
            .above = 0,
            .unset = "20 to 50 frames",
            .free_on_resume = true});
  bind.add(
      "gauge_interval", output.gauge_interval,
      {.label = "Gauges every",
       .unit = "s",
       .help =
           "Simulated time between the rows of gauges.csv and sections.csv. Under a tide the default is 600 s at most.",
       .above = 0,
       .unset = "500 to 1250 rows",
       .free_on_resume = true});
  bind.add("pixel_size", output.pixel_size,
           {.label = "Map pixel",
            .unit = "m",
            .help = "The size of a pixel of the GeoTIFF maps.",
            .above = 0,
            .unset = "like the terrain",
            .advanced = true,
            .free_on_resume = true});
  bind.add("wet_depth", output.thresholds.wet_depth,
           {.label = "Wet from",
            .unit = "m",
            .help = "Shallower water counts as dry in pictures, maps and gauge peaks.",
            .above = 0,
            .advanced = true});
  bind.add("arrival_rise", output.thresholds.arrival_rise,
           {.label = "Arrival at a rise of",
            .unit = "m",
            .help = "The water has arrived when it first stands this much higher than at the start.",
            .above = 0,
            .advanced = true});
}

void declare_section(Binder& bind, SectionSettings& section) {
  bind.add("name", section.name, {.label = "Name", .help = "Names its column in sections.csv.", .required = true});
  bind.add("line", section.line,
           {.label = "Line",
            .help = "From the left bank to the right, looking in the direction that counts as positive.",
            .extensions = {"csv", "txt"},
            .required = true});
}

}  // namespace

void declare_results(Binder& bind, Settings& settings) {
  bind.list("gauges", settings.gauges,
            {.label = "Gauges", .help = "Places where the water is recorded.", .item = "gauge"}, declare_gauge);
  bind.list("sections", settings.sections,
            {.label = "Sections", .help = "Lines through which the discharge is recorded.", .item = "section"},
            declare_section);
  bind.group("output", {.label = "Output"}, [&](Binder& group) { declare_output(group, settings.output); });
}

}  // namespace fieldscope::hydro
