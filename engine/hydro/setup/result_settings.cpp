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

void declare_observation(Binder& bind, ObservationSettings& observation) {
  bind.add("gauge", observation.gauge,
           {.label = "Gauge", .help = "The name of the gauge to compare.", .required = true});
  bind.add("file", observation.file,
           {.label = "File",
            .help = "A series of levels, or tidal constants as a table or a station's JSON.",
            .extensions = {"csv", "txt", "json"},
            .required = true});
  bind.add(
      "offset", observation.offset,
      {.label = "Offset", .unit = "m", .help = "Added to the observed levels, to bring them to the terrain's datum."});
}

void declare_harmonics(Binder& bind, HarmonicSettings& harmonics) {
  bind.add("enabled", harmonics.enabled,
           {.label = "Enabled", .help = "It takes place if there is a tide, or constituents are named."});
  bind.add("constituents", harmonics.constituents,
           {.label = "Constituents",
            .help = "As one text, the most important first: M2 S2 M4.",
            .unset = "those forced, and overtides"});
  bind.add("start", harmonics.start,
           {.label = "From",
            .unit = "s",
            .help = "When the analysis begins, and the scores against observations too.",
            .at_least = 0,
            .unset = "a cycle after the ramp"});
  bind.add("end", harmonics.end,
           {.label = "To", .unit = "s", .help = "When the analysis ends.", .above = 0, .unset = "the end"});
}

}  // namespace

void declare_results(Binder& bind, Settings& settings) {
  bind.list("gauges", settings.gauges,
            {.label = "Gauges", .help = "Places where the water is recorded.", .item = "gauge"}, declare_gauge);
  bind.list("observations", settings.observations,
            {.label = "Observations",
             .help = "Measured levels, against which gauges are plotted and scored.",
             .item = "observation"},
            declare_observation);
  bind.list("sections", settings.sections,
            {.label = "Sections", .help = "Lines through which the discharge is recorded.", .item = "section"},
            declare_section);
  bind.group("harmonics", {.label = "Harmonic analysis", .advanced = true},
             [&](Binder& group) { declare_harmonics(group, settings.harmonics); });
  bind.group("output", {.label = "Output"}, [&](Binder& group) { declare_output(group, settings.output); });
}

}  // namespace fieldscope::hydro
