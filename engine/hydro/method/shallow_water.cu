#include <algorithm>
#include <functional>
#include <limits>
#include <optional>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/compute/launch.h"
#include "engine/hydro/layers/sigma_layers.h"
#include "engine/hydro/method/coast.h"
#include "engine/hydro/method/forcing.h"
#include "engine/hydro/method/hot_start.h"
#include "engine/hydro/method/instability.h"
#include "engine/hydro/method/output_kernels.h"
#include "engine/hydro/method/records.h"
#include "engine/hydro/method/shallow_water.h"
#include "engine/hydro/method/step_levels.h"
#include "engine/hydro/method/stepper.h"
#include "engine/run/stored.h"

namespace fieldscope::hydro {
namespace {

template <class Real, int Sides>
class TiledShallowWater final : public ShallowWater {
 public:
  TiledShallowWater(const Executor& exec, const Model& model, const Tiling& tiling,
                    const TiledModel<Real, Sides>& tiled)
      : exec_(exec),
        model_(model),
        cells_(static_cast<Index>(model.bed.size())),
        datum_(tiled.datum),
        host_sides_(tiled.outer_sides),
        renumbered_(exec, tiling.renumbered),
        stepper_(exec, tiled),
        outer_sides_(exec, tiled.outer_sides),
        bed_(exec, tiled.bed),
        inverse_area_(exec, tiled.inverse_area),
        inverse_reach_(exec, tiled.inverse_reach),
        forcing_(exec, ForcingTables(model, tiled)),
        side_forcing_(exec, outside_levels(tiling, tiled)),
        records_(exec, model, tiling),
        states_(exec, 6 * cells_),
        history_(exec, 4 * cells_),
        passages_(exec, host_sides_.size()),
        device_clock_(exec, 1) {
    if (model.is_coastal()) coast_.emplace(exec, model, tiling);
    flow_ = view();
    for (const std::int32_t level : tiling.levels) cell_steps_ += 1 << (tiling.top_level() - level);
    set_initial_state(tiling);
    if (model.layering.count() > 0)
      layers_ = SigmaLayers<Real, Sides>::create(exec, model, tiling, tiled, flow_, renumbered_.data());
    clock_.time = clock_.previous_time = model.start_time();
    clock_.rate = exec_.reduce("hydro.initial_rate", cells_, 0.0, InitialRate<Real>{flow_}, Larger{});
    device_clock_.upload({&clock_, 1});
    force_boundaries(true);
    advance_clock(true);
    read_clock();
    if (model.hot_start) keep_pace(model.hot_start->clock);
  }

  void advance(Index steps, double stop_time) override {
    if (layers_) {
      advance_layers(steps, stop_time);
      return;
    }
    exec_.for_each("hydro.release_clock", 1, ReleaseClock{flow_.clock, stop_time});
    exec_.repeat(recording_, std::min(steps, Index{most_steps_at_once}), [this] {
      begin_round(1);
      step();
    });
    read_clock();
  }

  const Clock& clock() const override { return clock_; }

  double cell_steps() const override { return cell_steps_; }
  GaugeRecords gauge_records() const override { return records_.download(clock_.recorded); }

  FlowState state(double time) const override {
    Buffer<double> depth(exec_, cells_);
    Buffer<Point> discharge(exec_, cells_);
    exec_.for_each("hydro.state", cells_,
                   CopyState<Real>{flow_, renumbered_.data(), time, depth.data(), discharge.data()});
    return {depth.download(), discharge.download()};
  }

  void capture(double time, const FieldArrays& fields) const override {
    exec_.for_each("hydro.capture", cells_, CaptureFields<Real>{flow_, renumbered_.data(), datum_, time, fields});
  }

  double volume(double time) const override {
    return exec_.reduce("hydro.volume", cells_, 0.0, CellVolume<Real>{flow_, time}, std::plus<>{});
  }

  std::vector<BoundaryFlow> boundary_flows(double time) const override {
    std::vector<BoundaryFlow> flows(model_.boundaries.size());
    const std::vector<Passage> passages = passages_.download();
    for (std::size_t side = 0; side < passages.size(); ++side) {
      if (host_sides_[side].boundary < 0) continue;
      BoundaryFlow& flow = flows[host_sides_[side].boundary];
      flow.volume += passages[side].volume - passages[side].rate * (clock_.time - time);
      flow.discharge += passages[side].rate;
    }
    return flows;
  }

  const Layers* layers() const override { return layers_.get(); }

