#pragma once

#include <complex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/date.h"

namespace fieldscope::hydro {

struct Constituent {
  std::string name;
  double speed = 0;          ///< rad/s
  bool astronomical = true;  ///< or else the user's own, whose phase counts from t = 0

  bool operator==(const Constituent&) const = default;
  double period() const;
  /// f e^(i(V + u)) at the start, which takes a `TidalConstant` to a `Harmonic`. One without a date.
  std::complex<double> phasor(std::optional<Date> start) const;
};

/// By any usual spelling. The result has NOAA's.
std::optional<Constituent> find_constituent(std::string_view name);
/// The same, but throws an InputError.
Constituent constituent_named(std::string_view name);

/// The words of "M2, S2 K1".
std::vector<std::string> listed_names(std::string_view text);

/// The main constituents that shallow water makes of these, and that are not among them.
std::vector<Constituent> overtides_of(const std::vector<Constituent>& parents);

}  // namespace fieldscope::hydro
