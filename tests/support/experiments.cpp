#include "tests/support/experiments.h"

#include "engine/piv/builtin/laboratory.h"
#include "engine/solvers.h"

namespace fieldscope::test {

using namespace piv;

Analysed analyse(Device device, const SyntheticRecording& experiment, const piv::Settings& settings) {
  Log log;
  const Executor exec(device);
  const Geometry geometry(settings, experiment, experiment.true_cameras,
                          voxels_for(settings, experiment, calibrate_all(settings, experiment, log)), device);
  const Cleaner cleaner(exec, settings, experiment, [] {});
  Analyser analyser(exec, geometry.plan, geometry.projections);
  analyser.begin(cleaner.clean(upload(exec, experiment.read(0))));
  while (analyser.stage() != Analyser::Stage::done) analyser.step();
  const std::size_t peak_bytes = exec.peak_bytes();
  return {geometry.nodes(), analyser.field()->nodes.download(), accuracy_of(analyser, geometry, experiment, 0),
          peak_bytes};
}

Case piv_case(const ScratchFolder& folder, std::string_view lines) {
  write_file(folder / "case.toml", "format = 1\nsolver = \"piv\"\n" + std::string(lines));
  return load_case(folder / "case.toml");
}

Case shear_flow(const ScratchFolder& folder, int pairs) {
  const auto flow = [](Point3 p) { return Point3{0.1 + 0.02 * p.y, -0.05, 0.15}; };
  const SyntheticRecording experiment({.voxels = {180, 170, 80}, .noise = 0.01, .pairs = pairs}, flow);
  return piv_case(folder, write_laboratory(experiment, folder.path()) + "[recording]\ntime_step = 0.01\n");
}

double largest_difference(const Camera& a, const Camera& b, const Box3& box) {
  double largest = 0;
  for (int i = 0; i < 125; ++i) {
    const Point3 place = box.at(Extent3{{5, 5, 5}}.place(i).as<double>() * 0.25);
    largest = std::max(largest, length(a(place) - b(place)));
  }
  return largest;
}

}  // namespace fieldscope::test
