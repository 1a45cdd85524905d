#include "engine/fracture/results/doubts.h"

#include <ranges>

#include <fmt/format.h>

namespace fieldscope::fracture {
namespace {

/// Of a load within a horizon and a half of the point. A wheel, a pressure and a plane of symmetry are no grips.
std::optional<std::string> grip_near(Point3 point, const Settings& settings, const Setup& setup) {
  std::optional<std::string> found;
  const Particles& particles = setup.particles;
  particles.cells.for_each_near(
      particles.places, particles.to_spacings(point), 1.5 * setup.model.horizon, [&](std::int32_t i, Point3) {
        if (setup.loads.marks[i] == 0) return;
        const LoadSettings& load =
            *std::ranges::find(settings.loads, setup.loads.names[setup.loads.marks[i] - 1], &LoadSettings::name);
        const auto is_nought = [](const Series& series) { return series.size() == 1 && series.front().value == 0; };
        const bool slides = std::ranges::count_if(load.components, &Series::empty) == 2 &&
                            std::ranges::any_of(load.components, is_nought);
        if (load.type != LoadType::wheel && load.type != LoadType::pressure && !slides) found = load.name;
      });
  return found;
}

}  // namespace

std::vector<std::string> doubts_about(const Value& figures, double largest_displacement, const Settings& settings,
                                      const Setup& setup) {
  constexpr const char* cure = "Spread the load, or put a no-fail zone three horizons deep around it.";
  std::vector<std::string> doubts;
  if (const Value& error = figures["energy_error"]; error.is_number() && error.number() > 0.02)
    doubts.push_back(
        fmt::format("The energy is off balance by {:.0f}%. A shorter analysis.time_step helps.", 100 * error.number()));
  for (const std::string& name : setup.loads.tool_names) {
    if (figures["peak_forces"][name].number() == 0)
      doubts.push_back(fmt::format("The impactor {} never touched the body.", name));
  }
  if (figures["collapsed"] == Value(false) && largest_displacement > 0.1 * length(setup.particles.bounds.size())) {
    doubts.push_back(
        fmt::format("The body moves by {:.3g} m, which is too far for small displacements. Are its modulus and its "
                    "loads in Pa and N?",
                    largest_displacement));
  }

  for (const LoadSettings& load : settings.loads) {
    const auto is_too_far = [&](SeriesPoint point) {
      return std::abs(point.value) > length(setup.particles.bounds.size());
    };
    if (load.type == LoadType::displacement && std::ranges::any_of(load.components | std::views::join, is_too_far))
      doubts.push_back(fmt::format("The load {} moves further than the body is long. Is it in metres?", load.name));
  }

  const Value& origin = figures["crack_origin"];
  const double growth = figures["crack_length"].number() / setup.model.spacing - (setup.seed ? setup.seed->length : 0);
  const std::optional grip =
      setup.seed || !origin.is_list()
          ? std::nullopt
          : grip_near({origin.list()[0].number(), origin.list()[1].number(), origin.list()[2].number()}, settings,
                      setup);
  if (grip) {
    doubts.push_back(fmt::format("The crack began at the load {}, where stresses are too high. {}", *grip, cure));
  } else if (figures["collapsed"] == Value(true) && growth < setup.model.horizon) {
    doubts.push_back(
        fmt::format("No tracked crack has grown, so the body may only have given way under a load. {}", cure));
  }
  return doubts;
}

}  // namespace fieldscope::fracture
