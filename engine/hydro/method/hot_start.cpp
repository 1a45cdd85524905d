#include "engine/hydro/method/hot_start.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"

namespace fieldscope::hydro {
namespace {

/// The later of each cell's two states, in the mesh's order.
template <class Real>
FlowState latest_state(const Archive& checkpoint, std::size_t cells, std::int64_t step) {
  const std::vector renumbered = checkpoint.get<std::int32_t>("flow/renumbered", cells);
  const std::vector states = checkpoint.get<Real>("flow/states", 6 * cells);
  const std::vector levels = checkpoint.has("flow/levels") ? checkpoint.get<std::int32_t>("flow/levels", cells)
                                                           : std::vector<std::int32_t>(cells);
  FlowState state;
  for (const std::int32_t cell : renumbered) {
    // All but the slowest cells have taken an even number of steps.
    const std::size_t first = (levels.at(cell) == levels.back() && step % 2 == 1 ? 3 * cells : 0) + cell;
    state.depth.push_back(states[first]);
    state.discharge.push_back({states[first + cells], states[first + 2 * cells]});
  }
  return state;
}

}  // namespace

std::uint32_t bed_checksum(const Model& model) {
  return checksum({reinterpret_cast<const char*>(model.bed.data()), model.bed.size() * sizeof(double)});
}

void describe_flow(const Model& model, Archive& checkpoint) {
  Value& attributes = checkpoint.attributes;
  attributes.edit("bed") = bed_checksum(model);
  attributes.edit("single") = model.numerics.precision == Precision::single_precision;
  attributes.edit("layers") = Value::List(model.layering.shares.begin(), model.layering.shares.end());
  if (std::ranges::any_of(model.boundaries, [](const Boundary& boundary) { return !boundary.tide.empty(); }))
    attributes.edit("tide_from") = model.tide_from();
  if (!model.weather.times.empty()) attributes.edit("weather_from") = model.weather_from();
}

HotStart hot_start_from(Archive checkpoint, const Model& model) {
  if (!checkpoint.has("flow/clock")) throw InputError("this is not the checkpoint of a shallow-water run");
  if (checkpoint.attributes["bed"] != bed_checksum(model))
    throw InputError("the checkpoint is of another mesh, or of other heights");
  const bool single = checkpoint.attributes["single"] == Value(true);
  const Value::List& shares = checkpoint.attributes["layers"].list();
  if (!shares.empty() && model.layering.count() > 0) {
    if (shares != Value::List(model.layering.shares.begin(), model.layering.shares.end()))
      throw InputError(fmt::format("the checkpoint has other layers, {} of them", shares.size()));
    if (single != (model.numerics.precision == Precision::single_precision))
      throw InputError(fmt::format("the checkpoint's layers are in {} precision", single ? "single" : "double"));
  }
  const Clock clock = checkpoint.get<Clock>("flow/clock", 1).front();
  FlowState state = single ? latest_state<float>(checkpoint, model.bed.size(), clock.step)
                           : latest_state<double>(checkpoint, model.bed.size(), clock.step);
  const auto from = [&](const char* key) {
    return checkpoint.attributes[key].is_null() ? clock.time : checkpoint.attributes[key].number();
  };
  return {clock, std::move(state), from("tide_from"), from("weather_from"),
          shares.empty() ? nullptr : std::make_shared<const Archive>(std::move(checkpoint))};
}

}  // namespace fieldscope::hydro
