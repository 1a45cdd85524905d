#pragma once

#include <complex>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/hydro/tides/constituents.h"

namespace fieldscope::hydro {

/// A e^(-ig), for an amplitude A and a lag g in degrees.
std::complex<double> lagging(double amplitude, double phase);

struct TidalConstant {
  Constituent constituent;
  std::complex<double> amplitude;  ///< m, as from `lagging`
};

/// The level about the mean, `time` seconds after the start, with the nodal corrections of the start.
std::vector<double> predict_tide(std::span<const TidalConstant> constants, std::optional<Date> start,
                                 std::span<const double> times);

/// The constituents to take from a file.
class Subset {
 public:
  /// All, if there are no `names`.
  explicit Subset(std::string_view names = {});

  /// Nothing if it is not wanted. Throws an InputError for an unknown name if all are.
  std::optional<Constituent> pick(std::string_view name) const;
  const std::vector<Constituent>& wanted() const { return wanted_; }

 private:
  std::vector<Constituent> wanted_;
};

/// The constants of one station, or of places along a boundary.
struct TideTable {
  std::vector<TidalConstant> constants;
  std::vector<Point> positions;  ///< one for each constant, or none
  std::vector<double> nodes;     ///< likewise, counted from 1

  bool is_uniform() const { return positions.empty() && nodes.empty(); }
};

/// Whether a text file holds constants, and not a series.
bool holds_constants(const std::filesystem::path& file);

/// Reads a table, or a station's JSON.
TideTable read_tide_table(const std::filesystem::path& file, const Subset& subset = Subset());

}  // namespace fieldscope::hydro
