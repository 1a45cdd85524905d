#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/compute/launch.h"
#include "engine/plasma/method/push.h"
#include "engine/plasma/method/storage.h"

namespace fieldscope::plasma {
namespace {

constexpr std::int64_t most_slots = 2'000'000'000;
constexpr int coordinates = 5;

/// Without a target it only counts the particles of each tile.
struct MoveToTile {
  Tiling tiling;
  Slots from;
  Slots to;
  std::uint32_t* cursors;
  int pitch;  ///< of the cursors, which would wait for each other in one line of the cache

  FS_HOST_DEVICE void operator()(Index slot) const {
    const Particle particle = to.values == nullptr ? Particle{{from.at(0, slot), from.at(1, slot)}} : from.load(slot);
    if (std::isnan(particle.place.x)) return;
    const std::uint32_t target = Warp::count(cursors, tiling.tile_of(particle.place) * pitch);
    if (to.values != nullptr) to.store(target, particle);
  }
};

struct Unpack {
  const Particle* particles;
  Slots slots;

  FS_HOST_DEVICE void operator()(Index i) const { slots.store(i, particles[i]); }
};

struct Glimpse {
  Slots slots;
  Index stride;
  Particle* particles;

  FS_HOST_DEVICE void operator()(Index i) const { particles[i] = slots.load(i * stride); }
};

/// Counts the particles that draw a low enough lot, and lists as many as there is room for.
struct DrawLots {
  Slots slots;
  std::uint32_t highest_lot;
  Particle* particles;
  std::uint32_t room;
  std::uint32_t* count;

