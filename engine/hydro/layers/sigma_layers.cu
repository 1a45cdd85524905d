#include <functional>
#include <numeric>
#include <span>

#include "engine/compute/launch.h"
#include "engine/hydro/layers/baroclinic.h"
#include "engine/hydro/layers/closure.h"
#include "engine/hydro/layers/fluxes.h"
#include "engine/hydro/layers/layer_output.h"
#include "engine/hydro/layers/layered_model.h"
#include "engine/hydro/layers/momentum.h"
#include "engine/hydro/layers/sigma_layers.h"
#include "engine/run/stored.h"

namespace fieldscope::hydro {
namespace {

template <class Real>
struct Fill {
  Real* values;
  Real value;
  FS_HOST_DEVICE void operator()(Index i) const { values[i] = value; }
};

/// Beyond each outer side stands, to begin with, the water of the cell inside.
template <class Real, int Sides>
struct CopyToOutside {
  Columns<Real> columns;

  FS_HOST_DEVICE void operator()(Index side) const {
    for (int plane = 0; plane < columns.fields * columns.layers; ++plane)
      columns.faces[plane][Sides * columns.flow.cells + side] =
          columns.values[plane][columns.flow.outer_sides[side].cell];
  }
};

template <class Real, int Sides>
class DeviceLayers final : public SigmaLayers<Real, Sides> {
 public:
  using Host = LayeredModel<Real, Sides>;
  using KEpsilon = KEpsilonClosure<Real>;
  static constexpr int first_tracer = Columns<Real>::first_tracer;

  DeviceLayers(const Executor& exec, const Model& model, const Tiling& tiling, const Host& host, Index outer_sides,
               const DeviceFlow<Real>& flow, const std::int32_t* renumbered)
      : exec_(exec),
        model_(model),
        layering_(model.layering),
        cells_(flow.cells),
        outer_sides_(outer_sides),
        renumbered_(renumbered),
        walls_{{static_cast<Real>(host.deficit)},
               static_cast<Real>(layering_.viscosity),
               static_cast<Real>(layering_.diffusivity)},
        sigma_(exec, host.sigma),
        neighbours_(exec, host.neighbours),
        facing_(exec, host.facing),
        geometry_(exec, host.geometry),
        roughness_(exec, host.roughness),
        gauge_cells_(exec, tiling.renumber(model.gauge_cells)),
        inflow_ranges_(exec, host.inflow_ranges),
        inflow_points_(exec, host.inflow_points),
        values_(exec, host.values),
        inflows_(exec, layering_.tracers.size() * outer_sides) {
    lay_out(flow);
    const int inner_levels = layering_.count() - 1;
    fill(columns_.viscosity[1], inner_levels, walls_.least_viscosity);
    fill(columns_.diffusivity[1], inner_levels, walls_.least_diffusivity);
    if (layering_.mixing == VerticalMixing::k_epsilon) {
      k_epsilon_ = {walls_, lasting("energy", inner_levels), lasting("dissipation", inner_levels)};
      fill(k_epsilon_.energy[0], inner_levels, KEpsilon::least_energy);
      fill(k_epsilon_.dissipation[0], inner_levels, KEpsilon::least_dissipation);
    }
    exec_.for_each("layers.outside", outer_sides_, CopyToOutside<Real, Sides>{columns_});
    if (model.hot_start && model.hot_start->layers) load(*model.hot_start->layers, false);
  }

  void step() override {
    exec_.for_each("layers.survey", cells_, SurveyColumn<Real, Sides>{columns_});
    run("layers.velocity_faces", PredictFaces<Real, Sides, false>{});
    run("layers.fluxes", LayerFluxes<Real, Sides>{static_cast<Real>(layering_.horizontal_diffusivity)});
    run("layers.carry_momentum", CarryFields<Real, Sides, false>{});
    if (!layering_.tracers.empty()) move_tracers();
    if (layering_.tracer_for(Tracer::Role::salinity) >= 0) {
      run("layers.buoyancy", buoyancy());
      run("layers.push_by_density", PushByDensity<Real, Sides>{});
    }
    run("layers.mix_momentum", MixMomentum<Real>{walls_.bed_drag});
    if (layering_.mixing == VerticalMixing::parabolic) run("layers.parabolic", ParabolicClosure<Real>{walls_});
    if (layering_.mixing == VerticalMixing::k_epsilon) run("layers.k_epsilon", k_epsilon_);
  }

