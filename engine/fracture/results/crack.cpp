#include "engine/fracture/results/crack.h"

namespace fieldscope::fracture {

Crack::Crack(const Body& body, const Setup& setup, Space space)
    : body_(body), setup_(setup), space_(space), seed_(setup.seed), marks_(body) {
  find_tip();
}

double Crack::length() const { return seed_ ? (seed_->length + advance_) * setup_.model.spacing : 0; }

std::optional<Point3> Crack::origin() const {
  if (!seed_) return {};
  return setup_.particles.origin + seed_->tip * setup_.model.spacing;
}

void Crack::begin_at(Point3 point) { seed_ = {.tip = point, .axis = setup_.model.dimension == 2 ? 2 : -1}; }

void Crack::follow() {
  if (const std::optional first = seed_ ? std::nullopt : marks_.first_damage())
    begin_at(setup_.model.places[*first].point());
  if (seed_ && marks_.spread(seed_->tip)) find_tip();
}

void Crack::find_tip() {
  if (!seed_) return;
  front_ = {seed_->tip, seed_->axis};
  heading_ = seed_->direction;
  const std::optional farthest = marks_.farthest(front_, seed_->direction);
  if (!farthest) return;
  const Point3 way = front_.way_to(setup_.model.places[*farthest].point());
  advance_ = fieldscope::length(way) + 0.5;
  front_.tip = front_.tip + way;
  const Point3 chord = marks_.chord(front_, 1.5 * setup_.model.horizon);
  if (chord != Point3{}) heading_ = chord * (1 / fieldscope::length(chord));
}

double Crack::modulus_at_tip() const {
  int material = 0;
  double nearest = never;
  setup_.particles.cells.for_each_near(setup_.model.places, front_.tip, setup_.model.horizon,
                                       [&](std::int32_t i, Point3 way) {
                                         if (fieldscope::length(way) >= nearest) return;
                                         nearest = fieldscope::length(way);
                                         material = setup_.model.kinds[setup_.model.kind_of[i]].material;
                                       });
  return setup_.materials.list[material].crack_modulus(space_);
}

double Crack::stress_intensity(Observer& observer, std::span<const Snapshot> states) const {
  if (front_.axis < 0 || heading_ == Point3{}) return NAN;
  for (const double horizons : {5.0, 3.5, 2.5}) {
    const Ring ring{front_, horizons * setup_.model.horizon};
    const RingSums sums = sums_in(ring, body_);
    if (fieldscope::length(sums.slope) >= (setup_.particles.on_lattice ? 0.003 : 0.03) * sums.steepness) continue;
    double force = 0;
    for (const Snapshot& state : states) force = std::max(force, observer.driving_force(state, ring, heading_));
    const double front_length =
        sums.weight * setup_.model.unit_volume / (ring.area() * std::pow(setup_.model.spacing, 2));
    return std::sqrt(force / front_length * modulus_at_tip());
  }
  return NAN;
}

void Crack::save(Archive& checkpoint) const {
  checkpoint.put("crack_origin", seed_ ? std::vector{seed_->tip} : std::vector<Point3>{});
  marks_.save(checkpoint);
}

void Crack::restore(const Archive& checkpoint) {
  const std::vector origin = checkpoint.get<Point3>("crack_origin");
  if (!seed_ && !origin.empty()) begin_at(origin.front());
  marks_.restore(checkpoint);
  find_tip();
}

}  // namespace fieldscope::fracture
