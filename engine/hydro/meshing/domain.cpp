#include "engine/hydro/meshing/domain.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/case/path.h"

namespace fieldscope::hydro::meshing {
namespace {

void require_water(const Region& water, const char* reason, const char* key) {
  if (water.empty()) throw InputError(fmt::format("nothing is left to mesh: {}", reason), key);
}

/// Lines that close on themselves count as polygons, as drawings often have no others.
Region enclosed_by(const Features& features) {
  if (!features.polygons.empty()) return merged(features.polygons);
  Region region;
  for (const auto& [points] : features.lines) {
    if (points.size() < 4 || points.front() != points.back()) continue;
    const Region inside = merged({{points}});
    region = union_of(difference(region, inside), difference(inside, region));
  }
  if (region.empty()) throw InputError("the file holds no polygons or closed lines; give open lines as the coastline");
  return region;
}

class DomainFinder {
 public:
  explicit DomainFinder(const Meshing& meshing)
      : domain{.sea_edges = meshing.sources.frames}, meshing_(meshing), settings_(meshing.settings) {
    for (const Mark& mark : meshing.sources.marks) {
      if (mark.open) add_sea_edges(mark.edges);
    }
  }

  void take_outline(Features file) {
    const Projection& projection = meshing_.sources.projection;
    if (!settings_.outline_file.empty()) {
      file.transform(projection.crs(), projection.source_crs());
      outline_ = blaming("mesh.outline_file", [&] { return enclosed_by(file); });
      const double long_side = width_of({bounds_of(outline_).min, bounds_of(outline_).max}) / 10;
      std::ranges::copy_if(segments_of(outline_), std::back_inserter(domain.sea_edges),
                           [&](const Segment& side) { return length(side.to - side.from) > long_side; });
    }
    if (settings_.outline.points.empty()) return;
    const Region drawn = blaming("mesh.outline", [&] { return meshing_.on_plane(settings_.outline); });
    add_sea_edges(segments_of(drawn));
    outline_ = outline_.empty() ? drawn : intersection(outline_, drawn);
    require_water(outline_, "the outline does not overlap the outline file", "mesh.outline");
  }

  void keep_to_the_data() {
    if (settings_.gaps == Gaps::fill && !outline_.empty()) {
      water_ = outline_;
      return;
    }
    water_ = meshing_.bathymetry.cover();
    require_water(water_, "the terrain has no patch of heights as wide as a cell",
                  settings_.size ? "mesh.size" : "input.terrain");
    if (settings_.gaps == Gaps::fill) {
      for (Polygon& polygon : water_) polygon.resize(1);
      water_ = merged(water_);
    }
    // High ground ends on the same edges, and rounding would leave threads of water along them.
    if (settings_.contour) water_ = shrunk(water_, 1e-3 * meshing_.detail);
    if (outline_.empty()) return;
    water_ = intersection(outline_, water_);
    require_water(water_, "there are no heights within the outline", "mesh.outline");
    if (const double missing = 1 - area_of(water_) / area_of(outline_); missing > 0.01) {
      warn(
          fmt::format("{:.0f}% of the outline has no heights, and is left out behind walls. To mesh it, set mesh.gaps "
                      "to \"fill\".",
                      100 * missing));
    }
  }

  void cut_out_land() {
    if (!settings_.coastline.empty()) blaming("mesh.coastline", [&] { cut_out_coast(); });
    if (settings_.contour) {
      water_ = difference(water_, meshing_.bathymetry.above(*settings_.contour));
      require_water(water_, "all of the bed is higher than this", "mesh.contour");
    }
  }

  void choose_waters() {
    meshing_.stage("Simplifying the outline");
    const std::size_t pieces = water_.size();
    if (pieces > 1 || !settings_.waters.empty()) {
      const RegionIndex index(water_);
      Region kept;
      for (const int piece : settings_.waters.empty() ? deepest_pieces(index) : named_pieces(index))
        kept.push_back(std::move(water_[piece]));
      water_ = std::move(kept);
    }
    if (const std::size_t others = pieces - water_.size(); others > 0) {
      meshing_.notes.push_back(
          {Severity::note, fmt::format("Left out as cut off from the {}: {} of {} areas.",
                                       settings_.waters.empty() ? "deepest water" : "chosen waters",
                                       format_count(others), format_count(pieces))});
    }
    domain.water = simplified(water_, meshing_.detail / 20);
  }

