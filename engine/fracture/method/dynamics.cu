#include <algorithm>
#include <bit>

#include "engine/fracture/method/dynamics.h"
#include "engine/fracture/method/step_kernels.h"
#include "engine/fracture/method/sums.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {
namespace {

/// Gershgorin's bound on ω². Since θ² ≤ dimension × Σ w s², the pressure stiffens no mode by more than `stiffening`.
struct BoundFrequency {
  double stiffening;
  double* squares;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const BodyView& body = family.body;
    const int i = family.i;
    double stiffness = 0;
    for (const Point3 row : self_stiffness(family))
      stiffness = larger(stiffness, std::abs(row.x) + std::abs(row.y) + std::abs(row.z));
    const double contact = body.kind(i).contact_stiffness * body.places[i].size;
    squares[i] = 2 * larger(stiffening * stiffness + contact, 4 * contact) / (body.kind(i).inertia * body.volume(i));
  }
};

template <class Real>
struct Prepare {
  Motion<Real> motion;
  Exposure exposure;
  const Point3* velocities;
  double time_step;
  Real* mobility;
  float* safe_stretch;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const BodyView& body = family.body;
    const int i = family.i;
    double weakest = never;
    family.for_each_intact([&](const Bond<double>& bond) {
      weakest = smaller(weakest, Strength::between(body.kind(i), body.kind(bond.other)).onset);
    });
    safe_stretch[i] = static_cast<float>(0.999 * weakest);  // both ends must look, however they round
    mobility[i] = static_cast<Real>(time_step * time_step / (body.kind(i).inertia * body.volume(i)));
    if (velocities != nullptr) motion.velocity.set(i, (velocities[i] * time_step).as<Real>());
    if ((exposure.flags[i] & Exposure::exposed) != 0) exposure.add(i, *motion.clock);
    if (body.broken_bonds(i) > 0) exposure.note_lost_bond(body, i, *motion.clock);
  }
};

struct Widen {
  Vectors<float> from;
  Vectors<double> to;

  FS_HOST_DEVICE void operator()(Index i) const { to.set(static_cast<int>(i), from[static_cast<int>(i)].as<double>()); }
};

struct MotionSums {
  Point3 momentum;
  double energy = 0;

  FS_HOST_DEVICE MotionSums operator+(const MotionSums& other) const {
    return {momentum + other.momentum, energy + other.energy};
  }

  FS_HOST_DEVICE static MotionSums of(Point3 velocity, double mobility) {
    return {velocity * (1 / mobility), dot(velocity, velocity) / (2 * mobility)};
  }
};

template <class Real>
struct MotionOf {
  Motion<Real> motion;

  FS_HOST_DEVICE MotionSums operator()(Index i) const {
    return MotionSums::of(motion.velocity[static_cast<int>(i)].template as<double>(), motion.mobility[i]);
  }
};

struct WorkOf {
  const LoadRecord* records;
  FS_HOST_DEVICE double operator()(Index k) const { return records[k].work; }
};

std::vector<LoadRecord> first_records(const Model& model, double time_step) {
  std::vector<LoadRecord> records(model.loading.particles.size());
  for (std::size_t k = 0; k < records.size() && !model.velocities.empty(); ++k)
    records[k].velocity = model.velocities[model.loading.particles[k]] * time_step;
  return records;
}

std::vector<std::uint8_t> first_exposure(const Model& model) {
  std::vector<std::uint8_t> flags(model.places.size());
  for (std::size_t i = 0; i < flags.size(); ++i)
    flags[i] = model.on_surface[i] * (Exposure::exposed | Exposure::outermost) |
               model.bonds.screened[i] * Exposure::lacks_bonds;
  return flags;
}

std::vector<ToolState> first_tools(const Model& model, double time_step) {
  std::vector<ToolState> states;
  for (const Tool& tool : model.loading.tools) states.emplace_back(tool).tool.velocity = tool.velocity * time_step;
  return states;
}

