#include "engine/unwrap/input/drawings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/io/projection.h"

namespace fieldscope::unwrap {
namespace {

/// In these coordinates the centres of pixels are whole numbers.
std::vector<Point> in_pixels(std::vector<Point> points, const Grid& grid) {
  for (Point& point : points) point = grid.to_pixel(point) - Point{0.5, 0.5};
  return points;
}

/// The first whole number from `x` on, within 0 to `end`.
int next_pixel(double x, int end) { return static_cast<int>(std::ceil(std::clamp(x, 0.0, 1.0 * end))); }

void apply_mask(const std::vector<Point>& corners, Hides hides, Interferogram& input) {
  const auto mask_row = [&](int row) {
    for_each_run(corners, hides == Hides::inside, row, input.extent.columns, [&](int first, int end) {
      for (int column = first; column < end; ++column) input.mask(input.extent.index({row, column}));
    });
  };
  parallel_for(input.extent.rows, mask_row, 16);
}

/// Gives the pixels of one row their side of the nearest stretch of fault.
class RowMarker {
 public:
  RowMarker(int row, std::span<FaultSide> sides) : row_(row), sides_(sides), distances_(sides.size(), reach) {}

  void add(const std::vector<Point>& trace) {
    for (std::size_t i = 0; i + 1 < trace.size(); ++i) {
      if (trace[i] != trace[i + 1]) add_stretch(trace[i], trace[i + 1]);
    }
  }

 private:
  /// The filter's largest window reaches this far.
  static constexpr double reach = tile_side;
  /// So that no step to one of eight neighbours gets across.
  static constexpr double bank_width = 1.5;

  void add_stretch(Point from, Point to) {
    if (row_ < std::min(from.y, to.y) - reach || row_ > std::max(from.y, to.y) + reach) return;
    const Point along = to - from;
    const auto x_at = [&](double y, double level) {
      return from.x + along.x * (along.y == 0 ? level : std::clamp((y - from.y) / along.y, 0.0, 1.0));
    };
    const auto [left, right] = std::minmax({x_at(row_ - reach, 0), x_at(row_ + reach, 1)});
    const auto columns = static_cast<int>(sides_.size());
    for (int column = next_pixel(left - reach, columns); column < next_pixel(right + reach, columns); ++column) {
      const Point pixel{1.0 * column, 1.0 * row_};
      const double aside = cross(along, pixel - from) / length(along);
      const double distance = distance_to_segment(pixel, from, to);
      // At a corner both stretches are as near, and the one that the pixel lies more squarely beside is right.
      const double rank = distance - 1e-6 * std::abs(aside);
      if (rank >= distances_[column]) continue;
      distances_[column] = rank;
      sides_[column] = static_cast<FaultSide>((aside < 0 ? -1 : 1) * (distance <= bank_width ? on_fault : near_fault));
    }
  }

  int row_;
  std::span<FaultSide> sides_;
  std::vector<double> distances_;
};

}  // namespace

void place_on_grid(Settings& settings, const Grid& grid) {
  const auto require = [&](const std::vector<Point>& points, const std::string& key) {
    const Box box = bounds_of(in_pixels(points, grid));
    if (box.max.x >= -0.5 && box.max.y >= -0.5 && box.min.x < grid.columns - 0.5 && box.min.y < grid.rows - 0.5) return;
    const Box scene = grid.bounds();
    throw InputError(
        fmt::format("lies outside the scene, where x runs from {:.8g} to {:.8g} and y from {:.8g} to {:.8g}",
                    scene.min.x, scene.max.x, scene.min.y, scene.max.y),
        key);
  };
  for (std::size_t i = 0; i < settings.masks.size(); ++i)
    require(settings.masks[i].region.outline(), fmt::format("masks[{}].region", i));
  for (std::size_t i = 0; i < settings.faults.size(); ++i)
    require(settings.faults[i].trace.points, fmt::format("faults[{}].trace", i));
  std::optional<Point>& reference = settings.displacement.reference;
  if (!reference) return;
  if (is_in_degrees(grid.crs) && std::abs(reference->x) <= 360)
    reference->x += 360 * std::rint((grid.bounds().centre().x - reference->x) / 360);
  require({*reference}, "displacement.reference");
}

void apply_drawings(const Settings& settings, const Grid& grid, Interferogram& input) {
  for (const DrawnMask& mask : settings.masks) apply_mask(in_pixels(mask.region.outline(), grid), mask.hides, input);
  if (settings.faults.empty()) return;
  std::vector<std::vector<Point>> traces;
  traces.reserve(settings.faults.size());
  for (const Fault& fault : settings.faults) traces.push_back(in_pixels(fault.trace.points, grid));
  input.faults.assign(input.extent.size(), far_from_fault);
  const auto mark_row = [&](int row) {
    RowMarker marker(row, std::span(input.faults).subspan(input.extent.index({row, 0}), input.extent.columns));
    for (const std::vector<Point>& trace : traces) marker.add(trace);
  };
  parallel_for(input.extent.rows, mark_row, 16);
}

}  // namespace fieldscope::unwrap
