#include "engine/fracture/setup/bonding.h"

#include <numeric>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/fracture/method/weights.h"
#include "engine/fracture/setup/families.h"

namespace fieldscope::fracture {
namespace {

constexpr int most_bonds_of_one = 4096;
/// Below this a thread for each particle leaves most of a large GPU idle.
constexpr int few_particles = 30'000;

/// A hash of zero would not notice further zeros, so it starts far from any small number.
constexpr std::uint64_t first_hash = 0x243f'6a88'85a3'08d3U;

std::uint64_t mixed(std::uint64_t hash, std::int64_t value) {
  hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x9e37'79b9'7f4a'7c15U;
  return hash ^ hash >> 29;
}

int padded(std::size_t slots) { return (static_cast<int>(slots) + slots_at_once - 1) / slots_at_once * slots_at_once; }

std::vector<std::int32_t> numbers_below(std::int32_t count) {
  std::vector<std::int32_t> all(count);
  std::ranges::iota(all, 0);
  return all;
}

Classes classes_by(std::span<const std::uint64_t> keys) {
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

/// Eight runs that lie side by side in y and z share most of their neighbours, and make one CUDA block.
std::vector<std::int32_t> order_of_runs(const Particles& particles) {
  std::vector order = numbers_below((particles.count() + 31) / 32);
  std::ranges::stable_sort(order, {}, [&](std::int32_t run) {
    const Index3 cell = CellList::cell_of(particles.places[32 * static_cast<std::size_t>(run)].point());
    return particles.dimension == 3 ? std::tuple{cell.y / 4, cell.z / 2, cell.x / 32}
                                    : std::tuple{0, cell.y / 8, cell.x / 32};
  });
  return order;
}

class Bonding {
 public:
  Bonding(const Particles& particles, const Model& model, std::span<const Triangle> cracks)
      : particles_(particles),
        model_(model),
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

  /// Calls `work(i, family, repeats)` for each of the particles. If it `repeats`, the last call on this thread was for
  /// `i - 1` with an equal family.
  template <class Work>
  void for_each_family(std::span<const std::int32_t> particles, const Work& work) {
    parallel_ranges(std::ssize(particles), 256, [&](std::int64_t first, std::int64_t end) {
      Family family;
      bool screened = false;
      for (std::int64_t k = first; k < end; ++k) {
        const std::int32_t i = particles[k];
        const bool repeats = k > first && particles[k - 1] == i - 1 && finder_.repeats(i);
        if (!repeats) screened = finder_.find(i, family);
        bonds_.screened[i] = screened ? 1 : 0;
        bonds_.rows[i].bonds = static_cast<int>(family.size());
        work(i, family, repeats);
      }
    });
  }

  int slot_of(const Family& family, std::size_t k) const {
    if (slots_.empty()) return static_cast<int>(k);
    return slots_[cube_.index(family[k].offset.as<int>() + cube_corner_)];
  }

  void make_shared_rows() {
    bonds_.stencil = Weighting{model_.dimension, model_.horizon}.stencil();
    slots_.resize(cube_.size());
    for (int slot = 0; const Index3 offset : bonds_.stencil) slots_[cube_.index(offset + cube_corner_)] = slot++;
    const int length = padded(bonds_.stencil.size());
    bonds_.stencil.resize(length, {1, 0, 0});
    allocate_intact(length);

    const std::vector all = numbers_below(particles_.count());
    std::vector<std::uint64_t> keys(all.size());
    for_each_family(all, [&](std::int32_t i, const Family& family, bool repeats) {
      mark_intact(i, family, repeats);
      repeats = repeats && model_.kind_of[i] == model_.kind_of[i - 1];
      keys[i] = repeats ? keys[i - 1] : mixed(first_hash, model_.kind_of[i]);
      for (std::size_t k = 0; k < family.size() && !repeats; ++k) keys[i] = mixed(keys[i], slot_of(family, k));
    });
    bonds_.shapes = classes_by(keys);
    for_each_family(all, [&](std::int32_t i, const Family& family, bool /*repeats*/) {
      for (const Neighbour& other : family)
        keys[i] = mixed(keys[i], std::int64_t{other.step} << 32 | bonds_.shapes.of_particle[i + other.step]);
    });
    Classes patterns = classes_by(keys);
    for (const std::int32_t i : all)
      bonds_.rows[i] = {std::int64_t{patterns.of_particle[i]} * length, length, bonds_.rows[i].bonds};
    bonds_.row_owners = std::move(patterns.firsts);
    bonds_.links.resize(bonds_.row_owners.size() * length);
    for_each_family(bonds_.row_owners,
                    [&](std::int32_t i, const Family& family, bool /*repeats*/) { fill_row(i, family); });
  }

  /// With a thread for each particle, the lists of 32 are interleaved.
  void make_lists() {
    const std::vector<std::int32_t>& all = bonds_.row_owners = numbers_below(particles_.count());
    bonds_.shapes = {all, all};
    for_each_family(all, [&](std::int32_t i, const Family& family, bool /*repeats*/) {
      if (family.size() > most_bonds_of_one) {
        throw InputError(
            fmt::format("gives a particle over {} bonds; choose a finer one, or a more even mesh", most_bonds_of_one),
            "body.spacing");
      }
      bonds_.rows[i].length = padded(family.size());
    });
    const int stride = bonds_.stride = bonds_.mapping == Mapping::particle ? 32 : 1;
    std::int64_t size = 0;
    for (std::int32_t first = 0; first < particles_.count(); first += stride) {
      const auto rows = std::span(bonds_.rows).subspan(first, std::min(stride, particles_.count() - first));
      for (int lane = 0; Row& row : rows) row.first = size + lane++;
      size += std::int64_t{stride} * std::ranges::max(rows, {}, &Row::length).length;
    }
    allocate_intact(std::ranges::max(bonds_.rows, {}, &Row::length).length);
    bonds_.links.resize(size);
    for_each_family(all, [&](std::int32_t i, const Family& family, bool repeats) {
      fill_row(i, family);
      mark_intact(i, family, repeats);
    });
  }

  void allocate_intact(int longest) { bonds_.intact.resize((longest + 31) / 32 * particles_.places.size()); }

  void mark_intact(std::int32_t i, const Family& family, bool repeats) {
    const std::size_t count = particles_.places.size();
    const Point3 here = particles_.places[i].point();
    thread_local std::vector<std::int32_t> near;
    const bool last_was_whole = near.empty();
    cracks_.find_near(here, near);
    if (repeats && last_was_whole && near.empty()) {
      for (std::size_t word = i; word < bonds_.intact.size(); word += count)
        bonds_.intact[word] = bonds_.intact[word - 1];
      return;
    }
    for (std::size_t k = 0; k < family.size(); ++k) {
      if (!near.empty() && cracks_.cross(near, here, particles_.places[i + family[k].step].point())) continue;
      const int slot = slot_of(family, k);
      bonds_.intact[slot / 32 * count + i] |= 1U << slot % 32;
    }
  }

  /// An empty slot repeats the step of the next bond, so that it fetches nothing new and the steps never fall.
  void fill_row(std::int32_t i, const Family& family) {
    const Row row = bonds_.rows[i];
    int slot = 0;
    const auto put = [&](Link link) { bonds_.links[row.first + std::int64_t{slot++} * bonds_.stride] = link; };
    int step = 0;
    for (std::size_t k = 0; k < family.size(); ++k) {
      step = family[k].step;
      while (slot < slot_of(family, k)) put({step, 0});
      put({step, 1});
    }
    while (slot < row.length) put({step, 0});
  }

  const Particles& particles_;
  const Model& model_;
  FamilyFinder finder_;
  Barriers cracks_;
  Index3 cube_corner_ = Index3{1, 1, 1} * static_cast<int>(model_.horizon);
  Extent3 cube_{cube_corner_ * 2 + Index3{1, 1, 1}};
  std::vector<int> slots_;  ///< of each offset in the cube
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

Bonds make_bonds(const Particles& particles, const Model& model, std::span<const Triangle> cracks, Mapping mapping) {
  return Bonding(particles, model, cracks).make(mapping);
}

}  // namespace fieldscope::fracture