  const Real* acceleration() const override { return columns_.acceleration[0]; }

  void capture(double time, const LayerArrays& arrays) const override {
    exec_.for_each("layers.capture", cells_,
                   CaptureCurrents<Real, Sides>{columns_, renumbered_, time, arrays.speed, arrays.velocity_x,
                                                arrays.velocity_y, arrays.velocity_z, arrays.viscosity});
    for (int field = first_tracer; float* values : arrays.tracers)
      exec_.for_each("layers.capture_tracer", cells_,
                     CaptureTracer<Real>{columns_, renumbered_, time, field++, values});
  }

  std::vector<double> values(int field) const override {
    Buffer<double> copy(exec_, columns_.layers * cells_);
    exec_.for_each("layers.copy_field", cells_, CopyField<Real>{columns_, renumbered_, field, copy.data()});
    return copy.download();
  }

  std::vector<double> gauge_profiles() const override {
    Buffer<double> copy(exec_, gauge_cells_.size() * (1 + columns_.fields * columns_.layers));
    exec_.for_each("layers.copy_profiles", std::ssize(model_.gauge_cells),
                   CopyProfiles<Real>{columns_, gauge_cells_.data(), copy.data()});
    return copy.download();
  }

  std::vector<TracerBudget> budgets() const override {
    const std::vector inflows = inflows_.download();
    std::vector<TracerBudget> budgets;
    for (int field = first_tracer; field < columns_.fields; ++field) {
      const auto first = inflows.begin() + (field - first_tracer) * outer_sides_;
      budgets.push_back(
          {exec_.reduce("layers.content", cells_, 0.0, TracerContent<Real>{columns_, field}, std::plus<>{}),
           std::accumulate(first, first + outer_sides_, 0.0)});
    }
    return budgets;
  }

  void save(Archive& checkpoint) const override {
    for (const auto& [name, values] : lasting_) {
      std::vector<Real> copy(values.size());
      copy_to_host(exec_, copy.data(), values.data(), values.size_bytes());
      checkpoint.put(name, std::move(copy));
    }
    Saving{checkpoint}("layers/inflows", inflows_);
  }

  void restore(const Archive& checkpoint) override {
    load(checkpoint, true);
    Restoring{checkpoint}("layers/inflows", inflows_);
  }

 private:
  /// Unless `all` are needed, what the checkpoint lacks stays as it is, such as a new tracer.
  void load(const Archive& checkpoint, bool all) {
    for (const auto& [name, values] : lasting_) {
      if (all || checkpoint.has(name))
        copy_to_device(exec_, values.data(), checkpoint.get<Real>(name, values.size()).data(), values.size_bytes());
    }
  }

  void move_tracers() {
    run("layers.tracer_faces", PredictFaces<Real, Sides, true>{});
    exec_.for_each("layers.cross_boundaries", static_cast<Index>(inflows_.size()),
                   CrossBoundaries<Real, Sides>{columns_, outer_sides_, static_cast<int>(model_.boundaries.size()),
                                                inflow_ranges_.data(), inflow_points_.data(), inflows_.data()});
    run("layers.carry_tracers", CarryFields<Real, Sides, true>{});
    run("layers.mix_tracers", MixTracers<Real>{});
  }

  template <class Stage>
  void run(const char* name, const Stage& stage) const {
    constexpr Index width = ColumnBlock<Real>::width;
    exec_.for_each_tile(name, (cells_ + width - 1) / width, ColumnKernel<Real, Stage>{columns_, stage});
  }

  FindBuoyancy<Real> buoyancy() const {
    const int temperature = layering_.tracer_for(Tracer::Role::temperature);
    return {first_tracer + layering_.tracer_for(Tracer::Role::salinity),
            temperature < 0 ? -1 : first_tracer + temperature, static_cast<Real>(model_.density - 1000),
            static_cast<Real>(model_.numerics.gravity / model_.density)};
  }

  void fill(Real* first, int planes, Real value) const {
    exec_.for_each("layers.fill", planes * cells_, Fill<Real>{first, value});
  }

