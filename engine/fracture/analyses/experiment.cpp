#include "engine/fracture/analyses/experiment.h"

namespace fieldscope::fracture {
namespace {

const Model& bonded(Setup& setup, const Settings& settings, Log& log) {
  setup.bond(settings, log);
  return setup.model;
}

std::unique_ptr<Analysis> analysis_of(Body& body, DeviceLoads& loads, const Settings& settings, Log& log) {
  if (settings.analysis.type == AnalysisType::transient) return transient_analysis(body, loads, settings, log);
  if (settings.analysis.type == AnalysisType::fatigue) return fatigue_analysis(body, loads, settings);
  return quasi_static_analysis(body, loads, settings);
}

}  // namespace

Experiment::Experiment(const Executor& exec, const Settings& settings, Setup& setup, Log& log)
    : body(exec, bonded(setup, settings, log)),
      loads(body),
      observer(body),
      crack(body, setup, settings.body.space),
      analysis(analysis_of(body, loads, settings, log)) {
  exec.synchronize();
  Bonds& bonds = setup.model.bonds;
  bonds = {.stencil = bonds.stencil, .mapping = bonds.mapping, .stride = bonds.stride, .count = bonds.count};
}

}  // namespace fieldscope::fracture
