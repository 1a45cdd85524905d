#include "engine/compute/launch.h"
#include "engine/compute/warp.h"
#include "engine/fracture/method/coarse_space.h"

namespace fieldscope::fracture {
namespace {

/// The modes of an aggregate begin with the three that lie in the plane.
struct RigidMotion {
  Point3 shift;
  Point3 turn;

  FS_HOST_DEVICE double& mode(int number) {
    if (number < 2) return shift[number];
    if (number < 4) return number == 2 ? turn.z : shift.z;
    return turn[number - 4];
  }
};

/// Zᵀ r: the force and the moment on each aggregate.
struct Gather {
  const Place* places;
  const std::int32_t* starts;
  const std::int32_t* members;
  const Point3* centres;
  int modes;
  Vectors<double> forces;
  double* sums;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const Index aggregate = Warp::item(thread);
    RigidMotion sum;
    for (int k = starts[aggregate] + Warp::lane(); k < starts[aggregate + 1]; k += Warp::lanes) {
      const Point3 force = forces[members[k]];
      sum = {sum.shift + force, sum.turn + cross(places[members[k]].point() - centres[aggregate], force)};
    }
    unrolled<6>([&](int mode) {
      const double total = Warp::sum(sum.mode(mode));
      if (mode < modes && Warp::lane() == 0) sums[aggregate * modes + mode] = total;
    });
  }
};

struct MultiplyDense {
  const double* matrix;
  const double* factor;
  int size;
  double* product;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const double* row = matrix + Warp::item(thread) * size;
    std::array<double, 8> sums{};
    for (int first = 8 * Warp::lane(); first < size; first += 8 * Warp::lanes)
      unrolled<8>([&](int k) { sums[k] += row[first + k] * factor[first + k]; });
    double sum = 0;
    unrolled<8>([&](int k) { sum += sums[k]; });
    sum = Warp::sum(sum);
    if (Warp::lane() == 0) product[Warp::item(thread)] = sum;
  }
};

/// D⁻¹ r + Z c, along the free axes.
struct Spread {
  const Place* places;
  const std::int32_t* aggregate_of;
  const Point3* centres;
  int modes;
  const double* motions;
  Vectors<double> mobility;
  Vectors<double> residual;
  Vectors<double> result;

  FS_HOST_DEVICE void operator()(Index index) const {
    const auto i = static_cast<int>(index);
    const int aggregate = aggregate_of[i];
    RigidMotion motion;
    unrolled<6>([&](int mode) { motion.mode(mode) = mode < modes ? motions[aggregate * modes + mode] : 0; });
    Point3 moved = motion.shift + cross(motion.turn, places[i].point() - centres[aggregate]);
    const Point3 free = mobility[i];
    const Point3 force = residual[i];
    unrolled<3>([&](int axis) { moved[axis] = free[axis] > 0 ? moved[axis] + free[axis] * force[axis] : 0; });
    result.set(i, moved);
  }
};

constexpr Extent3 colours{{3, 3, 3}};

}  // namespace

CoarseSpace::CoarseSpace(const Body& body, Vectors<double> mobility)
    : body_(body),
      mobility_(mobility),
      aggregates_(body.model()),
      of_particle_(body.executor(), aggregates_.of_particle),
      starts_(body.executor(), aggregates_.starts),
      members_(body.executor(), aggregates_.members),
      centres_(body.executor(), aggregates_.centres),
      inverse_(body.executor(), aggregates_.unknowns() * aggregates_.unknowns()),
      forces_(body.executor(), aggregates_.unknowns()),
      motions_(body.executor(), aggregates_.unknowns()) {}

void CoarseSpace::gather(Vectors<double> forces) {
  const Executor& exec = body_.executor();
  exec.for_each("fracture.gather", Warp::threads(exec, std::ssize(aggregates_.cells)),
                Gather{body_.view().places, starts_.data(), members_.data(), centres_.data(), aggregates_.modes, forces,
                       forces_.data()});
}

void CoarseSpace::spread(Vectors<double> residual, Vectors<double> result) {
  body_.executor().for_each("fracture.spread", body_.count(),
                            Spread{body_.view().places, of_particle_.data(), centres_.data(), aggregates_.modes,
                                   motions_.data(), mobility_, residual, result});
}

void CoarseSpace::precondition(Vectors<double> residual, Vectors<double> result) {
  const Executor& exec = body_.executor();
  const int size = aggregates_.unknowns();
  gather(residual);
  exec.for_each("fracture.coarse", Warp::threads(exec, size),
                MultiplyDense{inverse_.data(), forces_.data(), size, motions_.data()});
  spread(residual, result);
}

/// Aggregates three boxes apart have no neighbour in common, so all of one colour are moved at once.
void CoarseSpace::assemble(Vectors<double> factor, Vectors<double> product, const std::function<void()>& multiply) {
  const int size = aggregates_.unknowns();
  const int modes = aggregates_.modes;
  const std::vector<Index3>& cells = aggregates_.cells;
  const auto are_neighbours = [&](int a, int b) { return colours.contains(cells[a] - cells[b] + Index3{1, 1, 1}); };
  std::vector<double> matrix(inverse_.size());
  for (int probe = 0; probe < colours.size() * modes; ++probe) {
    std::vector<int> moved;
    std::vector<double> motions(size);
    for (int a = 0; a < std::ssize(cells); ++a) {
      if (colours.index({cells[a].x % 3, cells[a].y % 3, cells[a].z % 3}) == probe / modes)
        motions[moved.emplace_back(a * modes + probe % modes)] = 1;
    }
    if (moved.empty()) continue;
    motions_.upload(motions);
    body_.executor().clear(product.data, Vectors<double>::size(product.count) * sizeof(double));
    spread(product, factor);
    multiply();
    gather(product);
    const std::vector<double> forces = forces_.download();
    for (const int column : moved) {
      for (int row = 0; row < std::ssize(cells) * modes; ++row) {
        if (are_neighbours(row / modes, column / modes)) matrix[column * size + row] = forces[row];
      }
    }
  }
  inverse_.upload(damped_inverse(std::move(matrix), size));
}

double CoarseSpace::assembly_cost() const {
  const auto bonds = static_cast<double>(body_.model().bonds.count);
  const double product_seconds = body_.executor().device().is_cuda() ? 3e-5 + bonds / 2e11 : bonds / 1e9;
  return std::pow(3, body_.view().dimension) * aggregates_.modes +
         std::pow(aggregates_.unknowns(), 3) * 2e-10 / product_seconds;
}

}  // namespace fieldscope::fracture
