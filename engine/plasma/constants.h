#pragma once

/// CODATA 2018, in SI units.
namespace fieldscope::plasma {

inline constexpr double elementary_charge = 1.602176634e-19;
inline constexpr double electron_mass = 9.1093837015e-31;
inline constexpr double atomic_mass = 1.66053906660e-27;
inline constexpr double vacuum_permittivity = 8.8541878128e-12;
inline constexpr double boltzmann = 1.380649e-23;

}  // namespace fieldscope::plasma
