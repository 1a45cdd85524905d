#pragma once

#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

/// The states that a load cycle passes through.
struct Cycle {
  Vectors<double> states;  ///< one after another
  int count = 1;
  double ratio = 1;  ///< each state also occurs scaled by this
};

/// Silling and Askari's remaining life of each bond, counted up from 0 to 1 as wear.
class Wear {
 public:
  explicit Wear(Body& body);

  struct Jump {
    double cycles;
    bool broke;
  };
  /// Goes on by as many cycles as wear the busiest bond by `share` of its life, or else until a bond breaks, but by
  /// `most_cycles` at most.
  Jump jump(const Cycle& cycle, double share, double most_cycles);

  Buffer<float>& values() { return wear_; }

 private:
  Body& body_;
  Buffer<float> wear_;
  Buffer<float> rates_;
  Buffer<double> fastest_;
  Buffer<double> most_urgent_;
};

}  // namespace fieldscope::fracture
