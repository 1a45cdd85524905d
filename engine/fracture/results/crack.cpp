#include "engine/fracture/results/crack.h"

#include <numbers>

#include "engine/io/archive.h"

namespace fieldscope::fracture {
namespace {

constexpr std::uint8_t on_crack = 2;
constexpr double touching = 1.8;

Point3 times(const Stress& s, Point3 v) {
  return {dot({s[0], s[3], s[5]}, v), dot({s[3], s[1], s[4]}, v), dot({s[5], s[4], s[2]}, v)};
}

}  // namespace

/// The domain of the J integral. Its weight q falls from 1 at half the radius to 0, as a cubic.
struct Crack::Ring {
  std::vector<std::int32_t> particles;
  std::vector<double> weights;  ///< q times the volume
  std::vector<Point3> slopes;   ///< ∇q likewise, in metres
  double front = 0;             ///< the length of the crack's front
  bool is_whole = false;
};

Crack::Crack(const Setup& setup, Space space)
    : setup_(setup), space_(space), seed_(setup.seed), is_member_(setup.particles.places.size()) {
  if (seed_) find_tip();
}

double Crack::length() const { return seed_ ? (seed_->length + advance_) * setup_.model.spacing : 0; }

std::optional<Point3> Crack::origin() const {
  if (!seed_) return {};
  return setup_.particles.origin + seed_->tip * setup_.model.spacing;
}

Point3 Crack::across_front(Point3 offset) const {
  if (seed_ && seed_->axis >= 0) offset[seed_->axis] = 0;
  return offset;
}

void Crack::begin_at_first_damage(std::span<const std::uint8_t> marks) {
  const auto found = std::ranges::find(marks, on_crack);
  if (found == marks.end()) return;
  seed_ = {.tip = setup_.particles.places[found - marks.begin()].point(), .axis = setup_.model.dimension == 2 ? 2 : -1};
}

void Crack::spread_from(std::int32_t first, std::span<const std::uint8_t> marks) {
  const std::vector<Place>& places = setup_.particles.places;
  const auto take = [&](std::int32_t i, Point3 /*offset*/) {
    if (marks[i] != on_crack || is_member_[i]) return;
    is_member_[i] = true;
    members_.push_back(i);
  };
  std::size_t next = members_.size();
  for (take(first, {}); next < members_.size(); ++next)
    setup_.particles.cells.for_each_near(places, places[members_[next]].point(), touching, take);
}

void Crack::follow(std::span<const std::uint8_t> marks) {
  if (!seed_) begin_at_first_damage(marks);
  if (!seed_) return;
  const Particles& particles = setup_.particles;
  const std::size_t known = members_.size();
  particles.cells.for_each_near(particles.places, seed_->tip, setup_.model.horizon,
                                [&](std::int32_t i, Point3 /*offset*/) { spread_from(i, marks); });
  const std::string_view bytes(reinterpret_cast<const char*>(marks.data()), marks.size());
  for (std::size_t i = bytes.find(on_crack); i != std::string_view::npos; i = bytes.find(on_crack, i + 1)) {
    if (is_member_[i]) continue;
    bool touches = false;
    particles.cells.for_each_near(particles.places, particles.places[i].point(), touching,
                                  [&](std::int32_t other, Point3 /*offset*/) { touches |= is_member_[other]; });
    if (touches) spread_from(static_cast<std::int32_t>(i), marks);
  }
  if (members_.size() > known) find_tip();
}

void Crack::find_tip() {
  if (!seed_) return;
  const std::vector<Place>& places = setup_.particles.places;
  std::pair<double, std::int32_t> farthest{0, -1};
  for (const std::int32_t i : members_) {
    const Point3 offset = across_front(places[i].point() - seed_->tip);
    if (dot(offset, seed_->direction) >= 0) farthest = std::max(farthest, {dot(offset, offset), i});
  }
  tip_ = seed_->tip;
  heading_ = seed_->direction;
  if (farthest.second < 0) return;
  const Point3 way = across_front(places[farthest.second].point() - tip_);
  advance_ = fieldscope::length(way) + 0.5;
  tip_ = tip_ + way;

  // The heading is that of the last three horizons.
  std::array<Point3, 2> sums{};
  std::array<double, 2> counts{};
  for (const std::int32_t i : members_) {
    const Point3 offset = across_front(places[i].point() - tip_);
    const auto band = static_cast<std::size_t>(fieldscope::length(offset) / (1.5 * setup_.model.horizon));
    if (band > 1) continue;
    sums.at(band) = sums.at(band) + offset;
    ++counts.at(band);
  }
  const Point3 chord = counts[1] > 0 ? sums[0] * (1 / counts[0]) - sums[1] * (1 / counts[1]) : Point3{};
  if (chord != Point3{}) heading_ = chord * (1 / fieldscope::length(chord));
}

Crack::Ring Crack::ring_of(double radius) const {
  const Particles& particles = setup_.particles;
  const Point3 thickness = particles.bounds.size() - across_front(particles.bounds.size());
  Ring ring;
  Point3 net_slope;
  double gross_slope = 0;
  const double width = radius / 2;
  const double reach = std::hypot(radius, fieldscope::length(thickness) / particles.spacing / 2);
  particles.cells.for_each_near(particles.places, tip_, reach, [&](std::int32_t i, Point3 offset) {
    offset = across_front(offset);
    const double distance = fieldscope::length(offset);
    if (distance >= radius) return;
    const double t = std::max(distance / width - 1, 0.0);
    const double slope = -6 * t * (1 - t) / (width * particles.spacing) * particles.volume(i);
    ring.particles.push_back(i);
    ring.front += ring.weights.emplace_back((1 - t * t * (3 - 2 * t)) * particles.volume(i));
    net_slope = net_slope + ring.slopes.emplace_back(offset * (slope / (distance + 1e-9)));
    gross_slope -= slope;
  });
  ring.front /= std::numbers::pi * (2.25 + 0.05) * std::pow(width * particles.spacing, 2);
  ring.is_whole = fieldscope::length(net_slope) < (particles.on_lattice ? 0.003 : 0.03) * gross_slope;
  return ring;
}

/// J = ∫ (σ ∂u) · ∇q - W ∂q + q f · ∂u, with ∂ along the heading. The bonds' force f stands for inertia and loads.
double Crack::stress_intensity(Observer& observer, const Snapshot& snapshot) const {
  if (!seed_ || seed_->axis < 0 || heading_ == Point3{}) return NAN;
  for (const double horizons : {5.0, 3.5, 2.5}) {
    const Ring ring = ring_of(horizons * setup_.model.horizon);
    if (!ring.is_whole) continue;
    double release = 0;
    for (std::size_t k = 0; const LocalState& state : observer.states_of(snapshot, ring.particles)) {
      const Point3 derivative =
          state.gradient[0] * heading_.x + state.gradient[1] * heading_.y + state.gradient[2] * heading_.z;
      release += dot(times(state.stress, derivative) - heading_ * state.energy_density, ring.slopes[k]) +
                 dot(state.force_density, derivative) * ring.weights[k];
      ++k;
    }
    const int material = setup_.model.kinds[setup_.model.kind_of[ring.particles[ring.particles.size() / 2]]].material;
    return std::sqrt(std::max(release, 0.0) / ring.front * setup_.materials.list[material].crack_modulus(space_));
  }
  return NAN;
}

void Crack::save(Archive& checkpoint) const {
  checkpoint.put("crack_origin", seed_ ? std::vector{seed_->tip} : std::vector<Point3>{});
  checkpoint.put("crack", members_);
}

void Crack::restore(const Archive& checkpoint) {
  for (const Point3 origin : checkpoint.get<Point3>("crack_origin")) {
    if (!seed_) seed_ = {.tip = origin, .axis = setup_.model.dimension == 2 ? 2 : -1};
  }
  members_ = checkpoint.get<std::int32_t>("crack");
  for (const std::int32_t i : members_) is_member_.at(i) = true;
  find_tip();
}

}  // namespace fieldscope::fracture
