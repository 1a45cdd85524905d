#include <functional>
#include <numeric>

#include "engine/compute/launch.h"
#include "engine/fracture/method/relief.h"

namespace fieldscope::fracture {
namespace {

constexpr double most_imbalance = 0.02;

struct Wrench {
  Point3 force;
  Point3 moment;
  double gross = 0;  ///< the sum of the forces' sizes

  FS_HOST_DEVICE Wrench operator+(const Wrench& other) const {
    return {force + other.force, moment + other.moment, gross + other.gross};
  }
};

struct WrenchOf {
  LoadsView loads;
  Instant instant;
  Point3 centre;

  FS_HOST_DEVICE Wrench operator()(Index k) const {
    const Point3 force = loads.action_on(static_cast<int>(k), instant).force;
    return {force, cross(loads.places[loads.particles[k]].point() - centre, force), std::sqrt(dot(force, force))};
  }
};

struct SubtractInertia {
  BodyView body;
  Point3 centre;
  Point3 acceleration;
  Point3 turning;
  Vectors<double> force;

  FS_HOST_DEVICE void operator()(Index index) const {
    const auto i = static_cast<int>(index);
    force.set(i, force[i] - (acceleration + cross(turning, body.places[i].point() - centre)) * body.volume(i));
  }
};

}  // namespace

void relieve_imbalance(const Body& body, const FreeMotions& free, const LoadsView& loads, Instant instant,
                       Vectors<double> force) {
  if (!free.any) return;
  const Executor& exec = body.executor();
  const Wrench net =
      exec.reduce("fracture.wrench", loads.count, Wrench{}, WrenchOf{loads, instant, free.centre}, std::plus{});
  const std::array wrench{net.force.x, net.force.y, net.force.z, net.moment.x, net.moment.y, net.moment.z};
  const auto answer = [&](int k) {
    return std::inner_product(wrench.begin(), wrench.end(), free.response.at(k).begin(), 0.0);
  };
  const SubtractInertia relief{
      body.view(), free.centre, {answer(0), answer(1), answer(2)}, {answer(3), answer(4), answer(5)}, force};
  const double imbalance =
      std::sqrt(free.volume * (dot(net.force, relief.acceleration) + dot(net.moment, relief.turning)));
  if (imbalance < most_imbalance * net.gross) exec.for_each("fracture.relieve", body.count(), relief);
}

}  // namespace fieldscope::fracture
