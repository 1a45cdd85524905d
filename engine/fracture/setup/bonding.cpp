#include "engine/fracture/setup/bonding.h"

#include <numeric>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/fracture/setup/families.h"

namespace fieldscope::fracture {
namespace {

constexpr int most_bonds_of_one = 4096;
/// Below this a thread for each particle leaves most of a large GPU idle.
constexpr int few_particles = 30'000;

std::uint64_t mixed(std::uint64_t hash, std::int64_t value) {
  hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x9e37'79b9'7f4a'7c15U;
  return hash ^ hash >> 29;
}

int padded(std::size_t slots) { return (static_cast<int>(slots) + slots_at_once - 1) / slots_at_once * slots_at_once; }

/// Particles with equal keys, of which the first stands for all.
struct Classes {
  std::vector<std::int32_t> of_particle;
  std::vector<std::int32_t> firsts;

  static Classes singles(std::int32_t count) {
    std::vector<std::int32_t> all(count);
    std::ranges::iota(all, 0);
    return {all, all};
  }

  static Classes by(std::span<const std::uint64_t> keys) {
    Classes classes{std::vector<std::int32_t>(keys.size())};
    std::unordered_map<std::uint64_t, std::int32_t> known;
    for (std::int32_t i = 0; i < std::ssize(keys); ++i) {
      if (i > 0 && keys[i] == keys[i - 1]) {
        classes.of_particle[i] = classes.of_particle[i - 1];
        continue;
      }
      const auto [entry, is_new] = known.try_emplace(keys[i], classes.firsts.size());
      if (is_new) classes.firsts.push_back(i);
      classes.of_particle[i] = entry->second;
    }
    return classes;
  }
};

/// Eight runs that lie side by side in y and z share most of their neighbours, and make one CUDA block.
std::vector<std::int32_t> order_of_runs(const Particles& particles) {
  std::vector<std::int32_t> order((particles.count() + 31) / 32);
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::int32_t run) {
    const Index3 cell = CellList::cell_of(particles.places[32 * static_cast<std::size_t>(run)].point());
    return particles.dimension == 3 ? std::tuple{cell.y / 4, cell.z / 2, cell.x / 32}
                                    : std::tuple{0, cell.y / 8, cell.x / 32};
  });
  return order;
}

class Bonding {
 public:
  Bonding(const Particles& particles, const Model& model, std::span<const Stress> rest_strains,
          std::span<const Triangle> cracks)
      : particles_(particles),
        model_(model),
        rest_strains_(rest_strains),
        weighting_{model.dimension, model.horizon},
        finder_(particles, model.horizon),
        cracks_(cracks, particles, model.horizon) {}

  Bonds make(Mapping mapping) {
    if (mapping == Mapping::automatic) mapping = particles_.count() < few_particles ? Mapping::bond : Mapping::particle;
    bonds_ = {.mapping = mapping,
              .rows = std::vector<Row>(particles_.places.size()),
              .screened = std::vector<std::uint8_t>(particles_.places.size()),
              .order = order_of_runs(particles_)};
    shares_rows(particles_, model_.horizon) ? make_shared_rows() : make_lists();
    for (const Row& row : bonds_.rows) bonds_.count += row.bonds;
    return std::move(bonds_);
  }

 private:
  using Family = std::vector<Neighbour>;

  /// Calls `work(k, family)` for the family of each `particles[k]`.
  template <class Work>
  void for_each_family(std::span<const std::int32_t> particles, const Work& work) {
    parallel_ranges(std::ssize(particles), 64, [&](std::int64_t first, std::int64_t end) {
      Family family;
      for (auto k = static_cast<std::int32_t>(first); k < end; ++k) {
        bonds_.screened[particles[k]] = finder_.find(particles[k], family) ? 1 : 0;
        work(k, family);
      }
    });
  }

  int slot_of(const Family& family, std::size_t k) const {
    if (slots_.empty()) return static_cast<int>(k);
    return slots_[cube_.index(family[k].offset.as<int>() + cube_corner_)];
  }

  void fit_corrections() {
    corrections_.resize(shapes_.firsts.size());
    for_each_family(shapes_.firsts, [&](std::int32_t shape, const Family& family) {
      if (family.size() > most_bonds_of_one) {
        throw InputError(
            fmt::format("gives a particle over {} bonds; choose a finer one, or a more even mesh", most_bonds_of_one),
            "body.spacing");
      }
      corrections_[shape] = weighting_.fit(family);
      bonds_.rows[shapes_.firsts[shape]].length = padded(family.size());
    });
  }

  void make_shared_rows() {
    bonds_.stencil = weighting_.stencil();
    slots_.resize(cube_.size());
    for (int slot = 0; const Index3 offset : bonds_.stencil) slots_[cube_.index(offset + cube_corner_)] = slot++;
    const int length = padded(bonds_.stencil.size());
    bonds_.stencil.resize(length, {1, 0, 0});
    allocate_intact(length);

    const std::vector all = Classes::singles(particles_.count()).firsts;
    std::vector<std::uint64_t> keys(all.size());
    for_each_family(all, [&](std::int32_t i, const Family& family) {
      keys[i] = mixed(1, model_.kind_of[i]);
      for (std::size_t k = 0; k < family.size(); ++k) keys[i] = mixed(keys[i], slot_of(family, k));
      mark_intact(i, family);
    });
    shapes_ = Classes::by(keys);
    fit_corrections();
    for_each_family(all, [&](std::int32_t i, const Family& family) {
      for (const Neighbour& other : family)
        keys[i] = mixed(keys[i], std::int64_t{other.index - i} << 32 | shapes_.of_particle[other.index]);
    });
    const Classes patterns = Classes::by(keys);
    for (const std::int32_t i : all)
      bonds_.rows[i] = {std::int64_t{patterns.of_particle[i]} * length, length, bonds_.rows[i].bonds};
    allocate_links(std::ssize(patterns.firsts) * length);
    for_each_family(patterns.firsts,
                    [&](std::int32_t k, const Family& family) { fill_row(patterns.firsts[k], family); });
  }

