#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/compute/launch.h"
#include "engine/plasma/method/loading.h"
#include "engine/plasma/method/plasma.h"
#include "engine/plasma/method/turnover.h"
#include "engine/run/stored.h"

namespace fieldscope::plasma {
namespace {

// What a checkpoint holds besides the buffers.

struct StoredClock {
  std::int64_t step;
  std::int64_t averaged_from;
  std::uint32_t births;
  std::int32_t sample_every;
};

struct StoredSpecies {
  std::int32_t age;
  std::uint32_t likeliest;
  Word key;
  double ceiling;
};

}  // namespace

/// The model's arrays that the particles' kernels read.
struct Plasma::Tables {
  Tables(const Executor& exec, const Model& model)
      : domain(model.domain),
        magnetic_map(exec, model.magnetic_map),
        clearances(exec, model.walls.clearances),
        obstacles(exec, model.walls.obstacles),
        surfaces(exec, model.walls.surfaces),
        segments(exec, model.segments),
        series(exec, model.tables),
        shares(exec, model.shares),
        sources(exec, model.sources),
        channels(exec, model.collisions.channels),
        processes(exec, model.collisions.processes),
        cross_sections(exec, model.collisions.cross_sections) {}

  WallGeometry walls() const { return {domain, obstacles.data(), static_cast<int>(obstacles.size()), segments.data()}; }
  Emitters emitters() const { return {domain, shares.data(), segments.data()}; }
  CollisionTables gases() const { return {channels.data(), processes.data(), cross_sections.data()}; }

