#include "engine/compute/launch.h"
#include "engine/plasma/method/observer.h"
#include "engine/plasma/method/teamwork.h"

namespace fieldscope::plasma {
namespace {

/// The size of one in each moment's fixed point.
FS_HOST_DEVICE double unit_of_moment(int k) {
  if (k == 0) return 1;
  return k == Moments::size - 1 ? 0x1p10 : 0x1p24;
}

/// For each chunk: adds each particle to its nearest node, with its velocity at the time of its position.
struct TakeMoments {
  static constexpr int threads = 512;
  static constexpr int teams_per_multiprocessor = 2;
  struct Scratch {
    std::array<std::array<SharedSum, Window::most_nodes>, Moments::size> moments;
    std::array<std::uint32_t, Sheet::bins> spectrum;
  };

  Tiling tiling;
  StaticFields fixed;
  const Planar* field;
  const Chunk* chunks;
  const Species* species;
  const Clock* clock;
  EnergyBins bins;
  Box region;
  Word* moments;
  Word* spectra;

  FS_HOST_DEVICE void operator()(Index number, Scratch& scratch) const {
    const Species own = species[chunks[number].species];
    const Chunk chunk = chunks[number].used_by(own);
    if (chunk.is_empty() || clock->stalled) return;
    const Domain& domain = tiling.domain;
    const Window window = tiling.window_of(chunk);
    Word* const own_moments = moments + Index{chunk.species} * domain.node_count() * Moments::size;
    const double per_unit_speed = 1 / Moments::unit_speed(own.kind);
    Team::for_each(Moments::size, window.size(), [&](int k, int near) { scratch.moments[k][near] = {}; });
    Team::for_each(Sheet::bins, [&](int bin) { scratch.spectrum[bin] = 0; });
    Team::sync();

    const auto add = [&](std::uint32_t slot) {
      const Particle particle = own.slots.load(slot);
      if (std::isnan(particle.place.x)) return;
      const Spot spot = Spot::of(particle.place);
      const LocalFields fields = LocalFields::at(spot, domain, field, fixed);
      const Point3 speed = fields.after(0.5, own.kind, particle.velocity) * per_unit_speed;
      const std::array terms{1.0,
                             speed.x,
                             speed.y,
                             speed.z,
                             speed.x * speed.x,
                             speed.y * speed.y,
                             speed.z * speed.z,
                             dot(speed, fields.electric)};
      const Index2 across = spot.nearest_node() - spot.cell;
      const int first = window.first_node_of(spot.cell);
      unrolled<Moments::size>([&](int k) {
        const Word term = rounded(terms[k] * unit_of_moment(k));
        if (first == Window::outside) {
          atomic_add(own_moments[Index{domain.index(spot.nearest_node())} * Moments::size + k], term);
        } else {
          scratch.moments[k][first + across.y * window.nodes.x + across.x].add(term);
        }
      });
      if (region.contains(particle.place)) Team::add(scratch.spectrum[bins.of(dot(speed, speed))], 1);
    };
    for_each_group(chunk, [&](Group group) { group.in_turn([&](int member) { add(group.first + member); }); });
    Team::sync();

    for_each_node(window, [&](int near, int node) {
      if (scratch.moments[0][near].value() == 0) return;
      unrolled<Moments::size>(
          [&](int k) { atomic_add(own_moments[Index{node} * Moments::size + k], scratch.moments[k][near].value()); });
    });
    Team::for_each_in_turn(Sheet::bins, [&](int bin) {
      if (scratch.spectrum[bin] > 0) atomic_add(spectra[chunk.species * Sheet::bins + bin], scratch.spectrum[bin]);
    });
  }
};

/// For each number of a sheet: moves what was counted into it, and adds it to the sums, if they are given.
struct EnterSample {
  Sheet sheet;
  Phases phases;
  const Clock* clock;
  Word* moments;
  Word* spectra;
  Word* ionisations;
  double* latest;
  double* sums;

  FS_HOST_DEVICE void operator()(Index i) const {
    if (clock->stalled) return;
    const auto taken = [](Word& count) {
      return static_cast<double>(static_cast<std::int64_t>(std::exchange(count, 0)));
    };
    const auto quantity = static_cast<int>(i / sheet.places);
    const Index node = i % sheet.places;
    if (i == sheet.samples()) {
      latest[i] = 1;
    } else if (i >= sheet.spectrum(0)) {
      latest[i] = taken(spectra[i - sheet.spectrum(0)]);
    } else if (const int moment = quantity - sheet.moment(0, 0); moment >= 0) {
      const int k = moment % Moments::size;
      latest[i] =
          taken(moments[(Index{moment / Moments::size} * sheet.places + node) * Moments::size + k]) / unit_of_moment(k);
    } else if (quantity == sheet.ionisations()) {
      latest[i] = sums == nullptr ? 0 : taken(ionisations[node]);
    }
    if (sums == nullptr) return;
    sums[i] += latest[i];
    if (phases.count > 1) sums[(phases.of(clock->step) + 1) * sheet.size() + i] += latest[i];
  }
};

/// For each number of a sheet of blocks: the sum over the block's nodes, or the mean of what is no sum itself.
struct PoolBlocks {
  static constexpr int resident_blocks = 4;

  Domain domain;
  Sheet from;
  Sheet to;
  Index2 block;
  int blocks_along_x;
  const double* values;
  double* pooled;

