#pragma once

#include "engine/io/archive.h"
#include "engine/plasma/method/field_solver.h"
#include "engine/plasma/method/observer.h"

namespace fieldscope::plasma {

/// Particles and their field on a device, and the step that advances them.
class Plasma {
 public:
  /// Loads the particles, and solves for their field. `model` must outlive it. `now_and_then` may throw.
  Plasma(const Executor& exec, const Model& model, const std::function<void()>& now_and_then);
  ~Plasma();

  /// Takes at least one step, and stops early when the storage has grown. Throws a RunError if the particles outgrow
  /// the device, or their velocities are no longer finite.
  void advance_towards(std::int64_t step);
  /// From now on every `sample_every`th step adds to the averages. Zero drops them.
  void set_averaging(int sample_every);
  /// Takes the moments of this moment.
  void sample() { observer_.sample(subject(), false); }

  std::int64_t step() const { return clock_.step; }
  const Clock& clock() const { return clock_; }
  int sample_every() const { return sample_every_; }
  bool has_averages() const { return sample_every_ > 0 && step() - clock_.averaged_from >= sample_every_; }
  /// The particles moved since it was made, with a few empty slots.
  double pushes() const { return pushes_; }
  std::int64_t slots_in_use() const;
  const Species& species(int number) const { return species_[number]; }
  const Storage& storage() const { return storage_; }
  const FieldSolver& field() const { return field_; }
  const Observer& observer() const { return observer_; }
  std::vector<Flow> flows() const { return flows_.download(); }
  void draw(MapRecipe recipe, float* cells) const {
    observer_.draw(recipe, device_species_.data(), sample_every_ * model_.step, cells);
  }

  /// Names the time and the place of the strongest field.
  std::string overflow_message();

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  struct Tables;

  void load();
  void push();
  void finish_step();
  void solve_field();
  void queue_steps(std::int64_t count);
  bool is_sampled(std::int64_t step) const {
    return sample_every_ > 0 && (step - clock_.averaged_from) % sample_every_ == 0;
  }
  void read_back();
  void make_room();
  void sort_where_it_pays(std::int64_t steps_taken, std::span<const Species> before);
  /// After the host has changed the clock, the species or their storage.
  void commit();
  StaticFields fixed() const;
  Observer::Subject subject() {
    return {storage_, device_species_.data(), device_clock_.data(), field_.field(), fixed()};
  }

  template <class Self, class Store>
  static void for_each_state(Self& self, const Store& store);

  Executor exec_;
  const Model& model_;
  std::unique_ptr<const Tables> tables_;
  FieldSolver field_;
  Observer observer_;
  Storage storage_;
  Buffer<Word> counts_;
  Buffer<Planar> mean_fields_;  ///< of the species that subcycle
  Buffer<Flow> flows_;
  Buffer<SourceState> source_states_;
  Buffer<Incident> queue_;

  // The host's copies are fresh between calls.
  Clock clock_;
  std::vector<Species> species_;
  Buffer<Clock> device_clock_;
  Buffer<Species> device_species_;

  int sample_every_ = 0;
  std::int64_t batch_ = 32;  ///< the steps between two looks of the host
  double pushes_ = 0;
  RecordedSteps plain_steps_;
  RecordedSteps sampled_steps_;
};

}  // namespace fieldscope::plasma
