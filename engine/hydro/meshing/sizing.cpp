#include "engine/hydro/meshing/sizing.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/hydro/meshing/sizes.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr const char* sizing_stage = "Laying out the sizes";

Features features_of(const Meshing& meshing, const Refinement& refinement, const Box& box) {
  switch (refinement.where) {
    case Refinement::Where::region: return {.polygons = meshing.on_plane(refinement.region)};
    case Refinement::Where::line: return {.lines = {{meshing.on_plane(refinement.line)}}};
    default: return meshing.read_near(refinement.file, box);
  }
}

void add_refinements(SizeField& field, const Meshing& meshing, const Box& box) {
  constexpr std::array keys{".region", ".line", ".file"};
  for (std::size_t index = 0; const Refinement& refinement : meshing.settings.refinements) {
    blaming(record_path("mesh.refinements", index++) + keys.at(static_cast<int>(refinement.where)), [&] {
      const Features features = features_of(meshing, refinement, box);
      if (!overlaps(features.bounds(), box)) throw InputError("this lies outside the area that is meshed");
      field.add(merged(features.polygons), refinement.size);
      std::vector<Segment> segments;
      for (const Polyline& line : features.lines)
        std::ranges::copy(segments_along(line.points), std::back_inserter(segments));
      field.add(segments, refinement.size);
    });
  }
}

/// A wave's length goes with the root of the depth. Ground above the water counts as deep as it is high.
void add_depths(SizeField& field, const Meshing& meshing, const Sizes& sizes, const RegionIndex& water) {
  const auto sizes_at = [&](const std::vector<Point>& points) {
    meshing.stage(sizing_stage);
    std::vector<double> values = meshing.bathymetry.heights_at(points);
    for (double& value : values) {
      const double share =
          std::abs(meshing.settings.water_level - value) / meshing.settings.full_size_depth.value_or(0);
      value = share < 1 ? std::max(sizes.shallow, sizes.largest * std::sqrt(share)) : sizes.largest;
    }
    return values;
  };
  std::vector<SizeField::Wish> wishes;
  for (const Square& square : cover_with_squares(water, sizes_at, 1, meshing.approve)) {
    if (square.inside) wishes.push_back({{square.centre, square.centre}, square.size, square.width / 2});
  }
  field.add(std::move(wishes));
}

/// Returns how many.
std::size_t drop_islets(Region& region, const SizeField& field, const Sizes& sizes) {
  std::size_t dropped = 0;
  for (Polygon& polygon : region) {
    const auto islets = std::ranges::remove_if(polygon.begin() + 1, polygon.end(), [&](const Ring& ring) {
      return width_of(ring) < std::min(sizes.shore, field.at(ring.front()));
    });
    dropped += islets.size();
    polygon.erase(islets.begin(), islets.end());
  }
  return dropped;
}

/// The edge of the mesh where it is not the sea's, and the waterline on ground that can flood.
std::vector<Segment> find_shore(const Meshing& meshing, const Domain& domain, const Sizes& sizes) {
  const MeshSettings& settings = meshing.settings;
  std::vector<Segment> shore = segments_of(domain.water);
  if (settings.contour.value_or(INFINITY) > settings.water_level) {
    Region dry = meshing.bathymetry.above(settings.water_level);
    std::erase_if(dry, [&](const Polygon& polygon) { return width_of(polygon.front()) < sizes.shore; });
    const RegionIndex water(domain.water);
    std::ranges::copy_if(segments_of(dry), std::back_inserter(shore),
                         [&](const Segment& segment) { return water.contains(segment.middle()); });
  }
  const SegmentIndex sea(domain.sea_edges);
  std::erase_if(shore, [&](const Segment& segment) {
    const double near = std::max(meshing.detail / 5, length(segment.to - segment.from) / 50);
    return sea.distance_to(segment.middle(), near) < near;
  });
  if (shore.empty())
    meshing.notes.push_back({Severity::warning, "The area has no shore, so mesh.shore_size has no effect."});
  return shore;
}

}  // namespace

Sizing lay_sizes(const Meshing& meshing, Domain& domain) {
  const MeshSettings& settings = meshing.settings;
  const Sizes sizes(settings, area_of(domain.water));
  SizeField field(sizes.largest, settings.growth);
  add_refinements(field, meshing, bounds_of(domain.water));
  return blaming(sizes.finest_key, [&]() -> Sizing {
    if (settings.full_size_depth) add_depths(field, meshing, sizes, RegionIndex(domain.water));
    if (const std::size_t islets = drop_islets(domain.water, field, sizes); islets > 0) {
      meshing.notes.push_back({Severity::note, fmt::format("Meshed over as smaller than a cell: {} of the islands.",
                                                           format_count(islets))});
    }
    if (sizes.shore < sizes.largest) field.add(find_shore(meshing, domain, sizes), sizes.shore);
    const auto sizes_at = [&](const std::vector<Point>& points) {
      meshing.stage(sizing_stage);
      return field.at(points);
    };
    std::vector squares =
        cover_with_squares(RegionIndex(domain.water), sizes_at, 0.4 / std::max(settings.growth, 0.1), meshing.approve);
    return {std::move(field), std::move(squares)};
  });
}

}  // namespace fieldscope::hydro::meshing