template <class Real>
class Verlet final : public Dynamics {
 public:
  Verlet(Body& body, const DeviceLoads& loads, const DynamicsOptions& options)
      : body_(body), loads_(loads.view()), options_(options) {
    const Buffer<Point3> velocities(exec_, model_.velocities);
    sweep_with(ListSweep<double>{}, "fracture.prepare", body_,
               Prepare<Real>{motion_, exposure_, velocities.data(), options.time_step, mobility_.data(),
                             safe_stretch_.data()});
  }

  void advance(Index steps) override {
    exec_.repeat(recording_, steps, [this] { step(); });
    steps_ = clock_.download().front().step;
  }

  Snapshot snapshot() override {
    const Vectors<Real> all = displacements_.view();
    return {in_double(all.later(steps_ & 1), 0), in_double(all.later(~steps_ & 1), 1), options_.time_step,
            in_double(velocity_.view(), 2)};
  }

  Balance balance() const override {
    const double time_step = options_.time_step;
    MotionSums sums = exec_.reduce("fracture.motion", count_, MotionSums{}, MotionOf<Real>{motion_}, std::plus{});
    Balance found{.contact_energy = sum_of(contact_energy_),
                  .work = exec_.reduce("fracture.work", loads_.count, 0.0, WorkOf{records_.data()}, std::plus{})};
    for (const ToolState& state : tools_.download()) {
      const Tool& tool = state.tool;
      if (tool.inertia != never) sums = sums + MotionSums::of(tool.velocity, time_step * time_step / tool.inertia);
      found.work += state.work;
      const Point3 start = model_.loading.tools[found.tools.size()].centre;
      found.tools.push_back({state.force * (1 / model_.spacing), (tool.centre - start) * model_.spacing,
                             tool.velocity * (model_.spacing / time_step)});
    }
    found.kinetic_energy = sums.energy;
    found.momentum = sums.momentum * (time_step / model_.spacing);
    return found;
  }

  void save(Archive& checkpoint) override { list_state(Saving{checkpoint}); }

  void restore(const Archive& checkpoint) override {
    list_state(Restoring{checkpoint});
    advance(0);
  }

 private:
  /// The search for contacts mostly waits for memory, so it runs beside the bonds.
  void step() {
    aside_.wait_for(exec_.record());
    if (options_.contact) aside_.for_each("fracture.bin", contacts_.workers, BinParticles<Real>{contacts_});
    if (options_.contact || contacts_.tool_count > 0)
      aside_.for_each("fracture.repel", contacts_.workers, Repel<Real>{contacts_});
    with_terms(body_.terms(), [this](auto terms) { move<terms>(); });
    exec_.wait_for(aside_.record());
    const int pushers = std::min(count_, 32768);
    exec_.for_each("fracture.push", pushers, ApplyPushes<Real>{motion_, pushes_.data(), pushers});
    exec_.for_each("fracture.load", loads_.count,
                   ApplyLoads<Real>{motion_, loads_, records_.data(), options_.time_step});
    const int warps = std::min(count_, 3072);
    exec_.for_each("fracture.weaken", Warp::threads(exec_, warps),
                   WeakenStrained<Real>{body_.view(), motion_, pressure_.data(), strained_.data(), exposure_, warps});
    exec_.for_each("fracture.tick", 1, Tick<Real>{contacts_, options_.time_step});
  }

  template <Terms terms>
  void move() {
    if constexpr (terms != Terms::none) {
      if (body_.is_state_based())
        sum_over_bonds<Real, terms>("fracture.dilate", body_, Dilate<Real, terms>{motion_, pressure_.data()});
    }
    sum_over_bonds<Real, terms>("fracture.move", body_,
                                Move<Real, terms>{motion_, pressure_.data(), safe_stretch_.data(), strained_.data()});
  }

  Vectors<double> in_double(Vectors<Real> vectors, [[maybe_unused]] int copy) {
    if constexpr (std::same_as<Real, double>) {
      return vectors;
    } else {
      exec_.for_each("fracture.widen", count_, Widen{vectors, wide_.view().later(copy)});
      return wide_.view().later(copy);
    }
  }

