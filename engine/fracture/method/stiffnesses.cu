#include "engine/compute/launch.h"
#include "engine/fracture/method/stiffnesses.h"
#include "engine/fracture/method/weights.h"

namespace fieldscope::fracture {
namespace {

/// For the first particle of each shape.
struct FitCorrection {
  static constexpr int resident_blocks = 1;

  BodyView body;
  Weighting weighting;
  const std::int32_t* particles;
  Correction* corrections;

  FS_HOST_DEVICE void operator()(Index shape) const {
    const int i = particles[shape];
    const Row row = body.rows[i];
    const Point3 here = body.places[i].point();
    corrections[shape] = weighting.fit([&](const auto& visit) {
      for (int slot = 0; slot < row.length; ++slot) {
        const Link link = body.links[row.first + Index{slot} * body.stride];
        const Place there = body.places[i + link.step];
        if (link.stiffness != 0) visit(there.point() - here, there.size);
      }
    });
  }
};

/// For the first particle of each row.
struct WeighRow {
  static constexpr int resident_blocks = 2;

  BodyView body;
  Weighting weighting;
  const std::int32_t* particles;
  const std::int32_t* shape_of;
  const Correction* corrections;
  const Stress* rest_strains;
  Link* links;
  float* own;
  float* rest;

  FS_HOST_DEVICE void operator()(Index number) const {
    const int i = particles[number];
    const Row row = body.rows[i];
    for (int slot = 0; slot < row.length; ++slot) {
      const Index index = row.first + Index{slot} * body.stride;
      if (links[index].stiffness == 0) continue;
      const int other = i + links[index].step;
      // Both ends go from the lower number, and make two shares that add up without rounding, or action and reaction
      // would differ.
      const int low = smaller(i, other);
      const int high = larger(i, other);
      const Point3 offset = body.places[high].point() - body.places[low].point();
      const float of_low = share_of(low, high, offset);
      const float of_high = share_of(high, low, offset);
      const float mine = i == low ? of_low : of_high;
      const float theirs = i == low ? of_high : of_low;
      const float both = mine + theirs;
      links[index].stiffness = both;
      own[index] = mine >= theirs ? mine : both - theirs;
      if (rest != nullptr)
        rest[index] = static_cast<float>((rest_stretch(low, offset) + rest_stretch(high, offset)) / 2);
    }
  }

 private:
  /// Two materials act in series.
  FS_HOST_DEVICE float share_of(int i, int other, Point3 offset) const {
    const double modulus = 2 / (1 / body.kind(i).shear_energy + 1 / body.kind(other).shear_energy);
    return static_cast<float>(modulus * body.volume(i) *
                              weighting.weight(corrections[shape_of[i]], offset, body.places[other].size));
  }

  FS_HOST_DEVICE double rest_stretch(int i, Point3 n) const {
    const Stress& e = rest_strains[body.kind_of[i]];
    return (e[0] * n.x * n.x + e[1] * n.y * n.y + e[2] * n.z * n.z +
            2 * (e[3] * n.x * n.y + e[4] * n.y * n.z + e[5] * n.x * n.z)) /
           dot(n, n);
  }
};

}  // namespace

void weigh_bonds(const Body& body, Link* links, float* own, float* rest) {
  const Executor& exec = body.executor();
  const Model& model = body.model();
  const Weighting weighting{model.dimension, model.horizon};
  const Buffer<std::int32_t> shapes(exec, model.bonds.shapes.firsts);
  auto corrections = Buffer<Correction>::unset(exec, shapes.size());
  exec.for_each("fracture.fit", std::ssize(shapes),
                FitCorrection{body.view(), weighting, shapes.data(), corrections.data()});

  const Buffer<std::int32_t> owners(exec, model.bonds.row_owners);
  const Buffer<std::int32_t> shape_of(exec, model.bonds.shapes.of_particle);
  const Buffer<Stress> rest_strains(exec, model.rest_strains);
  exec.for_each("fracture.weigh", std::ssize(owners),
                WeighRow{body.view(), weighting, owners.data(), shape_of.data(), corrections.data(),
                         rest_strains.data(), links, own, rest});
}

}  // namespace fieldscope::fracture
