#pragma once

// What the kernels compute with. Lengths are in spacings, so that a lattice has whole coordinates. Energies are in
// joules, and so a force is in joules a spacing.

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/base/host_array.h"
#include "engine/base/space.h"
#include "engine/fracture/method/loading.h"

namespace fieldscope::fracture {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// xx, yy, zz, xy, yz, xz
using Stress = std::array<double, 6>;

struct alignas(16) Place {
  float x;
  float y;
  float z;
  float size;  ///< the side of a cube, or a square, with the particle's volume

  constexpr Point3 point() const { return {x, y, z}; }
  constexpr double volume(int dimension) const { return 1.0 * size * size * (dimension == 3 ? size : 1); }
};

/// A bond uses up (range / reference)^exponent of its life in a cycle whose range of stretch exceeds the threshold.
struct WearLaw {
  double reference = never;
  double exponent = 1;
  double threshold = 0;
};

/// What particles of one material and one zone have in common.
struct Kind {
  int material = 0;
  double shear_energy = 0;  ///< (dimension + 2) μ, times the unit volume
  double bulk_share = 0;    ///< (λ - μ) over (dimension + 2) μ, which is zero in a bond-based material
  double inertia = 0;       ///< the mass of the unit volume, times the spacing squared
  double contact_stiffness = 0;
  double onset = never;     ///< the stretch at which a bond begins to soften
  double critical = never;  ///< and at which it breaks
  bool no_fail = false;
  WearLaw initiation;
  WearLaw propagation;
  double constraint = 0;     ///< in plane strain, σzz is this times σxx + σyy,
  double stress_across = 0;  ///< plus this, in Pa
};

/// A bond holds the energy ½ k s² at the stretch s.
struct alignas(8) Link {
  std::int32_t step;  ///< from the particle's index to its neighbour's. Steps never fall along a row.
  float stiffness;    ///< k, or zero in a slot without a bond
};

struct alignas(16) Row {
  std::int64_t first;
  std::int32_t length;  ///< a multiple of `slots_at_once`
  std::int32_t bonds;   ///< that the uncracked body has
};

inline constexpr int slots_at_once = 4;
inline constexpr int most_stencil_slots = 256;

/// Whether a thread takes a particle, or a warp does with a thread for each bond.
enum class Mapping { automatic, particle, bond };

/// Particles that are alike, of which the first stands for all.
struct Classes {
  std::vector<std::int32_t> of_particle;
  std::vector<std::int32_t> firsts;
};

/// Each particle has a row of slots. On a lattice a slot stands for an offset of the stencil, and particles with equal
/// surroundings share a row, so that the rows stay in the cache. Elsewhere each has a list of its own.
struct Bonds {
  std::vector<Index3> stencil;  ///< empty for lists
  Mapping mapping = Mapping::particle;
  int stride = 1;  ///< from slot to slot
  std::vector<Row> rows;
  std::vector<std::int32_t> row_owners;  ///< the first particle of each row
  Classes shapes;                        ///< by kind and by the offsets of the family
  HostArray<Link> links;                 ///< with a stiffness of one for each bond, which a `Body` replaces
  std::vector<std::uint32_t> intact;     ///< bit b of [w * particles + i] is for slot 32 w + b
  std::vector<std::uint8_t> screened;    ///< whether a gap hides a particle within the horizon from this one
  std::vector<std::int32_t> order;       ///< of the runs of 32 particles, such that neighbours are worked on together
  std::int64_t count = 0;                ///< each counted from both ends
};

struct Model {
  int dimension = 3;
  double spacing = 1;      ///< m
  double unit_volume = 1;  ///< m³
  double horizon = 3.015;
  bool on_lattice = true;
  std::vector<Place> places;
  std::vector<std::uint16_t> kind_of;
  std::vector<Kind> kinds;
  std::vector<Stress> rest_strains;  ///< of each kind, or none without prestress
  std::vector<std::uint8_t> on_surface;
  std::vector<Point3> velocities;  ///< at the start, in spacings a second; empty if the body is at rest
  Bonds bonds;
  Loading loading;
};

}  // namespace fieldscope::fracture
