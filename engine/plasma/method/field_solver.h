#pragma once

#include <functional>
#include <memory>

#include "engine/compute/buffer.h"
#include "engine/plasma/method/sheet.h"

namespace fieldscope::plasma {

class Poisson;
struct Turnover;

inline constexpr int most_electrodes = 64;

/// For each metre of depth.
struct ElectrodeState {
  double voltage = 0;
  double charge = 0;    ///< on its surface
  double supplied = 0;  ///< the charge that has come through its wire
  double work = 0;      ///< that the wire has done
};

/// Of one electrode in one phase.
struct WaveformSums {
  double steps = 0;
  double voltage = 0;
  double supplied = 0;
};

/// From the particles' counts on the nodes to the electric field.
class FieldSolver {
 public:
  /// `model` must outlive it. `between_solutions` is called now and then, and may throw.
  FieldSolver(const Executor& exec, const Model& model, const std::function<void()>& between_solutions);
  ~FieldSolver();

  /// Queues the solution, with the turnover to the next step. Writes the potential, field and densities to `sheet`.
  void update(const Turnover& turnover, double* sheet);

  Planar* field() { return field_.data(); }
  Word* surface_counts() { return surface_counts_.data(); }
  const Buffer<double>& space_charge() const { return space_charge_; }
  const Buffer<double>& gas_areas() const { return gas_areas_; }
  std::vector<ElectrodeState> electrodes() const { return states_.download(); }
  /// By phase, then by electrode.
  std::vector<WaveformSums> waveforms() const { return waveforms_.download(); }
  void clear_waveforms() { exec_.clear(waveforms_.data(), waveforms_.bytes()); }
  /// In J/m: half the sum of charge times potential.
  double energy(const double* sheet) const;

  template <class Self, class Store>
  static void for_each_state(Self& self, const Store& store) {
    store("field", self.field_);
    store("space_charge", self.space_charge_);
    store("surface_counts", self.surface_counts_);
    store("electrodes", self.states_);
    store("waveforms", self.waveforms_);
  }

 private:
  std::vector<double> unit_solution(int electrode);
  void prepare_circuits();

  Executor exec_;
  const Model& model_;
  std::unique_ptr<Poisson> poisson_;
  Buffer<std::array<Slope, 2>> slopes_;
  Buffer<double> fixed_charge_;
  Buffer<double> gas_areas_;
  Buffer<Electrode> electrodes_;
  Buffer<Term> terms_;
  Buffer<Harmonic> harmonics_;
  Buffer<SeriesPoint> tables_;
  Buffer<int> driven_{exec_, 0};             ///< the electrodes that are not grounded
  Buffer<double> unit_solutions_{exec_, 0};  ///< of those
  Buffer<double> gains_{exec_, 0};
  Buffer<double> capacitances_{exec_, 0};

  Buffer<Planar> field_;
  Buffer<double> space_charge_;  ///< C/m on each node
  Buffer<Word> surface_counts_;
  Buffer<ElectrodeState> states_;
  Buffer<WaveformSums> waveforms_;
};

}  // namespace fieldscope::plasma
