#include <algorithm>

#include "engine/fracture/parameters/declarations.h"
#include "engine/run/run_settings.h"

namespace fieldscope::fracture {
namespace {

void declare_transient(Binder& bind, AnalysisSettings& analysis) {
  const Condition when{"type", {"transient"}};
  bind.add("end", analysis.end,
           {.label = "End time",
            .unit = "s",
            .help = "How long to simulate.",
            .above = 0,
            .when = when,
            .required = true,
            .free_on_resume = true});
  bind.add("time_step", analysis.time_step,
           {.label = "Time step",
            .unit = "s",
            .help = "One that is longer than the stable step is shortened to it.",
            .above = 0,
            .unset = "the stable step, or 0.7 of it for an impact",
            .when = when,
            .advanced = true});
  bind.choice(
      "precision", analysis.single, {{false, "double", "Double"}, {true, "single", "Single"}},
      {.label = "Precision", .help = "Single is about twice as fast on a GPU.", .when = when, .advanced = true});
  bind.add("contact", analysis.contact,
           {.label = "Contact",
            .help = "Whether crack faces, fragments and separate bodies push each other away.",
            .when = when,
            .advanced = true});
}

void declare_steps(Binder& bind, AnalysisSettings& analysis) {
  const Condition when{"type", {"quasi_static"}};
  bind.add("steps", analysis.steps,
           {.label = "Load steps",
            .help = "Constant loads rise from zero in this many equal steps.",
            .at_least = 1,
            .at_most = 1e6,
            .when = when});
  bind.add("duration", analysis.duration,
           {.label = "Duration",
            .unit = "s",
            .help = "The time that the steps span in tables of loads.",
            .above = 0,
            .unset = "the longest table, or 1",
            .when = when,
            .advanced = true});
}

void declare_cycles(Binder& bind, AnalysisSettings& analysis) {
  const Condition when{"type", {"fatigue"}};
  bind.add("cycles", analysis.cycles,
           {.label = "Cycles",
            .help = "The run ends here at the latest.",
            .above = 0,
            .when = when,
            .free_on_resume = true});
  bind.add("ratio", analysis.ratio,
           {.label = "Load ratio",
            .help = "R: loads swing between their values and this share of them.",
            .at_least = -10,
            .at_most = 0.99,
            .when = when});
  bind.add("jump", analysis.jump,
           {.label = "Cycle jump",
            .help = "The share of its life that the busiest bond uses up between two solutions.",
            .at_least = 0.01,
            .at_most = 1,
            .when = when,
            .advanced = true});
}

void declare_analysis(Binder& bind, AnalysisSettings& analysis) {
  bind.choice("type", analysis.type,
              {{AnalysisType::transient, "transient", "Transient"},
               {AnalysisType::quasi_static, "quasi_static", "Quasi-static"},
               {AnalysisType::fatigue, "fatigue", "Fatigue"}},
              {.label = "Type", .help = "Waves and impact, slow loading, or many cycles."});
  declare_transient(bind, analysis);
  declare_steps(bind, analysis);
  declare_cycles(bind, analysis);
  bind.add("stop_length", analysis.stop_length,
           {.label = "Last crack length",
            .unit = "m",
            .help = "The run ends when the tracked crack is this long.",
            .above = 0,
            .unset = "none",
            .free_on_resume = true});
  bind.add("tolerance", analysis.tolerance,
           {.label = "Tolerance",
            .help = "Of each equilibrium, relative and in the energy norm.",
            .at_least = 1e-12,
            .at_most = 0.01,
            .when = {"type", {"quasi_static", "fatigue"}},
            .advanced = true});
  bind.choice("mapping", analysis.mapping,
              {{Mapping::automatic, "auto", "The faster"},
               {Mapping::particle, "particle", "A thread a particle"},
               {Mapping::bond, "bond", "A thread a bond"}},
              {.label = "CUDA threads", .help = "A thread for each bond is faster on small bodies.", .advanced = true});
}

void declare_output(Binder& bind, OutputSettings& output) {
  bind.add("frames", output.frames,
           {.label = "Frames",
            .help = "How many are saved after the first.",
            .at_least = 1,
            .at_most = 10'000,
            .free_on_resume = true});
  bind.add("rows", output.rows,
           {.label = "Rows of history",
            .help = "In a transient analysis. The others write one for each load step or cycle jump.",
            .at_least = 1,
            .at_most = 1e7,
            .unset = "one in 20 steps, up to 500",
            .free_on_resume = true});
  bind.add("vtk", output.vtk, {.label = "VTK series", .help = "Whether frames are also written for ParaView."});
}

void declare(Binder& bind, Settings& settings) {
  declare_geometry(bind, settings);
  declare_materials(bind, settings);
  declare_loads(bind, settings);
  bind.group("analysis", {.label = "Analysis"}, [&](Binder& group) { declare_analysis(group, settings.analysis); });
  bind.group("output", {.label = "Output"}, [&](Binder& group) { declare_output(group, settings.output); });
}

}  // namespace

double Settings::duration() const {
  double longest = 0;
  const auto include = [&](const Series& series) {
    if (series.size() > 1) longest = std::max(longest, series.back().time);
  };
  for (const LoadSettings& load : loads) {
    std::ranges::for_each(load.components, include);
    include(load.pressure);
  }
  return analysis.duration.value_or(longest > 0 ? longest : 1);
}

const Schema& schema() {
  static const Schema described = solver_schema("fracture", declare);
  return described;
}

Settings read_settings(const Case& the_case) { return read_declared(the_case, declare); }

}  // namespace fieldscope::fracture
