// A crack is grown along a strip whose long edges are clamped and pulled apart. Its energy release rate is the energy
// of the strip ahead of it, whatever its length, so it grows at one known ΔK.

#include "engine/base/errors.h"
#include "engine/fracture/analyses/experiment.h"

namespace fieldscope::fracture {
namespace {

constexpr double strain = 1e-3;
constexpr double trial_reference = 1e-2;

/// In spacings, for a horizon of three.
constexpr double strip_length = 80;
constexpr double strip_height = 30;
constexpr double strip_thickness = 8;
constexpr double notch = 22;
constexpr double run_in = 6;
constexpr double run = 14;

Settings strip_of(const Settings& settings, const MaterialSettings& given, const Material& material, double spacing) {
  const auto scaled = [&](double spacings) { return 2 * std::round(spacings * settings.body.horizon / 6) * spacing; };
  const double height = scaled(strip_height);
  Settings strip{.body = {.space = settings.body.space, .spacing = spacing, .horizon = settings.body.horizon},
                 .analysis = {.type = AnalysisType::fatigue, .cycles = 1e30, .jump = settings.analysis.jump}};
  strip.solids = {{.min = {0, 0, 0}, .max = {scaled(strip_length), height, scaled(strip_thickness)}}};
  strip.cracks = {{.line = {{{0, height / 2}, {scaled(notch), height / 2}}}}};
  strip.materials = {{.theory = given.theory,
                      .young_modulus = material.young,
                      .poisson_ratio = material.poisson,
                      .fatigue = {.paris_coefficient = 1, .paris_exponent = 1}}};
  const Series zero{{0, 0}};
  const auto hold = [&](Form face, std::array<Series, 3> components) {
    strip.loads.push_back(
        {.name = std::to_string(strip.loads.size()), .region = {face}, .components = std::move(components)});
  };
  hold(Form::y_min, {zero, zero});
  hold(Form::y_max, {zero, Series{{0, strain * (height - spacing)}}});
  hold(Form::x_max, {zero});
  if (settings.body.space != Space::solid) return strip;
  for (const Form face : {Form::z_min, Form::z_max}) hold(face, {Series{}, Series{}, zero});
  return strip;
}

/// In metres a cycle.
double growth_rate(Experiment& experiment, double unit, const std::function<void()>& check_in) {
  const auto grow_to = [&](double length) {
    while (experiment.crack.length() < length) {
      check_in();
      const Stride stride = experiment.analysis->advance(0.1);
      if (stride.done) throw RunError("the Paris law could not be calibrated");
      if (stride.new_state) experiment.crack.follow();
    }
    return Point{experiment.analysis->position(), experiment.crack.length()};
  };
  const Point first = grow_to(experiment.crack.length() + run_in * unit);
  const Point way = grow_to(first.y + run * unit) - first;
  return way.y / way.x;
}

}  // namespace

void calibrate_propagation(Setup& setup, const Settings& settings, const Executor& exec,
                           const std::function<void()>& check_in) {
  const double spacing = setup.model.spacing;
  for (int index = 0; index < std::ssize(settings.materials); ++index) {
    const Material& material = setup.materials.list[index];
    if (!material.paris) continue;
    const auto [coefficient, exponent] = *material.paris;
    const Settings strip = strip_of(settings, settings.materials[index], material, spacing);
    Setup specimen(strip, make_particles(strip));
    specimen.model.kinds.front().propagation = {trial_reference, exponent};
    Log unread;
    Experiment experiment(exec, strip, specimen, unread);
    const double rate = growth_rate(experiment, spacing * settings.body.horizon / 3, check_in);

    const double release = (material.lame / 2 + material.shear) * strain * strain * specimen.particles.bounds.size().y;
    const double intensity = std::sqrt(release * material.crack_modulus(settings.body.space)) / 1e6;
    const double reference = trial_reference * std::pow(rate / coefficient, 1 / exponent) / intensity;
    for (Kind& kind : setup.model.kinds) {
      if (kind.material == index) kind.propagation = {reference, exponent};
    }
  }
}

}  // namespace fieldscope::fracture