  /// The arrays are in the order of the tiling, so that is stored with them.
  void save(Archive& checkpoint) const override {
    checkpoint.put("flow/renumbered", renumbered_.download());
    for_each_changing(*this, Saving{checkpoint});
    if (coast_) Saving{checkpoint}("flow/levels", coast_->levels());
    if (layers_) layers_->save(checkpoint);
    describe_flow(model_, checkpoint);
  }

  void restore(const Archive& checkpoint) override {
    if (checkpoint.attributes["bed"] != bed_checksum(model_))
      throw InputError("its heights differ from the checkpoint's, so the run cannot be resumed", "input.terrain");
    if (checkpoint.get<std::int32_t>("flow/renumbered") != renumbered_.download()) {
      throw InputError("its cells differ from the checkpoint's, so the run cannot be resumed", "input.terrain");
    }
    for_each_changing(*this, Restoring{checkpoint});
    if (layers_) layers_->restore(checkpoint);
    exec_.for_each("hydro.release_clock", 1, ReleaseClock{flow_.clock, 0});
    read_clock();
  }

 private:
  /// Goes on with the steps that another run was about to take, unless they are too long for this one.
  void keep_pace(const Clock& earlier) {
    constexpr double rounding = 1.0001;
    if (earlier.dt <= rounding * clock_.dt) clock_.dt = earlier.dt;
    clock_.layer_rate = earlier.layer_rate;
    clock_.round_steps = earlier.round_steps;
    device_clock_.upload({&clock_, 1});
  }

  void advance_layers(Index steps, double stop_time) {
    exec_.for_each("hydro.release_clock", 1, ReleaseClock{flow_.clock, std::numeric_limits<double>::infinity()});
    clock_.recorded = 0;
    const Index most = std::min(steps, most_steps_at_once - model_.layering.most_steps);
    while (clock_.time < stop_time && clock_.recorded < most) {
      const int count = steps_in_next_round();
      begin_round(count);
      exec_.repeat(recording_, count, [this] { step(); });
      layers_->step();
      read_clock();
    }
  }

  /// As many as the currents allow. Rounds grow gradually, since a flow from rest has no currents to go by.
  int steps_in_next_round() const {
    constexpr double layer_cfl = 0.7;
    const double duration = std::min(layer_cfl * model_.numerics.cfl / clock_.layer_rate, model_.numerics.longest_step);
    const auto most = std::clamp<std::int64_t>(2 * clock_.round_steps, 1, model_.layering.most_steps);
    return static_cast<int>(std::clamp(duration / clock_.dt, 1.0, static_cast<double>(most)));
  }

  void begin_round(int steps) const {
    if (coast_)
      exec_.for_each(
          "hydro.begin_round", cells_,
          BeginRound<Real, Sides>{flow_, coast_->weather(), layers_ ? layers_->acceleration() : nullptr, steps});
  }

  /// Advances the flow by one MUSCL-Hancock step.
  void step() {
    force_boundaries(false);
    stepper_.step(flow_);
    advance_clock(false);
  }

  void force_boundaries(bool starting) const {
    exec_.for_each_tile("hydro.force_boundaries", forcing_.count(), forcing_.kernel(flow_, starting));
  }

  void advance_clock(bool starting) {
    const Numerics& numerics = model_.numerics;
    exec_.for_each_tile("hydro.advance_clock", 1,
                        AdvanceClock<Real>{flow_, numerics.cfl, numerics.longest_step, records_.view(), starting});
  }

  void read_clock() {
    clock_ = device_clock_.download().front();
    if (!(clock_.dt > 0)) report_instability(*model_.mesh, state(clock_.time), clock_.time);
  }

  template <class Self, class Visit>
  static void for_each_changing(Self& self, const Visit& visit) {
    visit("flow/states", self.states_);
    visit("flow/history", self.history_);
    visit("flow/passages", self.passages_);
    visit("flow/clock", self.device_clock_);
    if (self.coast_) visit("flow/earlier", self.coast_->earlier());
  }

  DeviceFlow<Real> view() {
    float* history = history_.data();
    return {
        .cells = cells_,
        .states = states_.data(),
        .history = {history, history + cells_, history + 2 * cells_, history + 3 * cells_},
        .clock = device_clock_.data(),
        .bed = bed_.data(),
        .inverse_area = inverse_area_.data(),
        .inverse_reach = inverse_reach_.data(),
        .outer_sides = outer_sides_.data(),
        .forcing = side_forcing_.data(),
        .passages = passages_.data(),
        .constants = {static_cast<Real>(model_.numerics.gravity), static_cast<Real>(model_.numerics.dry_depth),
                      static_cast<Real>(model_.viscosity.mixing_length),
                      static_cast<Real>(model_.viscosity.smagorinsky), static_cast<Real>(model_.viscosity.constant)},
        .wet_depth = static_cast<Real>(model_.thresholds.wet_depth),
        .coast = coast_ ? coast_->view() : Coast<Real>{}};
  }