  Contacts<Real> contacts() {
    const auto surface = static_cast<int>(std::ranges::count(model_.on_surface, 1));
    return {.body = body_.view(),
            .motion = motion_,
            .exposure = exposure_,
            .workers = std::min(count_, surface + surface / 4 + 65536),
            .buckets = buckets_.data(),
            .bucket_mask = static_cast<std::uint32_t>(buckets_.size() - 1),
            .binned = binned_.data(),
            .reach = 1.01F * std::ranges::max(model_.places, {}, &Place::size).size,
            .horizon = static_cast<float>(model_.horizon),
            .quantum = std::ranges::max(model_.kinds, {}, &Kind::contact_stiffness).contact_stiffness * 0x1p-46,
            .between_particles = options_.contact,
            .tools = tools_.data(),
            .tool_count = static_cast<int>(tools_.size()),
            .energy = contact_energy_.data(),
            .pushes = pushes_.data()};
  }

  template <class Each>
  void list_state(const Each& each) {
    each("clock", clock_);
    each("displacements", displacements_);
    each("velocity", velocity_);
    each("load_records", records_);
    each("exposure", exposure_flags_);
    each("exposed", exposed_);
    each("contact_energy", contact_energy_);
    each("tools", tools_);
  }

  Body& body_;
  LoadsView loads_;
  DynamicsOptions options_;
  const Model& model_ = body_.model();
  Executor exec_ = body_.executor();
  Executor aside_{exec_.device()};
  int count_ = body_.count();
  std::size_t size_ = model_.places.size();
  Buffer<Clock> clock_{exec_, std::vector<Clock>(1)};
  VectorBuffer<Real> displacements_{body_, 2};
  VectorBuffer<Real> velocity_{body_};
  VectorBuffer<double> wide_{body_, std::same_as<Real, double> ? 0 : 3};
  Buffer<Real> mobility_{exec_, size_};
  Buffer<Real> pressure_{exec_, body_.is_state_based() ? size_ : 0};
  Buffer<float> safe_stretch_{exec_, size_};
  Buffer<std::int32_t> strained_{exec_, size_};
  Buffer<LoadRecord> records_{exec_, first_records(model_, options_.time_step)};
  Buffer<std::uint8_t> exposure_flags_{exec_, first_exposure(model_)};
  Buffer<std::int32_t> exposed_{exec_, size_};
  Buffer<Word> buckets_{exec_, std::bit_ceil(size_ / 2 + 4096)};
  Buffer<Binned> binned_{exec_, size_};
  Buffer<double> contact_energy_{exec_, size_};
  Buffer<Push<Real>> pushes_{exec_, size_};
  Buffer<ToolState> tools_{exec_, first_tools(model_, options_.time_step)};
  Motion<Real> motion_{clock_.data(), displacements_.view(), displacements_.view().later(1), velocity_.view(),
                       mobility_.data()};
  Exposure exposure_{exposure_flags_.data(), exposed_.data()};
  Contacts<Real> contacts_ = contacts();
  RecordedSteps recording_;
  Index steps_ = 0;
};

}  // namespace

double stable_time_step(const Body& body) {
  const Model& model = body.model();
  const double bulk_share = std::max(0.0, std::ranges::max(model.kinds, {}, &Kind::bulk_share).bulk_share);
  Buffer<double> squares(body.executor(), model.places.size());
  sweep_with(ListSweep<double>{}, "fracture.frequency", body,
             BoundFrequency{1 + model.dimension * bulk_share, squares.data()});
  return 2 / std::sqrt(largest_of(squares));
}

std::unique_ptr<Dynamics> Dynamics::create(Body& body, const DeviceLoads& loads, const DynamicsOptions& options) {
  if (options.single) return std::make_unique<Verlet<float>>(body, loads, options);
  return std::make_unique<Verlet<double>>(body, loads, options);
}

}  // namespace fieldscope::fracture
