#pragma once

#include "engine/fracture/method/observer.h"
#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// y = coefficient × x^exponent
struct PowerLaw {
  double coefficient;
  double exponent;
};

/// A material's constants in SI units. In plane stress `lame` is the plane's.
struct Material {
  double young = 0;
  double poisson = 0;
  double shear = 0;
  double lame = 0;
  std::optional<PowerLaw> paris;  ///< m a cycle against ΔK in MPa√m
  Kind kind;                      ///< but for its `propagation`, which needs a calibration

  /// E' in K² = E' G. In three dimensions it is that of plane strain.
  double crack_modulus(Space space) const {
    return space == Space::plane_stress ? young : young / (1 - poisson * poisson);
  }
};

struct Materials {
  std::vector<Material> list;
  std::vector<Kind> kinds;
  std::vector<std::uint16_t> kind_of;
  std::vector<Stress> rest_strains;  ///< of each kind, or none without prestress
  std::vector<LogEntry> notes;
};

/// With the no-fail zones and the prestress.
Materials assign_materials(const Settings& settings, const Particles& particles);
Material material_of(const Settings& settings, std::size_t index, const Particles& particles);

}  // namespace fieldscope::fracture
