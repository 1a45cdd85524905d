#pragma once

#include "engine/plasma/method/sheet.h"
#include "engine/plasma/method/storage.h"

namespace fieldscope::plasma {

/// What a map of the cells shows.
struct MapRecipe {
  enum class Show { potential, quantity, field_strength, charge_density, temperature, ionisation_rate };

  Show show = Show::quantity;
  int which = 0;  ///< the quantity, or the species
  bool averaged = false;
};

/// Takes the particles' moments, and keeps the sums that averages are made of.
class Observer {
 public:
  /// What it reads on the device.
  struct Subject {
    const Storage& storage;
    const Species* species;
    const Clock* clock;
    const Planar* field;
    StaticFields fixed;
  };

  /// `model` must outlive it.
  Observer(const Executor& exec, const Model& model);

  /// The sheet of this moment. Its moments are those of the last sample.
  double* latest() { return latest_.data(); }
  const double* latest() const { return latest_.data(); }
  Word* ionisations() { return ionisations_.data(); }
  /// Null unless it is averaging.
  Word* impacts() { return impacts_.data(); }
  const Buffer<Word>& impact_counts() const { return impacts_; }

  /// Starts all sums from zero, or drops them.
  void set_averaging(bool on);
  /// Queues a sample.
  void sample(const Subject& subject, bool into_averages);

  double latest_potential(Index2 node) const;
  // Each place of these is a block of nodes.
  Survey survey_latest(Index2 block) const { return survey(latest_.data(), block); }
  Survey survey_average(Index2 block) const { return survey(sums_.data(), block); }
  Survey survey_phase(int phase, Index2 block) const {
    return survey(sums_.data() + (phase + 1) * sheet_.size(), block);
  }

  /// Queues the work that fills a value for each cell. `sample_time` is the time between samples.
  void draw(MapRecipe recipe, const Species* species, double sample_time, float* cells) const;

  template <class Self, class Store>
  static void for_each_state(Self& self, const Store& store) {
    store("latest", self.latest_);
    store("sums", self.sums_);
    store("ionisations", self.ionisations_);
    store("impacts", self.impacts_);
  }

 private:
  Survey survey(const double* values, Index2 block) const;

  Executor exec_;
  const Model& model_;
  Sheet sheet_;
  Buffer<std::uint8_t> buried_;
  Buffer<Word> moments_;  ///< by species, node and moment; zero between samples
  Buffer<Word> spectra_;  ///< likewise
  Buffer<double> latest_;
  Buffer<double> sums_;  ///< a sheet for all samples, then one for each phase if there are several
  Buffer<Word> ionisations_;
  Buffer<Word> impacts_;
};

}  // namespace fieldscope::plasma
