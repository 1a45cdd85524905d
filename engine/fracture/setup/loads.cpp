#include "engine/fracture/setup/loads.h"

#include <map>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/case/path.h"
#include "engine/fracture/setup/selection.h"

namespace fieldscope::fracture {
namespace {

/// A load's weight on one particle, which turns its SI value into the kernels' units.
struct Share {
  std::int32_t particle;
  Attachment attachment;
};

void check(const LoadSettings& given, const Settings& settings, const std::string& key) {
  using enum LoadType;
  const AnalysisType analysis = settings.analysis.type;
  if ((given.type == velocity || given.type == initial_velocity) && analysis != AnalysisType::transient)
    throw InputError("a velocity needs a transient analysis; give a displacement", key + ".type");
  if (given.type == wheel && analysis == AnalysisType::transient)
    throw InputError("a wheel needs a quasi-static or fatigue analysis", key + ".type");
  if (given.type != wheel && given.type != pressure && std::ranges::all_of(given.components, &Series::empty))
    throw InputError("give its value along x, y or z", key);
  if (settings.body.dimension() == 2 && !given.components[2].empty())
    throw InputError("a plane body has no z", key + ".z");
  const auto varies = [](const Series& series) { return series.size() > 1; };
  if ((analysis == AnalysisType::fatigue || given.type == initial_velocity) &&
      (varies(given.pressure) || std::ranges::any_of(given.components, varies)))
    throw InputError("its values must be constants here", key);
}

Drive drive_of(LoadType type) {
  if (type == LoadType::displacement) return Drive::displacement;
  if (type == LoadType::velocity) return Drive::velocity;
  return type == LoadType::wheel ? Drive::wheel : Drive::force;
}

class LoadMaker {
 public:
  LoadMaker(const Settings& settings, const Particles& particles) : settings_(settings), particles_(particles) {
    made_.marks.resize(particles.places.size());
  }

  Loads make() {
    for (std::size_t k = 0; k < settings_.loads.size(); ++k) add(settings_.loads[k], record_path("loads", k));
    group_by_particle();
    made_.loading.tools = make_tools(settings_, particles_);
    std::ranges::transform(settings_.impactors, std::back_inserter(made_.tool_names), &ImpactorSettings::name);
    return std::move(made_);
  }

 private:
  void add(const LoadSettings& given, const std::string& key) {
    check(given, settings_, key);
    const Selection selection{particles_, settings_.body, given.region, key};
    if (given.type == LoadType::initial_velocity) {
      set_velocity(given, selection);
      return;
    }
    made_.names.push_back(given.name);
    Load& load = made_.loading.loads.emplace_back(drive_of(given.type), given.steady);
    Point3 axes;
    for (int axis = 0; axis < particles_.dimension; ++axis) {
      const Series& series = given.type == LoadType::pressure ? given.pressure : given.components.at(axis);
      load.components.at(axis) = add_series(series, given.steady);
      axes[axis] = series.empty() ? 0 : 1;
    }
    const std::size_t first = shares_.size();
    if (given.type == LoadType::wheel) {
      load.patch = add_wheel(given.wheel, key);
    } else if (given.type == LoadType::pressure || given.type == LoadType::traction) {
      for (const Facet& facet : selection.facets()) {
        const Point3 area = given.type == LoadType::pressure ? facet.area * -1.0 : axes * length(facet.area);
        attach(facet.element, area * (particles_.thickness * particles_.spacing));
      }
    } else {
      add_to_volume(given.type, selection.members(), axes);
    }
    if (given.region.form == Form::everywhere) return;
    for (const Share& share : std::span(shares_).subspan(first)) made_.marks[share.particle] = made_.names.size();
  }

  void attach(std::int32_t particle, Point3 weight) {
    shares_.push_back({particle, {static_cast<int>(made_.names.size()) - 1, weight}});
  }

  Load::Component add_series(Series series, bool steady) {
    if (series.size() == 1 && !steady && settings_.analysis.type == AnalysisType::quasi_static)
      series = {{0, 0}, {settings_.duration(), series.front().value}};
    Series& points = made_.loading.points;
    points.insert(points.end(), series.begin(), series.end());
    return {static_cast<int>(points.size() - series.size()), static_cast<int>(series.size())};
  }

  void add_to_volume(LoadType type, const std::vector<std::int32_t>& members, Point3 axes) {
    double volume = 0;
    for (const std::int32_t i : members) volume += particles_.volume(i);
    for (const std::int32_t i : members) {
      const double share = particles_.volume(i) / (type == LoadType::force ? volume : 1);
      attach(i, axes * (drive_of(type) == Drive::force ? share * particles_.spacing : 1 / particles_.spacing));
    }
  }

