#include "engine/hydro/meshing/sources.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/hydro/meshing/sizes.h"
#include "engine/hydro/setup/terrain_file.h"
#include "engine/io/mesh_topology.h"
#include "engine/io/soundings.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr double most_pixels = 64e6;
constexpr std::size_t many_soundings = 100'000;
constexpr double widest_degrees = 60;

bool has_area(const Box& box) { return box.width() > 0 && box.height() > 0; }

Steepness steepness_of(const Raster& raster) {
  Steepness steepness;
  for (std::size_t i = 1; i < raster.values.size(); ++i) {
    if (i % raster.grid.columns != 0)
      steepness.add(raster.values[i] - raster.values[i - 1], length(raster.grid.column_step));
  }
  return steepness;
}

/// Soundings come with either sign, and a wrong guess would turn the sea into hills.
bool holds_depths(const InputSettings& input, const Soundings& soundings) {
  using enum Soundings::Sense;
  const double usual = median(soundings.heights);
  const bool doubtful = (soundings.sense == unknown && usual > 0) || (soundings.sense == down && usual < 0);
  if (doubtful && input.vertical == Vertical::automatic) {
    throw InputError(fmt::format("most values of {} are {}; say whether they are depths or elevations",
                                 input.terrain.filename().string(), usual > 0 ? "positive" : "negative depths"),
                     input.key("vertical"));
  }
  return soundings.sense == down;
}

/// Triangles also span the land between the arms of a bay. Returns the longest side that is allowed.
double drop_long_triangles(Mesh& mesh, const InputSettings& input) {
  std::vector<double> sides(mesh.cells.size());
  std::ranges::transform(mesh.cells, sides.begin(), [&](const Cell& cell) { return mesh.longest_side(cell); });
  const double limit = input.longest_gap.value_or(5 * quantile(std::move(sides), 0.9));
  std::erase_if(mesh.cells, [&](const Cell& cell) { return mesh.longest_side(cell) > limit; });
  if (mesh.cells.empty()) throw InputError("no three soundings lie so close together", input.key("longest_gap"));
  return limit;
}

class SourceReader {
 public:
  SourceReader(const MeshSettings& settings, std::optional<Area> wanted, const StageHandler& stage,
               std::vector<LogEntry>& notes)
      : settings_(settings), wanted_(std::move(wanted)), stage_(stage), notes_(notes) {}

  void read(const InputSettings& input) {
    name_ = input.terrain.filename();
    stage_("Reading " + name_);
    if (const MeshFormat* format = mesh_format_for(input)) {
      add_mesh(input, *format);
    } else if (is_named_as_soundings(input.terrain)) {
      add_soundings(input);
    } else {
      add_raster(input);
    }
  }

  Sources sources;

 private:
  bool is_terrain() const { return sources.surfaces.empty(); }
  const std::string& plane() const { return sources.projection.crs(); }

  /// Empty if it is the same as the terrain's, and that is unknown.
  std::string crs_of(const InputSettings& input, const std::string& file_crs) const {
    std::string crs = stated_crs(input, file_crs);
    if (is_terrain()) return crs;
    if (plane().empty() && is_in_degrees(crs))
      throw InputError(name_ + " is in degrees, but the terrain names no coordinate system; give it", "input.crs");
    return crs.empty() || plane().empty() ? sources.projection.source_crs() : crs;
  }

  /// The terrain, which comes first, settles the plane. Returns a projection that starts from the file's coordinates.
  Projection place(const InputSettings& input, const std::string& file_crs, const Box& box,
                   const std::function<Steepness()>& steepness) {
    const std::string crs = crs_of(input, file_crs);
    const Box part = wanted_ ? overlap_of(box, wanted_->box_in(crs, box)) : box;
    if (!has_area(part)) fail_as_elsewhere(box);
    if (!is_terrain()) return crs.empty() ? Projection() : Projection(crs, part);

    require_narrow(crs, part);
    sources.projection = choose_projection(input, file_crs, part, steepness);
    const std::string& case_crs = sources.projection.source_crs();
    sources.bounds = Area{case_crs, part}.box_in(plane());
    if (wanted_ && wanted_->crs.empty()) wanted_->crs = case_crs;
    return sources.projection;
  }

  static void require_narrow(const std::string& crs, const Box& box) {
    if (!is_in_degrees(crs) || box.width() <= widest_degrees) return;
    throw InputError(fmt::format("the area spans {:.0f}° of longitude, too much for one plane; give an outline such as "
                                 "{{ min = [-73, 40], max = [-72, 41] }}",
                                 box.width()),
                     "mesh.outline");
  }

  [[noreturn]] void fail_as_elsewhere(const Box& box) const {
    if (!wanted_) throw InputError(name_ + " spans no area");
    throw InputError(
        fmt::format("{} lies outside the outline: it spans x from {:.9g} to {:.9g} and y from {:.9g} to {:.9g}", name_,
                    box.min.x, box.max.x, box.min.y, box.max.y));
  }