  Domain domain;
  Buffer<Vector3<float>> magnetic_map;
  Buffer<std::uint8_t> clearances;
  Buffer<Obstacle> obstacles;
  Buffer<Surface> surfaces;
  Buffer<Segment> segments;
  Buffer<SeriesPoint> series;
  Buffer<double> shares;
  Buffer<Emitter> sources;
  Buffer<Channel> channels;
  Buffer<Process> processes;
  Buffer<float> cross_sections;
};

Plasma::Plasma(const Executor& exec, const Model& model, const std::function<void()>& now_and_then)
    : exec_(exec),
      model_(model),
      tables_(std::make_unique<Tables>(exec, model)),
      field_(exec, model, now_and_then),
      observer_(exec, model),
      storage_(exec, model.domain, model.species()),
      counts_(exec, model.kinds.size() * model.domain.node_count()),
      mean_fields_(exec, std::ranges::count_if(model.kinds, [](const Kind& kind) { return kind.subcycle > 1; }) *
                             model.domain.node_count()),
      flows_(exec, model.ledger().size()),
      source_states_(exec, model.sources.size()),
      queue_(exec, 0),
      device_clock_(exec, 1),
      device_species_(exec, model.kinds.size()) {
  const Index nodes = model.domain.node_count();
  Planar* mean_field = mean_fields_.data();
  for (const Kind& kind : model.kinds) {
    Word* const counts = counts_.data() + std::ssize(species_) * nodes;
    species_.push_back({.kind = kind,
                        .field = kind.subcycle == 1 ? field_.field() : std::exchange(mean_field, mean_field + nodes),
                        .counts = counts});
  }
  load();
}

Plasma::~Plasma() = default;

void Plasma::load() {
  for (int number = 0; number < model_.species(); ++number) {
    Species& own = species_[number];
    const Emitter& load = model_.loads[number];
    storage_.reserve(number, own, std::llround(load.rate));
    own.used = static_cast<std::uint32_t>(std::llround(load.rate));
    exec_.for_each("plasma.load", own.used,
                   LoadParticle{tables_->emitters(), tables_->walls(), load, own, model_.quiet_start, model_.seed});
    storage_.sort(number, own);
    exec_.for_each("plasma.deposit", own.used, DepositParticle{model_.domain, own});
  }
  commit();
  solve_field();
  for (const Species& own : species_)
    exec_.for_each("plasma.stagger", own.used, StaggerParticle{model_.domain, own, field_.field(), fixed()});
  read_back();
}

StaticFields Plasma::fixed() const {
  return {model_.fixed.electric, model_.fixed.magnetic, tables_->magnetic_map.data()};
}

void Plasma::push() {
  const auto run = [&]<class Kernel>(std::type_identity<Kernel>) {
    exec_.for_each_tile(
        "plasma.push", std::ssize(storage_.chunks()),
        Kernel{storage_.tiling(), fixed(), tables_->clearances.data(), storage_.chunks().data(), device_species_.data(),
               device_clock_.data(), queue_.data(), model_.deposits_by_shuffles});
  };
  if (model_.magnetic_map.empty()) {
    run(std::type_identity<Push<false>>{});
  } else {
    run(std::type_identity<Push<true>>{});
  }
}

void Plasma::finish_step() {
  const Accounts accounts{model_.ledger(),         model_.energy_bins,      flows_.data(),
                          field_.surface_counts(), observer_.ionisations(), observer_.impacts()};
  const Index slots = std::ssize(queue_);
  const auto teams = static_cast<int>(exec_.device().is_cuda() ? std::clamp<Index>(slots / 4096, 128, 1024)
                                                               : std::clamp<Index>(slots / 16384, 1, 256));
  exec_.for_each_tile(
      "plasma.incidents", teams,
      SettleIncidents{teams, model_.most_births, model_.domain, fixed(), field_.field(), observer_.latest(),
                      tables_->walls(), tables_->surfaces.data(), tables_->series.data(), tables_->gases(),
                      tables_->emitters(), tables_->sources.data(), source_states_.data(), accounts,
                      device_species_.data(), device_clock_.data(), queue_.data()});
  solve_field();
}

void Plasma::solve_field() {
  field_.update({device_clock_.data(), device_species_.data(), counts_.data(), model_.ledger(), flows_.data(),
                 tables_->sources.data(), source_states_.data(), static_cast<int>(model_.sources.size()), model_.seed},
                observer_.latest());
}

void Plasma::advance_towards(std::int64_t step) {
  for (bool has_grown = false; clock_.step < step && !has_grown;) {
    const std::int64_t first = clock_.step;
    const std::vector before = species_;
    std::int64_t last = first + std::max<std::int64_t>(batch_, sample_every_);
    while (sample_every_ > 0 && !is_sampled(last)) --last;
    queue_steps(std::min(last, step) - first);
    read_back();
    has_grown = clock_.stalled;
    if (has_grown) {
      make_room();
      finish_step();
      if (is_sampled(clock_.step + 1)) observer_.sample(subject(), true);
      read_back();
    }
    if (clock_.broken) throw RunError(overflow_message());
    for (const Species& own : species_)
      pushes_ += static_cast<double>(clock_.step - first) * own.used / own.kind.subcycle;
    sort_where_it_pays(clock_.step - first, before);
  }
}

std::string Plasma::overflow_message() {
  std::vector<Planar> field(model_.domain.node_count());
  copy_to_host(exec_, field.data(), field_.field(), field.size() * sizeof(Planar));
  const auto strongest = std::ranges::max_element(field, {}, [](Planar e) { return std::hypot(e.x, e.y); });
  const Index2 node = model_.domain.node_at(static_cast<int>(strongest - field.begin()));
  const Point place = model_.domain.in_metres({1.0 * node.x, 1.0 * node.y});
  return fmt::format(
      "the field or the velocities have overflowed by {:.3g} s, and the field is strongest near ({:.3g}, {:.3g}) m; "
      "check the voltages and fields, or shorten time.step",
      static_cast<double>(clock_.step) * model_.step, place.x, place.y);
}

void Plasma::queue_steps(std::int64_t count) {
  const auto one_step = [this] {
    push();
    finish_step();
  };
  const std::int64_t last = clock_.step + count;
  std::int64_t step = clock_.step;
  if (sample_every_ > 0) {
    while (step < last && !is_sampled(step)) {
      exec_.repeat(plain_steps_, 1, one_step);
      if (is_sampled(++step)) observer_.sample(subject(), true);
    }
    const std::int64_t samples = (last - step) / sample_every_;
    exec_.repeat(sampled_steps_, samples, [&] {
      for (int i = 0; i < sample_every_; ++i) one_step();
      observer_.sample(subject(), true);
    });
    step += samples * sample_every_;
  }
  exec_.repeat(plain_steps_, last - step, one_step);
}

std::int64_t Plasma::slots_in_use() const {
  std::int64_t sum = 0;
  for (const Species& own : species_) sum += own.used;
  return sum;
}

void Plasma::read_back() {
  exec_.copy(&clock_, device_clock_.data(), sizeof clock_);
  species_ = device_species_.download();  // and waits for both
}

void Plasma::make_room() {
  for (int number = 0; number < model_.species(); ++number) {
    const std::int64_t needed = slots_needed(species_[number], clock_, model_.most_births);
    if (std::cmp_greater(needed, species_[number].slots.capacity)) storage_.reserve(number, species_[number], needed);
  }
  clock_.stalled = false;
  commit();
}

// Sorting once the waste has cost as much as a sort is never worse than twice the best schedule.
void Plasma::sort_where_it_pays(std::int64_t steps_taken, std::span<const Species> before) {
  constexpr std::int64_t short_batch = 32;
  constexpr std::int64_t long_batch = 256;
  const Word waiting = exec_.device().is_cuda() ? 500'000 : 2000;  // what the host's part costs, in particles
  bool sorted = false;
  batch_ = long_batch;
  for (int number = 0; number < model_.species(); ++number) {
    Species& own = species_[number];
    const Word cost = own.used + waiting;
    if ((own.waste - before[number].waste) * long_batch > cost * steps_taken) batch_ = short_batch;
    if (own.waste < cost) continue;
    storage_.sort(number, own);
    sorted = true;
  }
  if (sorted) commit();
}

void Plasma::commit() {
  std::size_t slots = 0;
  for (const Species& own : species_) slots += own.slots.capacity;
  const bool outgrown = slots > queue_.size();
  if (outgrown) {
    auto longer = Buffer<Incident>::unset(exec_, slots);
    exec_.copy(longer.data(), queue_.data(), clock_.events * sizeof(Incident));
    queue_ = std::move(longer);
  }
  if (storage_.list_chunks(species_) || outgrown) plain_steps_ = sampled_steps_ = {};
  exec_.copy(device_clock_.data(), &clock_, sizeof clock_);
  device_species_.upload(species_);  // and waits for both
}

void Plasma::set_averaging(int sample_every) {
  sample_every_ = sample_every;
  clock_.averaged_from = sample_every > 0 ? clock_.step : Clock::never;
  observer_.set_averaging(sample_every > 0);
  field_.clear_waveforms();
  plain_steps_ = sampled_steps_ = {};
  commit();
}

template <class Self, class Store>
void Plasma::for_each_state(Self& self, const Store& store) {
  FieldSolver::for_each_state(self.field_, store);
  Observer::for_each_state(self.observer_, store);
  store("counts", self.counts_);
  store("mean_fields", self.mean_fields_);
  store("flows", self.flows_);
  store("sources", self.source_states_);
}

void Plasma::save(Archive& checkpoint) const {
  for_each_state(*this, Saving{checkpoint});
  checkpoint.put("clock", std::vector{StoredClock{clock_.step, clock_.averaged_from, clock_.births, sample_every_}});
  for (int number = 0; number < model_.species(); ++number) {
    const Species& own = species_[number];
    checkpoint.put(fmt::format("particles/{}", number), storage_.download(own));
    checkpoint.put(fmt::format("species/{}", number),
                   std::vector{StoredSpecies{own.age, own.likeliest, own.key, own.ceiling}});
  }
}

void Plasma::restore(const Archive& checkpoint) {
  const StoredClock clock = checkpoint.get<StoredClock>("clock", 1).front();
  set_averaging(clock.sample_every);
  clock_ = {.step = clock.step, .averaged_from = clock.averaged_from, .births = clock.births};
  for_each_state(*this, Restoring{checkpoint});
  for (int number = 0; number < model_.species(); ++number) {
    Species& own = species_[number];
    storage_.upload(number, own, checkpoint.get<Particle>(fmt::format("particles/{}", number)));
    const StoredSpecies stored = checkpoint.get<StoredSpecies>(fmt::format("species/{}", number), 1).front();
    own.age = stored.age;
    own.likeliest = stored.likeliest;
    own.key = stored.key;
    own.ceiling = stored.ceiling;
  }
  commit();
}

}  // namespace fieldscope::plasma