  /// With a thread for each particle, the lists of 32 are interleaved.
  void make_lists() {
    shapes_ = Classes::singles(particles_.count());
    fit_corrections();
    const int stride = bonds_.stride = bonds_.mapping == Mapping::particle ? 32 : 1;
    std::int64_t size = 0;
    for (std::int32_t first = 0; first < particles_.count(); first += stride) {
      const auto rows = std::span(bonds_.rows).subspan(first, std::min(stride, particles_.count() - first));
      for (int lane = 0; Row& row : rows) row.first = size + lane++;
      size += std::int64_t{stride} * std::ranges::max(rows, {}, &Row::length).length;
    }
    allocate_intact(std::ranges::max(bonds_.rows, {}, &Row::length).length);
    allocate_links(size);
    for_each_family(shapes_.firsts, [&](std::int32_t i, const Family& family) {
      fill_row(i, family);
      mark_intact(i, family);
    });
  }

  void allocate_intact(int longest) { bonds_.intact.resize((longest + 31) / 32 * particles_.places.size()); }

  void allocate_links(std::int64_t size) {
    bonds_.links.resize(size);
    bonds_.own.resize(size);
    bonds_.rest.resize(rest_strains_.empty() ? 0 : size);
  }

  void mark_intact(std::int32_t i, const Family& family) {
    const Point3 here = particles_.places[i].point();
    thread_local std::vector<std::int32_t> near;
    cracks_.find_near(here, near);
    bonds_.rows[i].bonds = static_cast<int>(family.size());
    for (std::size_t k = 0; k < family.size(); ++k) {
      if (!near.empty() && cracks_.cross(near, here, particles_.places[family[k].index].point())) continue;
      const int slot = slot_of(family, k);
      bonds_.intact[slot / 32 * particles_.places.size() + i] |= 1U << slot % 32;
    }
  }

  /// Two materials act in series.
  float stiffness_for(std::int32_t i, std::int32_t other, Point3 offset) const {
    const double modulus =
        2 / (1 / model_.kinds[model_.kind_of[i]].shear_energy + 1 / model_.kinds[model_.kind_of[other]].shear_energy);
    return static_cast<float>(
        modulus * particles_.places[i].volume(model_.dimension) *
        weighting_.weight(corrections_[shapes_.of_particle[i]], offset, particles_.places[other].size));
  }

  double rest_stretch(std::int32_t i, Point3 n) const {
    const Stress& e = rest_strains_[model_.kind_of[i]];
    return (e[0] * n.x * n.x + e[1] * n.y * n.y + e[2] * n.z * n.z +
            2 * (e[3] * n.x * n.y + e[4] * n.y * n.z + e[5] * n.x * n.z)) /
           dot(n, n);
  }

  /// An empty slot repeats the step of the next bond, so that it fetches nothing new and the steps never fall.
  void fill_row(std::int32_t i, const Family& family) {
    const Row row = bonds_.rows[i];
    int slot = 0;
    const auto put = [&](Link link, float own, double rest) {
      const std::int64_t index = row.first + std::int64_t{slot++} * bonds_.stride;
      bonds_.links[index] = link;
      bonds_.own[index] = own;
      if (!rest_strains_.empty()) bonds_.rest[index] = static_cast<float>(rest);
    };
    int step = 0;
    for (std::size_t k = 0; k < family.size(); ++k) {
      const auto& [other, offset, size] = family[k];
      step = other - i;
      while (slot < slot_of(family, k)) put({step, 0}, 0, 0);
      const float mine = stiffness_for(i, other, offset);
      const float theirs = stiffness_for(other, i, offset);
      // The two shares add up to the link's stiffness without rounding, or action and reaction would differ.
      const float both = mine + theirs;
      put({step, both}, mine >= theirs ? mine : both - theirs,
          rest_strains_.empty() ? 0 : (rest_stretch(i, offset) + rest_stretch(other, offset)) / 2);
    }
    while (slot < row.length) put({step, 0}, 0, 0);
  }

  const Particles& particles_;
  const Model& model_;
  std::span<const Stress> rest_strains_;
  Weighting weighting_;
  FamilyFinder finder_;
  Barriers cracks_;
  Index3 cube_corner_ = Index3{1, 1, 1} * static_cast<int>(model_.horizon);
  Extent3 cube_{cube_corner_ * 2 + Index3{1, 1, 1}};
  std::vector<int> slots_;  ///< of each offset in the cube
  Classes shapes_;
  std::vector<Correction> corrections_;
  Bonds bonds_;
};

}  // namespace

double bonds_per_particle(const Particles& particles, double horizon) {
  double volume = 0;
  for (const Place& place : particles.places) volume += place.volume(particles.dimension);
  return static_cast<double>(Weighting{particles.dimension, horizon}.stencil().size()) * particles.count() / volume;
}

bool shares_rows(const Particles& particles, double horizon) {
  return particles.on_lattice && Weighting{particles.dimension, horizon}.stencil().size() <= most_stencil_slots;
}

Bonds make_bonds(const Particles& particles, const Model& model, std::span<const Stress> rest_strains,
                 std::span<const Triangle> cracks, Mapping mapping) {
  return Bonding(particles, model, rest_strains, cracks).make(mapping);
}

}  // namespace fieldscope::fracture
