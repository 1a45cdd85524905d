#include "engine/hydro/setup/layer_layout.h"

#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"

namespace fieldscope::hydro {
namespace {

/// Beyond these, the equation of state does not hold.
void check_range(const Series& series, Tracer::Role role, const std::string& key) {
  if (role == Tracer::Role::passive) return;
  const bool salt = role == Tracer::Role::salinity;
  const double lowest = salt ? 0 : -3;
  const double highest = salt ? 70 : 50;
  for (const SeriesPoint point : series) {
    if (point.value < lowest || point.value > highest)
      throw InputError(
          fmt::format("{:.6g} is not between {} and {} {}", point.value, lowest, highest, salt ? "PSU" : "°C"), key);
  }
}

void check_profile(const Series& profile, Tracer::Role role, const std::string& key) {
  check_range(profile, role, key);
  if (!profile.empty() && profile.front().time < 0)
    throw InputError("a profile's depths count down from the surface, and are not negative", key);
}

std::string key_of(const TracerSettings& settings, Tracer::Role role) {
  if (role != Tracer::Role::passive) return lower_case(settings.name);
  std::string key = "tracer_" + settings.name;
  std::ranges::replace_if(key, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; }, '_');
  return key;
}

std::vector<Series> inflows_of(const TracerSettings& settings, Tracer::Role role, const std::string& key,
                               const Model& model) {
  std::vector<Series> inflows(model.boundaries.size());
  std::vector<std::string> names;
  for (const Boundary& boundary : model.boundaries) {
    if (boundary.type == BoundaryType::discharge && role != Tracer::Role::temperature) inflows[names.size()] = {{0, 0}};
    names.push_back(boundary.name);
  }
  for (std::size_t index = 0; index < settings.inflows.size(); ++index) {
    const auto& [boundary, value] = settings.inflows[index];
    const std::string record = record_path(key + ".inflows", index);
    if (std::ranges::count(names, boundary) == 0) {
      throw InputError(fmt::format("there is no open boundary named '{}'{}", boundary,
                                   names.empty() ? "" : "; there are " + joined(names)),
                       record + ".boundary");
    }
    if (std::ranges::count(settings.inflows, boundary, &TracerInflow::boundary) > 1)
      throw InputError(fmt::format("'{}' has more than one inflow", boundary), record + ".boundary");
    check_range(value, role, record + ".value");
    for (std::size_t other = 0; other < names.size(); ++other) {
      if (names[other] == boundary) inflows[other] = value;
    }
  }
  return inflows;
}

}  // namespace

void lay_layers(const LayerSettings& settings, Setup& setup) {
  if (!settings.count) {
    if (settings.salinity.is_given() || settings.temperature.is_given() || !settings.tracers.empty() ||
        !settings.thicknesses.empty())
      throw InputError("salinity, temperature, tracers and thicknesses need layers; 1 keeps the flow depth-averaged",
                       "layers.count");
    return;
  }
  std::vector shares = settings.thicknesses.empty() ? std::vector(*settings.count, 1.0) : settings.thicknesses;
  if (std::ssize(shares) != *settings.count)
    throw InputError(fmt::format("there are {} values for {} layers", shares.size(), *settings.count),
                     "layers.thicknesses");
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (!(std::ranges::min(shares) > 1e-4 * std::abs(total)))
    throw InputError("each must be more than a ten-thousandth of their sum", "layers.thicknesses");
  for (double& share : shares) share /= total;
  if (settings.temperature.is_given() && !settings.salinity.is_given())
    throw InputError("how water expands depends on its salinity; give 0 for fresh water", "salinity.initial");
  setup.model.layering = settings.layering;
  setup.model.layering.shares = std::move(shares);
  setup.notes.push_back({Severity::note, fmt::format("The layers make {} prisms.",
                                                     format_count(*settings.count * setup.model.bed.size()))});
}

void add_tracer(const TracerSettings& settings, Tracer::Role role, const std::string& key, Model& model) {
  if (role != Tracer::Role::passive && settings.initial.empty())
    throw InputError("a value is needed", key + ".initial");
  check_profile(settings.initial, role, key + ".initial");
  Tracer tracer{key_of(settings, role),
                settings.name,
                settings.unit,
                role,
                {settings.initial.empty() ? Series{{0, 0}} : settings.initial},
                std::vector<std::int32_t>(model.bed.size()),
                inflows_of(settings, role, key, model)};
  if (std::ranges::count(model.layering.tracers, tracer.key, &Tracer::key) > 0)
    throw InputError("differs from an earlier name only in its punctuation", key + ".name");
  for (std::size_t index = 0; index < settings.zones.size(); ++index)
    check_profile(tracer.profiles.emplace_back(settings.zones[index].value), role,
                  record_path(key + ".zones", index) + ".value");
  model.layering.tracers.push_back(std::move(tracer));
}

}  // namespace fieldscope::hydro