  FS_HOST_DEVICE void operator()(Index i) const {
    if (i >= to.spectrum(0)) {
      pooled[i] = values[i - to.spectrum(0) + from.spectrum(0)];
      return;
    }
    const auto quantity = static_cast<int>(i / to.places);
    const auto place = static_cast<int>(i % to.places);
    const Index2 first{place % blocks_along_x * block.x, place / blocks_along_x * block.y};
    const bool is_sum = quantity >= from.ionisations();
    double sum = 0;
    double area = 0;
    for (int y = first.y; y < smaller(first.y + block.y, domain.nodes.y); ++y) {
      for (int x = first.x; x < smaller(first.x + block.x, domain.nodes.x); ++x) {
        const Point share = domain.share({x, y});
        sum += values[from.at(quantity, y * domain.nodes.x + x)] * (is_sum ? 1 : share.x * share.y);
        area += share.x * share.y;
      }
    }
    pooled[i] = is_sum ? sum : sum / area;
  }
};

struct DrawCell {
  Domain domain;
  Sheet sheet;
  MapRecipe recipe;
  const double* values;
  const Species* species;
  const std::uint8_t* buried;
  double rate_of_one;  ///< ionisation for each node and sample, in m⁻³ s⁻¹
  float* cells;

  FS_HOST_DEVICE void operator()(Index cell) const {
    const bool shown = buried == nullptr || buried[cell] == 0 || recipe.show == MapRecipe::Show::potential;
    cells[cell] = shown ? static_cast<float>(value_of(domain.corners(domain.cell_at(static_cast<int>(cell))))) : NAN;
  }

  FS_HOST_DEVICE double value_of(const Corners& corners) const {
    const auto mean = [&](int quantity) {
      double sum = 0;
      unrolled<4>([&](int corner) { sum += values[sheet.at(quantity, corners[corner])]; });
      return sum / (4 * values[sheet.samples()]);
    };
    switch (recipe.show) {
      case MapRecipe::Show::field_strength: return std::hypot(mean(Sheet::field_x), mean(Sheet::field_y));
      case MapRecipe::Show::temperature: return sheet.moments(recipe.which, mean).temperature();
      case MapRecipe::Show::ionisation_rate: return mean(sheet.ionisations()) * rate_of_one;
      case MapRecipe::Show::charge_density: {
        double sum = 0;
        for (int kind = 0; kind < sheet.species; ++kind) sum += species[kind].kind.charge * mean(Sheet::density(kind));
        return elementary_charge * sum;
      }
      default: return mean(recipe.which);
    }
  }
};

}  // namespace

Observer::Observer(const Executor& exec, const Model& model)
    : exec_(exec),
      model_(model),
      sheet_{model.domain.node_count(), model.species()},
      buried_(exec, model.walls.buried),
      moments_(exec, static_cast<std::size_t>(sheet_.places) * sheet_.species * Moments::size),
      spectra_(exec, sheet_.species * Sheet::bins),
      latest_(exec, sheet_.size()),
      sums_(exec, 0),
      ionisations_(exec, sheet_.places),
      impacts_(exec, 0) {}

void Observer::set_averaging(bool on) {
  const int sheets = model_.phases.count > 1 ? model_.phases.count + 1 : 1;
  sums_ = Buffer<double>(exec_, on ? sheets * sheet_.size() : 0);
  impacts_ = Buffer<Word>(exec_, on ? model_.walls.surfaces.size() * sheet_.species * impact_bins : 0);
  exec_.clear(ionisations_.data(), ionisations_.bytes());
}

void Observer::sample(const Subject& subject, bool into_averages) {
  const Buffer<Chunk>& chunks = subject.storage.chunks();
  exec_.for_each_tile(
      "plasma.moments", std::ssize(chunks),
      TakeMoments{subject.storage.tiling(), subject.fixed, subject.field, chunks.data(), subject.species, subject.clock,
                  model_.energy_bins, model_.spectrum_region, moments_.data(), spectra_.data()});
  exec_.for_each("plasma.enter_sample", sheet_.size(),
                 EnterSample{sheet_, model_.phases, subject.clock, moments_.data(), spectra_.data(),
                             ionisations_.data(), latest_.data(), into_averages ? sums_.data() : nullptr});
}

Survey Observer::survey(const double* values, Index2 block) const {
  const Index2 nodes = model_.domain.nodes;
  const Index2 blocks{(nodes.x + block.x - 1) / block.x, (nodes.y + block.y - 1) / block.y};
  const Sheet pooled{blocks.x * blocks.y, sheet_.species};
  auto result = Buffer<double>::unset(exec_, pooled.size());
  exec_.for_each("plasma.pool", pooled.size(),
                 PoolBlocks{model_.domain, sheet_, pooled, block, blocks.x, values, result.data()});
  return {pooled, result.download()};
}

double Observer::latest_potential(Index2 node) const {
  double potential = 0;
  copy_to_host(exec_, &potential, latest() + sheet_.at(Sheet::potential, model_.domain.index(node)), sizeof potential);
  return potential;
}

void Observer::draw(MapRecipe recipe, const Species* species, double sample_time, float* cells) const {
  const Domain& domain = model_.domain;
  exec_.for_each("plasma.draw", domain.cell_count(),
                 DrawCell{domain, sheet_, recipe, recipe.averaged ? sums_.data() : latest_.data(), species,
                          buried_.data(), model_.weight / (domain.spacing.x * domain.spacing.y * sample_time), cells});
}

}  // namespace fieldscope::plasma
