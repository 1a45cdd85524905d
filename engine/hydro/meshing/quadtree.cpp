#include "engine/hydro/meshing/quadtree.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/compute/device.h"
#include "engine/hydro/meshing/sizes.h"

namespace fieldscope::hydro::meshing {
namespace {

/// The centre of a wide square may hit a small refinement by chance, so one square is believed only so far.
constexpr double most_cells_across = 32;

double cells_in(const Square& square, double least_size) {
  return square.inside ? std::pow(square.width / std::max(square.size, least_size), 2) / unit_cell_area : 0;
}

void require_room_for(double cells, const SizeCheck& approve) {
  constexpr double most_cells = 20e6;
  constexpr double bytes_per_cell = 1000;  // in Gmsh
  if (cells > most_cells) {
    throw InputError(fmt::format("these sizes would make about {} cells; the limit is {}", format_large(cells),
                                 format_large(most_cells)));
  }
  require_memory(Device::cpu(), static_cast<std::size_t>(cells * bytes_per_cell),
                 fmt::format("meshing about {} cells", format_large(cells)));
  approve(static_cast<std::size_t>(cells));
}

/// The lower bound decides, and the message has the figures of the estimate.
void require_room(double at_least, double estimate, const SizeCheck& approve) {
  try {
    require_room_for(at_least, approve);
  } catch (const InputError&) {
    require_room_for(estimate, approve);
    throw;
  }
}

std::vector<Square> measure(const std::vector<Point>& centres, double width, const RegionIndex& region,
                            const SizesAt& sizes_at) {
  constexpr std::ptrdiff_t batch = 1 << 16;
  std::vector<Square> squares(centres.size());
  for (std::ptrdiff_t first = 0; first < std::ssize(centres); first += batch) {
    const std::vector sizes =
        sizes_at({centres.begin() + first, centres.begin() + std::min(first + batch, std::ssize(centres))});
    parallel_for(sizes.size(), [&](std::size_t i) {
      const Point centre = centres[first + i];
      const Square square{centre, width, sizes[i], region.contains(centre)};
      if (square.inside || square.reaches(region.edges())) squares[first + i] = square;
    });
  }
  std::erase_if(squares, [](const Square& square) { return square.width == 0; });
  return squares;
}

}  // namespace

double Square::cells() const { return cells_in(*this, 0); }

bool Square::reaches(const SegmentIndex& segments) const { return segments.distance_to(centre, reach()) < reach(); }

std::vector<Square> cover_with_squares(const RegionIndex& region, const SizesAt& sizes_at, double cells_across,
                                       const SizeCheck& approve) {
  constexpr std::array<Point, 4> quarters{{{-0.25, -0.25}, {0.25, -0.25}, {-0.25, 0.25}, {0.25, 0.25}}};
  std::vector<Square> leaves;
  double cells = 0;
  double width = 1.01 * std::max(region.bounds().width(), region.bounds().height());
  for (std::vector centres{region.bounds().centre()}; !centres.empty(); width /= 2) {
    const std::vector squares = measure(centres, width, region, sizes_at);
    centres.clear();
    double at_least = 0;
    double estimate = 0;
    for (const Square& square : squares) {
      if (width <= cells_across * square.size) {
        leaves.push_back(square);
        cells += square.cells();
        continue;
      }
      at_least += cells_in(square, width / most_cells_across);
      estimate += square.cells();
      for (const Point quarter : quarters) centres.push_back(square.centre + quarter * width);
    }
    require_room(cells + at_least, cells + estimate, approve);
  }
  return leaves;
}

}  // namespace fieldscope::hydro::meshing
