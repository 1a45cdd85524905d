#pragma once

#include <string>
#include <vector>

#include "engine/base/series.h"

namespace fieldscope::plasma {

enum class Reaction { elastic, effective, excitation, ionisation, attachment, isotropic, backscatter };

inline constexpr const char* electron_projectile = "e";

struct CrossSection {
  Reaction reaction = Reaction::elastic;
  std::string projectile = electron_projectile;  ///< or an ion, such as "Ar^+"
  std::string target;
  double threshold = 0;    ///< the energy lost, eV
  double target_mass = 0;  ///< kg, or zero if it is not given
  Series table;            ///< m² against eV in the centre of mass
  std::string database;
  std::string origin;  ///< "FILE:LINE"

  bool is_inelastic() const {
    return reaction == Reaction::excitation || reaction == Reaction::ionisation || reaction == Reaction::attachment;
  }
  /// Linear in the table, with its ends held. Zero up to the threshold, and before a table of an inelastic process.
  double at(double energy) const;
};

/// "elastic", or "excitation at 11.5 eV"
std::string label_for(Reaction reaction, double threshold);

}  // namespace fieldscope::plasma
