#include "engine/hydro/tides/astronomy.h"

#include <cmath>
#include <complex>

#include "engine/base/angles.h"

namespace fieldscope::hydro {
namespace {

constexpr double century = 36525 * 86400.0;
constexpr Date j2000{946'728'000};

/// Degrees at noon on 2000-01-01, and degrees a century.
struct Motion {
  double origin;
  double rate;

  double at(Date date) const {
    return std::fmod(origin + rate * (date.seconds - j2000.seconds) / century, 360) * degree;
  }
};

constexpr Motion lunar_perigee{83.3532, 4069.0137};
constexpr Motion lunar_node{125.0445, -1934.1363};
constexpr std::array mean_motions{Motion{0, 360 * 36525.0}, Motion{218.3164, 481'267.8812},
                                  Motion{280.4665, 36'000.7698}, lunar_perigee, Motion{282.9373, 1.7195}};

/// Where the moon's orbit crosses the equator: its inclination I, its right ascension ν, and its longitude ξ in the
/// orbit.
struct Orbit {
  double tilt;
  double nu;
  double xi;

  explicit Orbit(double node) {
    constexpr double obliquity = 23.452 * degree;
    constexpr double inclination = 5.145 * degree;
    tilt = std::acos(std::cos(inclination) * std::cos(obliquity) -
                     std::sin(inclination) * std::sin(obliquity) * std::cos(node));
    nu = std::asin(std::sin(inclination) * std::sin(node) / std::sin(tilt));
    const double arc = std::atan2(std::sin(obliquity) * std::sin(node) / std::sin(tilt),
                                  std::cos(node) * std::cos(nu) + std::sin(node) * std::sin(nu) * std::cos(obliquity));
    xi = std::remainder(node - arc, full_turn);
  }
};

/// f e^(iu)
std::complex<double> modulation(Family family, Date date) {
  const auto [tilt, nu, xi] = Orbit(lunar_node.at(date));
  const double perigee = lunar_perigee.at(date) - xi;
  const double sine = std::sin(tilt);
  const double half_cosine = std::cos(tilt / 2);
  const auto turn = [](double angle) { return std::polar(1.0, angle); };
  const std::complex o1 = sine * half_cosine * half_cosine / 0.3800 * turn(2 * xi - nu);
  const std::complex j1 = std::sin(2 * tilt) / 0.7214 * turn(-nu);
  const std::complex m2 = std::pow(half_cosine, 4) / 0.9154 * turn(2 * xi - 2 * nu);
  switch (family) {
    case Family::solar: break;
    case Family::mm: return (2.0 / 3 - sine * sine) / 0.5021;
    case Family::mf: return sine * sine / 0.1578 * turn(-2 * xi);
    case Family::o1: return o1;
    case Family::j1: return j1;
    case Family::oo1: return sine * std::pow(std::sin(tilt / 2), 2) / 0.0164 * turn(-2 * xi - nu);
    // The same two lines. By tradition M1 is scaled by the weaker, so that its factor is near 1.5.
    case Family::m1:
      return o1 * turn(-2 * xi) * (1.5 * std::cos(tilt) / (half_cosine * half_cosine) + 0.5 * turn(-2 * perigee));
    case Family::no1: return j1 + 0.3596 * o1 * turn(-2 * (perigee + xi));
    // These add the sun's share to the moon's.
    case Family::k1: return 0.9468 * (std::sin(2 * tilt) * turn(-nu) + 0.3347);
    case Family::k2: return 4.3640 * (sine * sine * turn(-2 * nu) + 0.0727);
    case Family::m2: return m2;
    case Family::l2: return m2 * (1.0 - 6 * std::pow(std::tan(tilt / 2), 2) * turn(2 * perigee));
    case Family::eta2: return sine * sine / 0.1565 * turn(-2 * nu);
    case Family::m3: return std::pow(half_cosine, 6) / 0.8758 * turn(3 * xi - 3 * nu);
  }
  return 1;
}

}  // namespace

MeanAngles mean_angles(Date date) {
  MeanAngles angles{};
  for (std::size_t i = 0; i < angles.size(); ++i) angles[i] = mean_motions[i].at(date);
  return angles;
}

MeanAngles mean_rates() {
  MeanAngles rates{};
  for (std::size_t i = 0; i < rates.size(); ++i) rates[i] = mean_motions[i].rate * degree / century;
  return rates;
}

NodalCorrection nodal_correction(Family family, Date date) {
  const std::complex<double> value = modulation(family, date);
  return {std::abs(value), std::arg(value)};
}

}  // namespace fieldscope::hydro