  void set_velocity(const LoadSettings& given, const Selection& selection) {
    made_.velocities.resize(particles_.places.size());
    for (const std::int32_t i : selection.members()) {
      for (int axis = 0; axis < 3; ++axis) {
        const Series& series = given.components.at(axis);
        if (!series.empty()) made_.velocities[i][axis] = series.front().value / particles_.spacing;
      }
    }
  }

  /// It presses on the upward facets under its path, but not on those of a hole or a foot below them.
  Patch add_wheel(const WheelSettings& wheel, const std::string& key) {
    const double spacing = particles_.spacing;
    const double half_width = particles_.dimension == 3 ? wheel.half_width.value_or(never) : never;
    if (std::min(wheel.half_length, half_width) < 2 * spacing)
      throw InputError("the contact patch must be four spacings across or more", key + ".half_length");
    const auto [from, to] = std::ranges::minmax(wheel.path);
    const auto column_of = [&](const Facet& facet) {
      const Index3 cell = CellList::cell_of(particles_.to_spacings(facet.centre));
      return std::pair{cell.x, cell.z};
    };
    std::vector<Facet> under;
    std::map<std::pair<int, int>, double> tops;
    for (const Facet& facet : particles_.facets) {
      if (facet.area.y <= 0.1 * length(facet.area) || std::abs(facet.centre.z - wheel.z) > half_width ||
          facet.centre.x < from - wheel.half_length || facet.centre.x > to + wheel.half_length)
        continue;
      double& top = tops.try_emplace(column_of(under.emplace_back(facet)), -never).first->second;
      top = std::max(top, facet.centre.y);
    }
    if (under.empty()) throw InputError("misses the body, which has " + particles_.extent_text(), key + ".path");
    for (const Facet& facet : under) {
      if (facet.centre.y < tops[column_of(facet)] - 1.5 * spacing) continue;
      attach(facet.element,
             Point3{wheel.friction, -1, 0} * (wheel.pressure * facet.area.y * particles_.thickness * spacing));
    }
    const Point3 first = particles_.to_spacings({wheel.path[0], 0, wheel.z});
    return {first.x, particles_.to_spacings({wheel.path[1]}).x, first.z, wheel.half_length / spacing,
            half_width / spacing};
  }

  /// Of two loads that hold a particle along one axis, the earlier lets go.
  void group_by_particle() {
    Loading& loading = made_.loading;
    std::ranges::stable_sort(shares_, {}, &Share::particle);
    const auto holds = [&](const Attachment& attachment) {
      const Drive drive = loading.loads[attachment.load].drive;
      return drive == Drive::displacement || drive == Drive::velocity;
    };
    for (const auto& [particle, attachment] : shares_) {
      if (loading.particles.empty() || loading.particles.back() != particle) {
        loading.particles.push_back(particle);
        loading.starts.push_back(loading.starts.back());
      }
      for (Attachment& earlier : std::span(loading.attachments).subspan(loading.starts[loading.particles.size() - 1])) {
        for (int axis = 0; axis < 3; ++axis) {
          if (holds(earlier) && holds(attachment) && attachment.weight[axis] != 0) earlier.weight[axis] = 0;
        }
      }
      loading.attachments.push_back(attachment);
      ++loading.starts.back();
    }
  }

  const Settings& settings_;
  const Particles& particles_;
  std::vector<Share> shares_;
  Loads made_;
};

}  // namespace

Loads make_loads(const Settings& settings, const Particles& particles) { return LoadMaker(settings, particles).make(); }

std::vector<Tool> make_tools(const Settings& settings, const Particles& particles) {
  std::vector<Tool> tools;
  const double spacing = particles.spacing;
  for (const ImpactorSettings& given : settings.impactors) {
    const std::string key = record_path("impactors", tools.size());
    if (settings.analysis.type != AnalysisType::transient) throw InputError("needs a transient analysis", key);
    const Region region(given.region, settings.body, key);
    const Tool& tool = tools.emplace_back(
        particles.to_spacings(region.centre()),
        point_of(given.velocity, particles.dimension, key + ".velocity") * (1 / spacing), given.region.radius / spacing,
        region.bounds().size()[given.region.axis] / (2 * spacing),
        given.region.form == Form::sphere ? -1 : given.region.axis, given.mass.value_or(never) * spacing * spacing);
    if (tool.radius < 1)
      throw InputError("must be a spacing or more, or it slips between the particles", key + ".radius");
    const auto is_inside = [&](const Place& place) { return tool.gap_to(place.point()).distance < 0.49 * place.size; };
    if (std::ranges::any_of(particles.places, is_inside))
      throw InputError("begins inside the body, which has " + particles.extent_text(), key + ".centre");
  }
  return tools;
}

}  // namespace fieldscope::fracture
