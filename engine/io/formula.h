#pragma once

#include <memory>
#include <string>

#include "engine/base/geometry.h"

namespace fieldscope {

/// A function of x and y that a user has typed, such as `1e16 * sin(pi * x / 0.02)`. Copies share their state, so one
/// thread at a time may use them.
class Formula {
 public:
  Formula(double constant = 0) : constant_(constant) {}
  /// Throws an InputError that says what cannot be read.
  explicit Formula(const std::string& text);

  bool is_constant() const { return !parsed_; }
  /// Throws an InputError where the value is not finite.
  double operator()(Point place) const;

 private:
  struct Parsed;
  double constant_ = 0;
  std::shared_ptr<Parsed> parsed_;
};

}  // namespace fieldscope