  RasterPart choose_part(const InputSettings& input, const Grid& grid) const {
    constexpr double margin = 2;  // pixels
    const std::string crs = crs_of(input, grid.crs);
    const Box whole{{0, 0}, {1.0 * grid.columns, 1.0 * grid.rows}};
    Box pixels = whole;
    if (wanted_) {
      const auto [min, max] = wanted_->box_in(crs, grid.bounds());
      pixels = bounds_of(std::array{grid.to_pixel(min), grid.to_pixel(max), grid.to_pixel({min.x, max.y}),
                                    grid.to_pixel({max.x, min.y})});
      if (!has_area(overlap_of(whole, pixels))) fail_as_elsewhere(grid.bounds());
    } else {
      require_narrow(crs, grid.bounds());
    }
    pixels = overlap_of(whole, pixels);
    const int coarsen =
        std::max(input.coarsen, static_cast<int>(std::ceil(std::sqrt(pixels.width() * pixels.height() / most_pixels))));
    const Point room = Point{1, 1} * (margin * coarsen);
    const auto [min, max] = overlap_of(whole, {pixels.min - room, pixels.max + room});
    const auto [column, row] = std::array{static_cast<int>(min.x), static_cast<int>(min.y)};
    const PixelWindow window{column, row, static_cast<int>(std::ceil(max.x)) - column,
                             static_cast<int>(std::ceil(max.y)) - row};
    if (std::min(window.columns, window.rows) < coarsen)
      throw InputError("the raster has fewer pixels a side than this", input.key("coarsen"));
    return {window, coarsen};
  }

  void add_raster(const InputSettings& input) {
    RasterRequest request = raster_request_for(input);
    request.choose_part = [&](const Grid& grid) { return choose_part(input, grid); };
    request.before_row = [&] { stage_("Reading " + name_); };
    Raster raster = read_raster(input.terrain, request);
    const Projection own = place(input, raster.grid.crs, raster.grid.bounds(), [&] { return steepness_of(raster); });
    const HeightScale scale(input, raster.positive_down, raster.unit, own.source_unit());
    for (float& value : raster.values) value = static_cast<float>(scale(value));
    raster.grid.crs = own.source_crs();

    const Grid grid = raster.grid;
    sources.surfaces.push_back(raster_surface(std::move(raster), plane()));
    const Point last{grid.columns - 0.5, grid.rows - 0.5};
    Ring frame = following_axes(Ring{{-0.5, -0.5}, {last.x, -0.5}, last, {-0.5, last.y}});
    sources.surfaces.back()->to_plane(frame);
    std::ranges::copy(segments_of({{frame}}), std::back_inserter(sources.frames));
    note(fmt::format("{} by {} pixels of {:.3g} m", grid.columns, grid.rows, sources.surfaces.back()->spacing()),
         scale);
  }

  void add_soundings(const InputSettings& input) {
    Soundings soundings =
        read_soundings(input.terrain, [&](double height) { return is_missing(height, input.nodata); });
    std::vector<Point>& positions = soundings.positions;
    const Projection own = place(input, soundings.crs, bounds_of(positions), [&] {
      Steepness steepness;
      for (std::size_t i = 1; i < positions.size(); ++i)
        steepness.add(soundings.heights[i] - soundings.heights[i - 1], length(positions[i] - positions[i - 1]));
      return steepness;
    });
    const HeightScale scale(input, holds_depths(input, soundings), soundings.unit, own.source_unit());
    std::ranges::transform(soundings.heights, soundings.heights.begin(), scale);
    transform_points(own.source_crs(), plane(), positions);

    stage_("Joining the soundings of " + name_);
    const double detail = least_detail(settings_, sources.bounds);
    Mesh mesh = triangulate(soundings, detail * (positions.size() > many_soundings ? 0.5 : 1e-3));
    const double gap = drop_long_triangles(mesh, input);
    sources.surfaces.push_back(mesh_surface(std::move(mesh)));
    note(fmt::format("{} soundings, joined across gaps of up to {:.4g} m", format_count(positions.size()), gap), scale);
  }

  void add_mesh(const InputSettings& input, const MeshFormat& format) {
    Mesh mesh = format.read(input.terrain);
    drop_cells_without_heights(mesh, input.nodata);
    tidy_mesh(mesh);
    const Projection own = place(input, mesh.crs, bounds_of(mesh.nodes), [&] { return Steepness(mesh); });
    const HeightScale scale(input, format.holds_depths, "", own.source_unit());
    std::ranges::transform(mesh.heights, mesh.heights.begin(), scale);
    transform_points(own.source_crs(), plane(), mesh.nodes);
    if (is_terrain()) keep_marks(mesh);
    note(fmt::format("{} mesh of {} cells", format.name, format_count(mesh.cells.size())), scale);
    sources.surfaces.push_back(mesh_surface(std::move(mesh)));
  }

  void keep_marks(const Mesh& mesh) {
    for (const MeshBoundary& boundary : mesh.boundaries) {
      Mark& mark = sources.marks.emplace_back(boundary.name, boundary.open);
      for (const auto [from, to] : boundary.edges) mark.edges.push_back({mesh.nodes[from], mesh.nodes[to]});
    }
  }

  void note(const std::string& description, const HeightScale& scale) {
    notes_.push_back({Severity::note, fmt::format("{}: {}{}.", name_, description, scale.remark())});
  }

  const MeshSettings& settings_;
  std::optional<Area> wanted_;
  const StageHandler& stage_;
  std::vector<LogEntry>& notes_;
  std::string name_;  ///< of the file being read
};

}  // namespace

Sources read_sources(const InputSettings& terrain, const MeshSettings& settings, std::optional<Area> wanted,
                     const StageHandler& stage, std::vector<LogEntry>& notes) {
  SourceReader reader(settings, std::move(wanted), stage, notes);
  blaming("input.terrain", [&] { reader.read(terrain); });
  for (std::size_t index = 0; index < settings.surveys.size(); ++index) {
    InputSettings survey = settings.surveys[index];
    survey.group = record_path("mesh.surveys", index);
    blaming(survey.key("file"), [&] { reader.read(survey); });
  }
  return std::move(reader.sources);
}

}  // namespace fieldscope::hydro::meshing
