#include "engine/piv/calibration/plate.h"

#include <deque>
#include <map>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/statistics.h"
#include "engine/piv/calibration/dots.h"
#include "engine/piv/calibration/point_index.h"

namespace fieldscope::piv {
namespace {

/// The steps to the next dot along X and along Y.
using Steps = std::array<Point, 2>;
/// Dots by their index, with their place in the grid.
using Grid = std::map<int, std::array<int, 2>>;

constexpr double tolerance = 0.15;  // of a step
constexpr std::size_t fewest_dots = 9;

/// The shortest step within 25° of `direction` that leads from the dot to others both ahead and back.
std::optional<Point> step_along(const PointIndex& dots, int from, Point direction) {
  const Point start = dots.points()[from];
  std::optional<Point> best;
  for (const Point other : dots.points()) {
    const Point step = other - start;
    if (dot(step, direction) <= 0.9 * length(step) || (best && length(step) >= length(*best))) continue;
    if (dots.nearest(start - step, tolerance * length(step)) >= 0) best = step;
  }
  return best;
}

/// Each dot hands its own steps on, so that the grid may bend and shrink.
Grid spread_from(const PointIndex& dots, int seed, Steps first_steps) {
  Grid grid{{seed, {0, 0}}};
  for (std::deque<std::pair<int, Steps>> front{{seed, first_steps}}; !front.empty(); front.pop_front()) {
    const auto [from, steps] = front.front();
    for (const auto& [axis, sign] : {std::pair{0, 1}, {0, -1}, {1, 1}, {1, -1}}) {
      const Point start = dots.points()[from];
      const int to = dots.nearest(start + steps.at(axis) * sign, tolerance * length(steps.at(axis)));
      if (to < 0 || grid.contains(to)) continue;
      (grid[to] = grid[from]).at(axis) += sign;
      front.emplace_back(to, steps).second.at(axis) = (dots.points()[to] - start) * sign;
    }
  }
  return grid;
}

/// The largest that grows from one of some dots.
std::pair<Grid, Steps> find_grid(const PointIndex& dots, const PlateView& view) {
  std::pair<Grid, Steps> best;
  const auto count = static_cast<int>(dots.points().size());
  for (int seed = 0; seed < count; seed += count / 40 + 1) {
    const std::optional<Point> along_x = step_along(dots, seed, view.x_direction);
    const std::optional<Point> along_y = step_along(dots, seed, view.y_direction);
    if (!along_x || !along_y) continue;
    const Steps steps{*along_x, *along_y};
    if (Grid grid = spread_from(dots, seed, steps); grid.size() > best.first.size()) best = {std::move(grid), steps};
  }
  if (best.first.size() < fewest_dots)
    throw InputError(fmt::format("it has {} dots, and they form no grid along the image's sides", count));
  return best;
}

/// The dot whose measure stands far out from all others, or -1.
int odd_one_out(const std::vector<double>& measures, double least_excess) {
  const double usual = median(measures);
  const auto top = std::ranges::max_element(measures);
  const double runner_up = quantile(measures, 1 - 1.5 / static_cast<double>(measures.size()));
  return *top - usual > std::max(least_excess, 3 * (runner_up - usual)) ? static_cast<int>(top - measures.begin()) : -1;
}

/// Sizes count against those of the neighbours, for perspective and lighting change them over the image.
int marked_dot(const Image& plate, const std::vector<Dot>& dots, const PointIndex& index, double gap) {
  std::vector<double> radii;
  std::vector<double> inks;
  std::vector<double> contrasts;
  for (const Dot& dot : dots) {
    std::vector<double> around;
    index.near(dot.centre, 2 * gap, [&](int other) { around.push_back(dots[other].radius); });
    radii.push_back(dot.radius / median(around));
    inks.push_back(ink_in_ring(plate, dot.centre, 2 * dot.radius + 1, std::min(gap - 2 * dot.radius - 1, gap / 2)));
    contrasts.push_back(ink_in_ring(plate, dot.centre, 0, 2 * dot.radius + 1));
  }
  const int largest = odd_one_out(radii, 0.08);
  return largest >= 0 ? largest : odd_one_out(inks, 0.002 * median(contrasts));
}

}  // namespace

std::vector<Mark> find_marks(const Image& image, const PlateView& view) {
  const Image plate = with_bright_marks(image);
  const std::vector<Dot> dots = find_dots(plate);
  std::vector<Point> centres;
  std::ranges::transform(dots, std::back_inserter(centres), &Dot::centre);
  const PointIndex index(centres, plate.size(), 32);
  const Steps steps = find_grid(index, view).second;
  const double step = std::min(length(steps[0]), length(steps[1]));
  const bool two_levels = view.second_level != 0;

  const int origin = view.origin ? index.nearest(*view.origin, step / 3)
                                 : marked_dot(plate, dots, index, two_levels ? step / 2 : step);
  if (origin < 0)
    throw InputError(view.origin
                         ? "no dot lies at the origin that was given"
                         : "no one dot is larger or has a frame, so the origin is unknown; give the camera's origins");

  std::vector<Mark> marks;
  const auto add_level = [&](int seed, double offset, double z) {
    const Steps local{step_along(index, seed, view.x_direction).value_or(steps[0]),
                      step_along(index, seed, view.y_direction).value_or(steps[1])};
    const Grid grid = spread_from(index, seed, local);
    if (grid.size() < fewest_dots)
      throw InputError("the origin's dot, or the second level beside it, is not part of a grid");
    for (const auto& [dot, place] : grid)
      marks.push_back({{(place[0] + offset) * view.spacing, (place[1] + offset) * view.spacing, z}, centres[dot]});
  };
  add_level(origin, 0, view.z);
  if (two_levels) {
    const int beside = index.nearest(centres[origin] + (steps[0] + steps[1]) * 0.5, 0.45 * step);
    if (beside < 0) throw InputError("there is no dot of a second level in the square beside the origin");
    add_level(beside, 0.5, view.z + view.second_level);
  }
  return marks;
}

}  // namespace fieldscope::piv