  void set_initial_state(const Tiling& tiling) {
    std::vector<Real> state(3 * cells_);
    std::vector<float> history(history_.size());
    parallel_for(cells_, [&](Index cell) {
      const double depth = model_.start().depth[tiling.original[cell]];
      const Point discharge =
          depth > model_.numerics.dry_depth ? model_.start().discharge[tiling.original[cell]] : Point{};
      state[cell] = static_cast<Real>(depth);
      state[cells_ + cell] = static_cast<Real>(discharge.x);
      state[2 * cells_ + cell] = static_cast<Real>(discharge.y);
      history[cell] = static_cast<float>(depth);
      history[2 * cells_ + cell] = std::numeric_limits<float>::infinity();
      history[3 * cells_ + cell] = static_cast<float>(depth + model_.thresholds.arrival_rise);
    });
    states_.upload(state);
    history_.upload(history);
  }

  /// Beyond an open boundary the water stays as it was at the start.
  std::vector<SideForcing<Real>> outside_levels(const Tiling& tiling, const TiledModel<Real, Sides>& tiled) const {
    std::vector<SideForcing<Real>> levels;
    for (const OuterSide<Real>& side : tiled.outer_sides) {
      const auto depth = static_cast<Real>(model_.initial.depth[tiling.original[side.cell]]);
      levels.push_back({{depth > 0 ? tiled.bed[side.cell] + depth : abyss<Real>}});
    }
    return levels;
  }

  Executor exec_;
  const Model& model_;
  Index cells_;
  double cell_steps_ = 0;
  double datum_;
  std::vector<OuterSide<Real>> host_sides_;

  Buffer<std::int32_t> renumbered_;
  Stepper<Real, Sides> stepper_;
  Buffer<OuterSide<Real>> outer_sides_;
  Buffer<Real> bed_;
  Buffer<Real> inverse_area_;
  Buffer<Real> inverse_reach_;
  Forcing forcing_;
  Buffer<SideForcing<Real>> side_forcing_;
  Records records_;

  Buffer<Real> states_;
  Buffer<float> history_;
  Buffer<Passage> passages_;
  Buffer<Clock> device_clock_;
  std::optional<CoastBuffers<Real, Sides>> coast_;

  DeviceFlow<Real> flow_{};
  std::unique_ptr<SigmaLayers<Real, Sides>> layers_;
  Clock clock_;
  RecordedSteps recording_;
};

template <class Real, int Sides>
std::unique_ptr<ShallowWater> create_tiled(const Executor& exec, const Model& model) {
  const Tiling tiling(*model.mesh, *model.neighbours, Sides, step_levels(model));
  return std::make_unique<TiledShallowWater<Real, Sides>>(exec, model, tiling, TiledModel<Real, Sides>(model, tiling));
}

}  // namespace

std::unique_ptr<ShallowWater> ShallowWater::create(const Executor& exec, const Model& model) {
  const bool triangles = model.mesh->most_sides() == 3;
  if (model.numerics.precision == Precision::single_precision) {
    return triangles ? create_tiled<float, 3>(exec, model) : create_tiled<float, 4>(exec, model);
  }
  return triangles ? create_tiled<double, 3>(exec, model) : create_tiled<double, 4>(exec, model);
}

std::size_t ShallowWater::bytes_needed(const Model& model) {
  const std::size_t sides = model.mesh->most_sides();
  // The bands of a time-step level are narrow, and have long rings.
  const std::size_t cells_in_a_tile =
      (sides == 3 ? 205 : 185) - (model.numerics.local_steps && model.layering.count() == 0 ? 70 : 0);
  const std::size_t tiles = (sides == 3 ? sizeof(Tile<double, 3>) : sizeof(Tile<double, 4>)) / cells_in_a_tile;
  std::size_t numbers = model.is_coastal() ? 23 + sides : 9;
  if (const std::size_t layers = model.layering.count(); layers > 0)
    numbers += 12 + 13 * sides + layers * (12 + sides + (2 + sides) * (2 + model.layering.tracers.size()));
  const std::size_t in_double = tiles + numbers * sizeof(double);
  const bool single = model.numerics.precision == Precision::single_precision;
  return model.bed.size() * ((single ? in_double * 11 / 20 : in_double) + 5 * sizeof(float)) +
         model.weather.air.size() * sizeof(Air) +
         most_steps_at_once *
             (model.gauge_cells.size() * sizeof(Conserved<double>) + (1 + model.sections.size()) * sizeof(double));
}

}  // namespace fieldscope::hydro
