#include "engine/hydro/meshing/pieces.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "engine/base/parallel.h"
#include "engine/hydro/meshing/chords.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr double most_cells_uncut = 60'000;

/// Each piece costs the start of a program and a seam, but Gmsh takes longer for each cell of a large one.
double cells_of_a_piece(double cells) { return std::clamp(cells / 16, 20'000.0, 100'000.0); }

/// Stands for the cells around it.
struct CellSample {
  Point place;
  double cells;
};

struct Part {
  Polygon polygon;
  std::vector<CellSample> samples;
  double cells = 0;
};

std::vector<CellSample> samples_of(const std::vector<Square>& squares) {
  constexpr std::size_t enough = 16'384;
  const std::size_t stride = squares.size() / enough | 1U;  // odd, as squares come in fours
  std::vector<CellSample> samples;
  for (const Square& square : squares | std::views::stride(stride))
    samples.push_back({square.centre, square.cells() * static_cast<double>(stride)});
  return samples;
}

std::vector<Part> parts_of(Region region, const std::vector<CellSample>& samples) {
  const RegionIndex index(region);
  std::vector<Part> parts;
  for (Polygon& polygon : region) parts.push_back({std::move(polygon)});
  for (const CellSample& sample : samples) {
    const int part = index.polygon_at(sample.place);
    if (part == RegionIndex::outside) continue;
    parts[part].samples.push_back(sample);
    parts[part].cells += sample.cells;
  }
  return parts;
}

StraightLine line_with_share_behind(const Part& part, Point normal, double share) {
  std::vector<std::pair<double, double>> ranked;
  ranked.reserve(part.samples.size());
  for (const auto [place, cells] : part.samples) ranked.emplace_back(dot(normal, place), cells);
  std::ranges::sort(ranked);
  double left = share * part.cells;
  auto sample = ranked.begin();
  for (; sample + 1 != ranked.end() && left > sample->second; ++sample) left -= sample->second;
  return {normal, sample->first};
}

std::size_t corners_in(const std::vector<Part>& parts) {
  std::size_t corners = 0;
  for (const Part& part : parts) corners += std::ranges::distance(part.polygon | std::views::join);
  return corners;
}

/// By the line with the shortest seam, moved aside until its chords fit. Empty if none does.
std::vector<Part> cut_in_two(const Part& whole, double share, const SizeField& sizes, const StageHandler& stage) {
  constexpr std::array<Point, 4> normals{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  constexpr double largest_share = 0.8;
  const Cutter cutter(whole.polygon, sizes);
  for (const int percent : {0, 1, -1, 3, -3, 6, -6, 10, -10, 15, -15, 20, -20}) {
    stage("Dividing the area");
    std::vector<std::vector<Part>> cuts(normals.size());
    const auto cut = [&](std::size_t i) {
      const StraightLine line = line_with_share_behind(whole, normals[i], share + percent / 100.0);
      cuts[i] = parts_of(cutter.cut_along(line), whole.samples);
    };
    parallel_for(cuts.size(), cut, 1);
    std::erase_if(cuts, [&](const std::vector<Part>& parts) {
      return std::ranges::max_element(parts, {}, &Part::cells)->cells > largest_share * whole.cells;
    });
    if (!cuts.empty()) return std::move(*std::ranges::min_element(cuts, {}, corners_in));
  }
  return {};
}

/// Small parts, such as a bay that a chord has cut off, fill up the first piece that has room.
std::vector<Region> packed(std::vector<Part> parts, double most_cells) {
  std::ranges::stable_sort(parts, std::greater(), &Part::cells);
  std::vector<Region> pieces;
  std::vector<double> loads;
  for (Part& part : parts) {
    const auto roomy = std::ranges::find_if(loads, [&](double load) { return load + part.cells <= most_cells; });
    const std::size_t piece = roomy - loads.begin();
    pieces.resize(std::max(pieces.size(), piece + 1));
    loads.resize(pieces.size());
    pieces[piece].push_back(std::move(part.polygon));
    loads[piece] += part.cells;
  }
  return pieces;
}

}  // namespace

std::vector<Region> split_into_pieces(const Region& region, const Sizing& sizing, const StageHandler& stage) {
  const double cells = std::ranges::fold_left(sizing.squares | std::views::transform(&Square::cells), 0.0, std::plus());
  if (cells <= most_cells_uncut) return {region};
  const double wanted = cells_of_a_piece(cells);
  std::vector<Part> done;
  for (std::vector due = parts_of(region, samples_of(sizing.squares)); !due.empty();) {
    Part part = std::move(due.back());
    due.pop_back();
    const double count = std::round(part.cells / wanted);
    std::vector halves =
        count < 2 ? std::vector<Part>() : cut_in_two(part, std::floor(count / 2) / count, sizing.field, stage);
    if (halves.empty()) done.push_back(std::move(part));
    std::ranges::move(halves, std::back_inserter(due));
  }
  return packed(std::move(done), 1.2 * wanted);
}

}  // namespace fieldscope::hydro::meshing
