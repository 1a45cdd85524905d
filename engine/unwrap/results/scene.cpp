#include "engine/unwrap/results/scene.h"

#include <algorithm>
#include <cmath>

#include "engine/io/projection.h"
#include "engine/unwrap/input/wavelength.h"
#include "engine/unwrap/results/stack_check.h"

namespace fieldscope::unwrap {
namespace {

constexpr const char* wrapped_key = "wrapped";

Field field_of(const Product& product, Palette palette) {
  return {product.key, product.label, product.unit, "", palette};
}

RasterLayer main_layer(const Stack& stack, const Settings& settings, bool with_results) {
  RasterLayer layer{stack.grid, {{wrapped_key, "Wrapped phase", "rad", "", Palette::cyclic}}};
  const auto add_if = [&](bool wanted, const Product& product, Palette palette) {
    if (wanted) layer.fields.push_back(field_of(product, palette));
  };
  const bool has_wavelength = std::ranges::any_of(
      stack.pairs, [&](const Pair& pair) { return wavelength_of(pair, settings.displacement).has_value(); });
  add_if(with_results || stack.pairs.front().coherence, products::coherence, Palette::grey);
  add_if(with_results, products::components, Palette::labels);
  add_if(with_results, products::unwrapped, Palette::sequential);
  add_if(with_results && has_wavelength, products::displacement, Palette::diverging);
  add_if(with_results, products::reliability, Palette::grey);
  add_if(with_results && !triplets_of(stack).empty(), products::closure_errors, Palette::sequential);
  if (layer.fields.back().key == products::closure_errors.key) layer.fields.back().cadence = Cadence::cumulative;
  return layer;
}

void add_path(LineLayer& lines, const std::vector<Point>& points, bool closed) {
  for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
    for (const Point end : {points[i], points[(i + 1) % points.size()]}) lines.segments.push_back({end.x, end.y});
  }
}

}  // namespace

Scene scene_of(const Stack& stack, const Settings& settings, bool with_results) {
  Scene scene{{{"Interferogram", main_layer(stack, settings, with_results)},
               {"Residues", RasterLayer{stack.grid, {field_of(products::residues, Palette::signs)}}, true}},
              stack.grid.bounds()};
  if (!stack.placed) {
    scene.length_unit = "px";
    scene.y_scale = -stack.grid.column_step.x / stack.grid.row_step.y;
  } else if (is_in_degrees(stack.grid.crs)) {
    scene.length_unit = "°";
    scene.y_scale = 1 / std::cos(std::clamp(scene.bounds.centre().y, -89.0, 89.0) * cycle / 360);
  }
  LineLayer masks;
  for (const DrawnMask& mask : settings.masks) add_path(masks, mask.region.outline(), true);
  if (!settings.masks.empty()) scene.layers.push_back({"Masks", masks});
  LineLayer faults;
  for (const Fault& fault : settings.faults) add_path(faults, fault.trace.points, false);
  if (!settings.faults.empty()) scene.layers.push_back({"Faults", faults});
  if (const std::optional<Point> point = settings.displacement.reference)
    scene.layers.push_back({"Reference", MarkerLayer{{{point->x, point->y}}, {"Reference"}}});
  return scene;
}

void show_signal(const Signal& signal, Frame& frame) {
  frame.fields[wrapped_key] = signal.phase;
  frame.fields[products::residues.key] = signal.residues;
  if (signal.coherence) frame.fields[products::coherence.key] = signal.coherence;
  frame.featured = wrapped_key;
}

void show_progress(const Unwrapper& unwrapper, Frame& frame) {
  const Signal& signal = unwrapper.signal();
  show_signal(signal, frame);
  const Merger* merger = unwrapper.merger();
  if (merger == nullptr) return;
  const auto writable = [&](const Product& product) {
    return frame.writable(merger->executor(), product.key, signal.extent.size());
  };
  draw_groups(signal, *merger, writable(products::components), writable(products::unwrapped));
  frame.featured = products::components.key;
}

void show_products(const Signal& signal, const Frame& products, Frame& frame) {
  show_signal(signal, frame);
  for (const auto& [key, buffer] : products.fields) frame.fields[key] = buffer;
  frame.stored_in = products.stored_in;
  // A cyclic field is wrapped when it is shown.
  frame.stored_in[wrapped_key] = products.stored_in.at(products::unwrapped.key);
  frame.featured =
      frame.fields.contains(products::displacement.key) ? products::displacement.key : products::unwrapped.key;
}

}  // namespace fieldscope::unwrap