  Domain domain;

 private:
  void warn(std::string text) const { meshing_.notes.push_back({Severity::warning, std::move(text)}); }
  void add_sea_edges(const std::vector<Segment>& edges) {
    domain.sea_edges.insert(domain.sea_edges.end(), edges.begin(), edges.end());
  }

  void cut_out_coast() {
    Features coast = meshing_.read_near(settings_.coastline, bounds_of(water_));
    meshing_.stage("Cutting out the land");
    const std::size_t islets = std::erase_if(coast.lines, [&](const Polyline& line) {
      return line.points.front() == line.points.back() && width_of(line.points) < meshing_.detail;
    });
    if (islets > 0 && coast.empty()) return;
    const double area = area_of(water_);
    const std::size_t pieces = water_.size();
    water_ = difference(water_, union_of(merged(coast.polygons), strips_along(coast.lines, meshing_.detail / 20)));
    if (water_.empty()) throw InputError("its land covers the whole area; give polygons of water as the outline file");
    if (area_of(water_) > (1 - 1e-9) * area) {
      warn("No part of the coastline lies in the area. Check its coordinate system.");
    } else if (coast.polygons.empty() && water_.size() == pieces) {
      warn(
          "The coastline does not divide land from water, and acts as a thin wall. It may have a gap, or end short of "
          "the outline.");
    }
  }

  std::set<int> named_pieces(const RegionIndex& index) const {
    std::set<int> pieces;
    for (std::size_t i = 0; i < settings_.waters.size(); ++i) {
      blaming(record_path("mesh.waters", i) + ".position", [&] {
        const int piece = index.polygon_at(meshing_.on_plane(std::vector{settings_.waters[i]}).front());
        if (piece == RegionIndex::outside) throw InputError("this lies on land, or outside the outline or the data");
        pieces.insert(piece);
      });
    }
    return pieces;
  }

  /// One in each polygon of the outline.
  std::set<int> deepest_pieces(const RegionIndex& index) const {
    std::set<int> pieces;
    for (const Polygon& polygon : outline_) {
      const RegionIndex part({polygon});
      pieces.insert(deepest_piece(index, part.bounds(), [&](Point point) { return part.contains(point); }));
    }
    if (outline_.empty()) pieces.insert(deepest_piece(index, index.bounds(), [](Point) { return true; }));
    pieces.erase(RegionIndex::outside);
    const auto widest =
        std::ranges::max_element(water_, {}, [](const Polygon& piece) { return area_of(piece.front()); });
    return pieces.empty() ? std::set{static_cast<int>(widest - water_.begin())} : pieces;
  }

  /// The piece with most of the lowest ground. Land may be wider than the sea, and a pit deeper.
  int deepest_piece(const RegionIndex& index, const Box& box, const std::function<bool(Point)>& counts) const {
    const int steps = outline_.size() > 10 ? 32 : 256;
    std::vector<Point> samples = grid_mesh(box, steps, steps, false).nodes;
    std::erase_if(samples, [&](Point point) { return !counts(point) || !index.contains(point); });
    if (samples.empty()) return RegionIndex::outside;
    std::vector<double> heights = meshing_.bathymetry.heights_at(samples);
    std::ranges::replace_if(heights, [](double height) { return std::isnan(height); }, INFINITY);
    const double low = quantile(heights, 0.1);
    std::vector<int> votes(water_.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (heights[i] <= low) ++votes[index.polygon_at(samples[i])];
    }
    return static_cast<int>(std::ranges::max_element(votes) - votes.begin());
  }

  const Meshing& meshing_;
  const MeshSettings& settings_;
  Region outline_;
  Region water_;
};

}  // namespace

Domain find_domain(const Meshing& meshing, Features outline) {
  DomainFinder finder(meshing);
  finder.take_outline(std::move(outline));
  finder.keep_to_the_data();
  finder.cut_out_land();
  finder.choose_waters();
  return std::move(finder.domain);
}

}  // namespace fieldscope::hydro::meshing
