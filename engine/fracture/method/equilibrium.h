#pragma once

#include "engine/base/errors.h"
#include "engine/fracture/method/coarse_space.h"
#include "engine/fracture/method/relief.h"

namespace fieldscope::fracture {

enum class Search : std::int64_t { going_on, found, hopeless };

/// The iterations have not converged.
struct NoEquilibrium : RunError {
  explicit NoEquilibrium(Vectors<double> last) : RunError("no equilibrium was found"), displacements(last) {}
  Vectors<double> displacements;
};

/// The scalars of the conjugate gradients, in device memory.
struct Iteration {
  double error = 0;  ///< rᵀ M⁻¹ r, which is about twice the energy of the error
  double least_error = 0;
  double target = 0;
  double step = 0;
  double turn = 0;
  std::int64_t count = 0;
  Search search = Search::going_on;
};

struct InnerProducts {
  double error = 0;      ///< rᵀ z
  double curvature = 0;  ///< zᵀ K z

  FS_HOST_DEVICE InnerProducts operator+(const InnerProducts& other) const {
    return {error + other.error, curvature + other.curvature};
  }
};

/// Finds the small displacements at which bonds and loads balance, by matrix-free conjugate gradients in the form of
/// Chronopoulos and Gear, which needs one sum an iteration.
class Equilibrium {
 public:
  /// `tolerance` is for the error in the energy norm, as a share of the displacements'.
  Equilibrium(Body& body, const DeviceLoads& loads, double tolerance);

  /// The first guess, and then the answer.
  Vectors<double> displacements() const { return vectors_.view(); }
  /// Sets the guess to 2 `last` - `earlier`.
  void extrapolate(Vectors<double> earlier, Vectors<double> last);

  void begin(Instant instant);
  /// Works for about that long. The search is hopeless if a load acts on a piece that nothing holds.
  Search iterate(double seconds);
  /// Of the last answer, roughly.
  double strain_energy() const { return progress_.energy; }
  std::int64_t iterations() const { return progress_.iterations; }

  /// Softens bonds for the answer's stretches, and breaks the most overstretched of the brittle ones. Returns whether
  /// one was broken.
  bool weaken();
  /// Call this after changing bonds by other means.
  void note_damage();

  void save(Archive& checkpoint);
  void restore(const Archive& checkpoint);

 private:
  struct Progress {
    Instant instant;
    double energy = 0;
    double largest_first_error = 0;
    std::int64_t iterations = 0;
    std::int64_t iterations_at_begin = 0;
    std::int64_t assembled_at = -1;
    std::int64_t damaged_since = 0;
  };

  Vectors<double> vector(int number) const { return vectors_.view().later(number); }
  void multiply();
  void find_direction();
  void start_from_residual(double slack);
  template <class Each>
  void list_state(const Each& each);

  Body& body_;
  LoadsView loads_;
  double tolerance_;
  Executor exec_;
  VectorBuffer<double> vectors_;
  VectorBuffer<double> mobility_;
  Buffer<double> pressure_;
  Buffer<double> scratch_;
  Buffer<Iteration> iteration_;
  Buffer<InnerProducts> partial_sums_;
  CoarseSpace coarse_;
  FreeMotions free_motions_;
  RecordedSteps recording_;
  Progress progress_;
  bool mobility_is_current_ = false;
};

}  // namespace fieldscope::fracture
