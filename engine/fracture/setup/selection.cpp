#include "engine/fracture/setup/selection.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace fieldscope::fracture {
namespace {

bool is_face(Form form) { return form <= Form::z_max; }
bool is_shape(Form form) { return form >= Form::box; }

/// A side of the body's bounding box.
struct Face {
  int axis;
  double sign;
  double level;

  explicit Face(const Selection& selection)
      : axis(static_cast<int>(selection.where.form) / 2),
        sign(static_cast<int>(selection.where.form) % 2 == 0 ? -1 : 1),
        level((sign < 0 ? selection.particles.bounds.min : selection.particles.bounds.max)[axis]) {
    if (axis == selection.particles.dimension)
      throw InputError("a plane body has no such face", selection.key + ".where");
  }
  double depth_of(Point3 point) const { return sign * (level - point[axis]); }
};

template <class Test>
std::vector<std::int32_t> those_that(const Particles& particles, const Test& test) {
  std::vector<std::int32_t> found;
  for (std::int32_t i = 0; i < particles.count(); ++i) {
    if (test(i)) found.push_back(i);
  }
  return found;
}

const ElementSet& set_of(const Selection& selection) {
  std::vector<std::string> names;
  for (const ElementSet& set : selection.particles.sets) {
    if (lower_case(names.emplace_back(set.name)) == lower_case(selection.where.set)) return set;
  }
  throw InputError(names.empty() ? "the body has no sets" : "there is no such set; choose from " + joined(names),
                   selection.key + ".set");
}

/// Without z in three dimensions, all the particles behind the nearest.
std::vector<std::int32_t> members_at_point(const Selection& selection) {
  const Particles& particles = selection.particles;
  const std::string key = selection.key + ".centre";
  const Point3 point = point_of(selection.where.centre, particles.dimension, key, particles.bounds.centre().z);
  const std::int32_t nearest = particles.nearest(point, key);
  if (selection.where.centre.size() == 3) return {nearest};
  const Place found = particles.places[nearest];
  return those_that(particles, [&](std::int32_t i) {
    return std::hypot(particles.places[i].x - found.x, particles.places[i].y - found.y) < 0.6;
  });
}

std::vector<std::int32_t> members_on_face(const Selection& selection) {
  const Particles& particles = selection.particles;
  if (particles.facets.empty()) {
    const Face face(selection);
    return those_that(particles, [&](std::int32_t i) {
      return face.depth_of(particles.position(i)) < particles.places[i].size * particles.spacing;
    });
  }
  std::vector<bool> chosen(particles.places.size());
  for (const Facet& facet : selection.facets()) chosen[facet.element] = true;
  return those_that(particles, [&](std::int32_t i) { return chosen[i]; });
}

}  // namespace

std::vector<std::int32_t> Selection::members() const {
  if (is_face(where.form)) return members_on_face(*this);
  if (where.form == Form::set) return set_of(*this).elements;
  if (where.form == Form::point) return members_at_point(*this);
  if (where.form == Form::everywhere) return those_that(particles, [](std::int32_t /*i*/) { return true; });
  const Region region(where, body, key);
  std::vector found = those_that(particles, [&](std::int32_t i) { return region.contains(particles.position(i)); });
  if (found.empty()) {
    throw InputError(fmt::format("holds no particle's centre. They are {:.3g} m apart, and the body has {}",
                                 particles.spacing, particles.extent_text()),
                     key + ".where");
  }
  return found;
}

std::vector<Facet> Selection::facets() const {
  if (particles.facets.empty()) throw InputError("these points have no surface; use a force instead", key + ".type");
  std::vector<Facet> found;
  const auto take = [&](const auto& test) { std::ranges::copy_if(particles.facets, std::back_inserter(found), test); };
  if (is_face(where.form)) {
    const Face face(*this);
    take([&](const Facet& facet) {
      return face.depth_of(facet.centre) < particles.spacing / 4 &&
             face.sign * facet.area[face.axis] > 0.7 * length(facet.area);
    });
  } else if (is_shape(where.form)) {
    const Region region(where, body, key);
    take([&](const Facet& facet) { return region.contains(facet.centre); });
  } else if (const auto covered = where.form == Form::set ? set_of(*this).facets : std::nullopt) {
    for (const std::int32_t facet : *covered) found.push_back(particles.facets[facet]);
  } else {
    const std::vector chosen = members();
    take([&](const Facet& facet) { return std::ranges::binary_search(chosen, facet.element); });
  }
  if (found.empty())
    throw InputError("holds none of the surface of the body, which has " + particles.extent_text(), key + ".where");
  return found;
}

}  // namespace fieldscope::fracture