  /// Memory that each step fills anew.
  Planes<Real> passing(int planes, Index stride) {
    return {memory_.emplace_back(exec_, planes * stride).data(), stride};
  }
  Planes<Real> passing(int planes) { return passing(planes, cells_); }
  /// Memory that a checkpoint holds.
  Planes<Real> lasting(const std::string& name, int planes) { return keep(name, passing(planes), planes); }
  Planes<Real> keep(const std::string& name, Planes<Real> first, int planes) {
    lasting_.emplace_back("layers/" + name, std::span(first[0], planes * cells_));
    return first;
  }

  void lay_out(const DeviceFlow<Real>& flow) {
    const double dry = model_.numerics.dry_depth;
    const int layers = layering_.count();
    const int fields = first_tracer + static_cast<int>(layering_.tracers.size());
    const auto part = [&](int index) { return Planes<const Real>{geometry_.data(), cells_}.from(2 * Sides * index); };
    columns_ = {.flow = flow,
                .layers = layers,
                .fields = fields,
                .sigma = sigma_.data(),
                .sides = {{neighbours_.data(), cells_},
                          {facing_.data(), cells_},
                          part(Host::offsets),
                          part(Host::weights),
                          part(Host::midpoints),
                          part(Host::normals),
                          part(Host::crests)},
                .roughness = roughness_.data(),
                .thin_depth = static_cast<Real>(std::max(2 * dry, std::min(100 * dry, 1e-3))),
                .values = {values_.data(), cells_},
                .moved = passing(fields * layers),
                .faces = passing(fields * layers, Sides * cells_ + outer_sides_),
                .fluxes = passing(Sides * layers),
                .volumes = passing(layers),
                .rises = lasting("rises", layers + 1),
                .buoyancy = passing(layers),
                .viscosity = lasting("viscosity", layers + 1),
                .diffusivity = lasting("diffusivity", layers + 1),
                .work = passing(2 * layers),
                .active = passing(1)[0],
                .room = passing(1)[0],
                .horizontal_viscosity = passing(1)[0],
                .wave_speed = lasting("wave_speed", 1)[0],
                .exchanges = passing(3 * Sides),
                .acceleration = lasting("acceleration", 2),
                .bed_excess = lasting("bed_excess", 2)};
    keep("velocity", columns_.values, first_tracer * layers);
    for (int field = first_tracer; const Tracer& tracer : layering_.tracers)
      keep(tracer.key, columns_.field(columns_.values, field++), layers);
  }

  Executor exec_;
  const Model& model_;
  const Layering& layering_;
  Index cells_;
  Index outer_sides_;
  const std::int32_t* renumbered_;
  Walls<Real> walls_;

  Buffer<Sigma<Real>> sigma_;
  Buffer<std::int32_t> neighbours_;
  Buffer<std::int32_t> facing_;
  Buffer<Real> geometry_;
  Buffer<Real> roughness_;
  Buffer<std::int32_t> gauge_cells_;
  Buffer<SeriesRange> inflow_ranges_;
  Buffer<SeriesPoint> inflow_points_;

  Buffer<Real> values_;
  Buffer<double> inflows_;
  std::vector<Buffer<Real>> memory_;
  std::vector<std::pair<std::string, std::span<Real>>> lasting_;

  Columns<Real> columns_{};
  KEpsilon k_epsilon_{};
};

}  // namespace

template <class Real, int Sides>
std::unique_ptr<SigmaLayers<Real, Sides>> SigmaLayers<Real, Sides>::create(const Executor& exec, const Model& model,
                                                                           const Tiling& tiling,
                                                                           const TiledModel<Real, Sides>& tiled,
                                                                           const DeviceFlow<Real>& flow,
                                                                           const std::int32_t* renumbered) {
  return std::make_unique<DeviceLayers<Real, Sides>>(exec, model, tiling,
                                                     LayeredModel<Real, Sides>(model, tiling, tiled),
                                                     std::ssize(tiled.outer_sides), flow, renumbered);
}

template class SigmaLayers<double, 3>;
template class SigmaLayers<double, 4>;
template class SigmaLayers<float, 3>;
template class SigmaLayers<float, 4>;

}  // namespace fieldscope::hydro
