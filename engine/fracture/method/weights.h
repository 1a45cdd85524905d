#pragma once

// A particle's bonds have weights w such that Σ w n n n n is the isotropic tensor of a full horizon. Its energy and
// stress are then exact for every uniform strain and every Poisson ratio: on surfaces, and among irregular points too.

#include <vector>

#include "engine/fracture/method/quartics.h"

namespace fieldscope::fracture {

/// Turns the plain weights of a family into corrected ones: w = plain × scale × exp(a quartic form of the direction).
struct Correction {
  Quartics form;
  double scale = 1;
};

struct Weighting {
  int dimension;
  double horizon;

  /// Equal for an offset and its opposite. The plain weight is that of a constant micromodulus, where a neighbour on
  /// the horizon counts with the part of its volume that lies inside.
  FS_HOST_DEVICE double weight(const Correction& correction, Point3 offset, double size) const {
    const double distance = root(dot(offset, offset));
    const double inside = smaller((horizon - distance) * reciprocal(size) + 0.5, 1.0);
    const double plain = distance * inside * size * size * (dimension == 3 ? size : 1);
    return correction.scale * plain * std::exp(Quartics::of(offset).dotted(correction.form));
  }

  /// The correction that departs least from the plain weights, in the sense of entropy, by Newton's method on the dual
  /// problem. A small penalty keeps it bounded where a corner lacks some directions.
  ///
  /// `family(visit)` calls `visit(offset, size)` for each neighbour.
  template <class Family>
  FS_HOST_DEVICE Correction fit(const Family& family) const {
    constexpr double penalty = 5e-4;
    constexpr int most_iterations = 40;
    Correction found;
    const auto add_up = [&](auto sums) {
      family([&](Point3 offset, double size) { sums.add(Quartics::of(offset), weight(found, offset, size)); });
      return sums;
    };
    Moments moments = add_up(Moments{});
    if (moments.total == 0) return found;
    found.scale = dimension / moments.total;

    QuarticMatrix curvature;
    for (int iteration = 0;; ++iteration) {
      moments = add_up(Moments{});
      Quartics misfit = Quartics::isotropic(dimension);
      misfit.add(moments.quartics, -1);
      misfit.add(found.form, -penalty);
      const double error = root(misfit.dotted(misfit));
      if (error < 1e-5 || iteration == most_iterations) break;
      if (iteration == 0 || error > 3e-3) curvature = add_up(QuarticMatrix{}).factor(penalty);
      const Quartics step = curvature.solve(misfit);
      double steepest = 1;
      if (step.dotted(step) > 1)
        family([&](Point3 offset, double /*size*/) { steepest = larger(steepest, Quartics::of(offset).dotted(step)); });
      found.form.add(step, 1 / steepest);
    }
    // With Σ w no greater than the dimension, the energy is never negative.
    found.scale *= smaller(1.0, dimension / moments.total);
    return found;
  }

  /// The offsets of a full family on a lattice, in the order of the particles' numbers.
  std::vector<Index3> stencil() const;

 private:
  struct Moments {
    Quartics quartics;
    double total = 0;

    FS_HOST_DEVICE void add(const Quartics& q, double w) {
      quartics.add(q, w);
      total += w;
    }
  };
};

}  // namespace fieldscope::fracture
