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
  const Model& model = setup_.model;
  const std::optional nearest = setup_.particles.nearest_within(front_.tip, model.horizon);
  const int material = nearest ? model.kinds[model.kind_of[*nearest]].material : 0;
  return setup_.materials.list[material].crack_modulus(space_);
}

double Crack::release_rate(Observer& observer, const Snapshot& state, double horizons) const {
  const Model& model = setup_.model;
  const Ring ring{front_, horizons * model.horizon};
  const RingSums sums = sums_in(ring, body_);
  if (fieldscope::length(sums.slope) >= (model.on_lattice ? 0.075 : 0.75) / (horizons * horizons) * sums.steepness)
    return NAN;
  const TipLoading loading = observer.loading_in(state, ring, heading_);
  const double front_length = sums.weight * model.unit_volume / (ring.area() * model.spacing * model.spacing);
  return loading.is_pressed_shut() ? 0 : loading.force / front_length;
}

/// Wider rings are more exact, until one takes in another tip and parts from the last.
double Crack::stress_intensity(Observer& observer, const Snapshot& state) const {
  if (front_.axis < 0 || heading_ == Point3{}) return NAN;
  double last = release_rate(observer, state, 1.75);
  if (last == 0) return 0;
  double found = NAN;
  for (const auto& [horizons, tolerance] : {std::pair{2.5, 0.2}, {3.5, 0.08}, {5.0, 0.05}}) {
    const double rate = last > 0 ? release_rate(observer, state, horizons) : NAN;
    if (std::isnan(rate) || std::abs(rate / last - 1) > tolerance) break;
    found = last = rate;
  }
  return std::sqrt(found * modulus_at_tip());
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
