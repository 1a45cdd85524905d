#include "engine/plasma/gases/fits.h"

#include <cmath>
#include <functional>

#include "engine/plasma/constants.h"

namespace fieldscope::plasma {
namespace {

using std::pow;

/// `fit` gives 10⁻²⁰ m² for an energy in eV.
CrossSection tabulated(Reaction reaction, double threshold, const std::function<double(double)>& fit) {
  CrossSection section{.reaction = reaction, .threshold = threshold};
  for (int i = 0; i <= 900; ++i) {
    const double energy = threshold + 1e-4 * pow(10, i / 100.0);
    section.table.push_back({energy, 1e-20 * fit(energy)});
  }
  return section;
}

}  // namespace

// Electrons: Phelps and Petrović, Plasma Sources Sci. Technol. 8, R21 (1999). Ions: Phelps, J. Appl. Phys. 76, 747
// (1994), whose fits are for the energy in the laboratory.
GasProperties argon() {
  const auto elastic = [](double e) {
    const double low = 6 / pow(1 + e / 0.1 + pow(e / 0.6, 2), 3.3);
    const double high =
        1.1 * pow(e, 1.4) / (1 + pow(e / 15, 1.2)) / std::sqrt(1 + pow(e / 5.5, 2.5) + pow(e / 60, 4.1));
    return std::abs(low - high) + 0.05 / pow(1 + e / 10, 2) + 0.01 * pow(e, 3) / (1 + pow(e / 12, 6));
  };
  const auto excitation = [](double e) {
    return 0.034 * pow(e - 11.5, 1.1) * (1 + pow(e / 15, 2.8)) / (1 + pow(e / 23, 5.5)) +
           0.023 * (e - 11.5) / pow(1 + e / 80, 1.9);
  };
  const auto ionisation = [](double e) {
    return 970 * (e - 15.8) / pow(70 + e, 2) + 0.06 * pow(e - 15.8, 2) * std::exp(-e / 9);
  };
  const auto momentum = [](double e) { return 115 * pow(2 * e, -0.1) * pow(1 + 0.015 / (2 * e), 0.6); };
  const auto isotropic = [](double e) {
    return 20 / (std::sqrt(2 * e) * (1 + 2 * e)) + 30 * 2 * e / pow(1 + 2 * e / 3, 2.3);
  };
  return {.mass = 39.948 * atomic_mass,
          .opal_width = 10,
          .electrons = {tabulated(Reaction::elastic, 0, elastic), tabulated(Reaction::excitation, 11.5, excitation),
                        tabulated(Reaction::ionisation, 15.8, ionisation)},
          .ions = {{"Ar+",
                    {tabulated(Reaction::isotropic, 0, isotropic),
                     tabulated(Reaction::backscatter, 0, [&](double e) { return (momentum(e) - isotropic(e)) / 2; })}}},
          .own_ion = "Ar+"};
}

// Electrons: the fits in Berkeley's XPDP1. Ions: Phelps's, as in the benchmark of Turner et al., Phys. Plasmas 20,
// 013507 (2013).
GasProperties helium() {
  const auto elastic = [](double e) { return 85 / pow(e + 10, 1.1); };
  const auto excitation = [](double e) { return e < 27 ? 0.0208 * (e - 19.8) : 34 / (e + 200); };
  const auto ionisation = [](double e) { return 1000 * (e - 24.6) / ((e + 50) * pow(e + 300, 1.2)); };
  const auto isotropic = [](double e) { return 7.63 / std::sqrt(e); };
  const auto backward = [](double e) {
    return 10 / (pow(e / 1000, 0.15) * pow(1 + e / 1000, 0.25) * pow(1 + 5 / e, 0.15));
  };
  return {
      .mass = 4.002602 * atomic_mass,
      .opal_width = 15.8,
      .electrons = {tabulated(Reaction::elastic, 0, elastic), tabulated(Reaction::excitation, 19.8, excitation),
                    tabulated(Reaction::ionisation, 24.6, ionisation)},
      .ions = {{"He+", {tabulated(Reaction::isotropic, 0, isotropic), tabulated(Reaction::backscatter, 0, backward)}}},
      .own_ion = "He+"};
}

}  // namespace fieldscope::plasma