  FS_HOST_DEVICE void operator()(Index slot) const {
    if (slots.is_empty(slot) || lot_of({slots.at(0, slot), slots.at(1, slot)}, 0) > highest_lot) return;
    if (const std::uint32_t place = Warp::count(count, 0); place < room) particles[place] = slots.load(slot);
  }
};

Buffer<double> allocate_slots(const Executor& exec, std::int64_t capacity) {
  return Buffer<double>::unset(exec, static_cast<std::size_t>(capacity) * coordinates);
}

}  // namespace

Storage::Storage(const Executor& exec, const Domain& domain, int species)
    : exec_(exec), tiling_(domain), chunks_(exec, 0) {
  shelves_.reserve(species);
  for (int i = 0; i < species; ++i) shelves_.push_back({Buffer<double>(exec, 0)});
}

void Storage::reserve(int number, Species& species, std::int64_t slots) {
  const std::int64_t capacity = std::min((slots + slots / 5 + 4096) / 32 * 32, most_slots);
  const std::size_t bytes = capacity * coordinates * sizeof(double);
  // A sort needs as much again.
  if (slots > capacity || 2 * bytes > exec_.device().free_memory() + shelves_[number].values.bytes()) {
    throw RunError(
        fmt::format("a species has grown to {} particles, for which there is no room; lower particles.per_cell, or "
                    "raise particles.density",
                    format_large(static_cast<double>(slots))));
  }
  Buffer<double> values = allocate_slots(exec_, capacity);
  for (std::size_t k = 0; k < coordinates; ++k)
    exec_.copy(values.data() + k * capacity, species.slots.values + k * species.slots.capacity,
               species.used * sizeof(double));
  species.slots = {values.data(), static_cast<std::uint32_t>(capacity)};
  shelves_[number].values = std::move(values);
}

void Storage::sort(int number, Species& species) {
  Shelf& shelf = shelves_[number];
  const int pitch = std::clamp(32768 / tiling_.count(), 1, 32);
  Buffer<std::uint32_t> cursors(exec_, tiling_.count() * pitch);
  exec_.for_each("plasma.count_tiles", species.used, MoveToTile{tiling_, species.slots, {}, cursors.data(), pitch});
  std::vector starts = cursors.download();
  shelf.tile_ends.resize(tiling_.count());
  std::uint32_t end = 0;
  for (int tile = 0; tile < tiling_.count(); ++tile)
    shelf.tile_ends[tile] = end += std::exchange(starts[tile * pitch], end);
  cursors.upload(starts);

  Buffer<double> values = allocate_slots(exec_, species.slots.capacity);
  const Slots sorted{values.data(), species.slots.capacity};
  exec_.for_each("plasma.sort", species.used, MoveToTile{tiling_, species.slots, sorted, cursors.data(), pitch});
  shelf.values = std::move(values);
  species.slots = sorted;
  species.used = species.used_before = shelf.tile_ends.back();
  species.waste = 0;
}

bool Storage::list_chunks(std::span<const Species> species) {
  std::int64_t all_slots = 0;
  for (const Species& each : species) all_slots += each.slots.capacity / each.kind.subcycle;
  const std::int64_t teams = exec_.device().is_cuda() ? 256 : 8 * cpu_threads();
  const auto longest = static_cast<std::uint32_t>(std::clamp<std::int64_t>(all_slots / teams, 512, Chunk::most_slots));

  std::vector<Chunk> chunks;
  std::size_t most_chunks = 0;
  const auto split = [&](int number, std::uint32_t first, std::uint32_t end, Index2 origin) {
    for (std::uint32_t parts = (end - first + longest - 1) / longest; parts > 0; --parts) {
      chunks.push_back({number, first, first + (end - first) / parts, origin});
      first = chunks.back().end;
    }
  };
  std::vector<std::uint32_t> sorted(species.size());
  for (int number = 0; number < std::ssize(species); ++number) {
    for (int tile = 0; const std::uint32_t end : shelves_[number].tile_ends)
      split(number, std::exchange(sorted[number], end), end, tiling_.origin_of(tile++));
  }
  // The slots for the newborn are mostly empty, and no full chunk should queue behind them.
  for (int number = 0; number < std::ssize(species); ++number) {
    split(number, sorted[number], species[number].slots.capacity, tiling_.origin_of(0));
    most_chunks += species[number].slots.capacity / longest + tiling_.count() + 1;
  }
  chunks.resize(most_chunks);
  const bool moves = most_chunks != chunks_.size();
  if (moves) chunks_ = Buffer<Chunk>::unset(exec_, most_chunks);
  chunks_.upload(chunks);
  return moves;
}

std::vector<Particle> Storage::download(const Species& species) const {
  std::vector particles = glimpse(species, static_cast<int>(species.used)).download();
  std::erase_if(particles, [](const Particle& particle) { return std::isnan(particle.place.x); });
  return particles;
}

void Storage::upload(int number, Species& species, std::span<const Particle> particles) {
  species.used = 0;
  reserve(number, species, std::ssize(particles));
  exec_.for_each("plasma.unpack", std::ssize(particles),
                 Unpack{Buffer<Particle>(exec_, particles).data(), species.slots});
  species.used = static_cast<std::uint32_t>(particles.size());
  sort(number, species);
}

Buffer<Particle> Storage::glimpse(const Species& species, int most) const {
  const Index stride = std::max<Index>((Index{species.used} + most - 1) / std::max(most, 1), 1);
  auto particles = Buffer<Particle>::unset(exec_, species.used / stride);
  exec_.for_each("plasma.glimpse", std::ssize(particles), Glimpse{species.slots, stride, particles.data()});
  return particles;
}

std::vector<Particle> Storage::sample(const Species& species, double share) const {
  const auto highest_lot = static_cast<std::uint32_t>(std::min(share, 1.0) * 0xffffffffU);
  for (auto room = static_cast<std::uint32_t>(std::min(1.1 * share * species.used + 1000, 1.0 * species.used));;) {
    auto particles = Buffer<Particle>::unset(exec_, room);
    Buffer<std::uint32_t> count(exec_, 1);
    exec_.for_each("plasma.draw_lots", species.used,
                   DrawLots{species.slots, highest_lot, particles.data(), room, count.data()});
    const std::uint32_t found = count.download().front();
    if (found > std::exchange(room, found)) continue;
    std::vector chosen = particles.download(exec_, found);
    std::ranges::sort(chosen, {}, [](const Particle& p) { return std::tie(p.place.y, p.place.x, p.velocity.x); });
    return chosen;
  }
}

}  // namespace fieldscope::plasma
