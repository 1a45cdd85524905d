#include "engine/run/point_reader.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

#include "engine/compute/transfer.h"
#include "engine/io/mesh_topology.h"
#include "engine/run/clipping.h"
#include "engine/run/field_view.h"

namespace fieldscope {
namespace {

constexpr std::size_t most_single_places = 16;
constexpr double image_side = 1000;

/// Square pixels, of which the first is centred on the corner of `box`.
PixelGrid grid_from_corner(const Box& box, double pitch) {
  const int columns = static_cast<int>(std::round(box.width() / pitch)) + 1;
  const int rows = static_cast<int>(std::round(box.height() / pitch)) + 1;
  const Point corner = box.min - Point{pitch, pitch} * 0.5;
  return {{corner, corner + Point{columns * pitch, rows * pitch}}, columns, rows};
}

/// For each place the nearest of the uppermost particles that cover it.
std::vector<std::optional<std::size_t>> particles_under(const std::array<std::vector<float>, 3>& positions,
                                                        double diameter, const PointRequest& request) {
  const std::vector<Point>& places = request.places;
  const Box box = bounds_of(places);
  const auto along = [wide = box.width() >= box.height()](Point p) { return wide ? p.x : p.y; };
  const auto key = [&](std::size_t place) { return along(places[place]); };
  auto order = std::views::iota(0UZ, places.size()) | std::ranges::to<std::vector>();
  std::ranges::sort(order, {}, key);

  const double reach = 0.75 * diameter;  // a little beyond the corner of a particle's cell
  std::vector<std::optional<std::size_t>> found(places.size());
  std::vector<double> merits(places.size(), -INFINITY);
  for (const auto [i, x, y, z] : std::views::zip(std::views::iota(0UZ), positions[0], positions[1], positions[2])) {
    if (!lies_between(Point3{x, y, z}, request.kept.min, request.kept.max)) continue;
    const Point centre{x, y};
    for (auto near = std::ranges::lower_bound(order, along(centre) - reach, {}, key);
         near != order.end() && key(*near) <= along(centre) + reach; ++near) {
      const Point offset = places[*near] - centre;
      if (dot(offset, offset) > reach * reach) continue;
      if (const double merit = z - length(offset); merit > merits[*near]) {
        merits[*near] = merit;
        found[*near] = i;
      }
    }
  }
  return found;
}

}  // namespace

bool PointRequest::operator==(const PointRequest& other) const {
  const auto parts = [](const PointRequest& r) {
    return std::tie(r.field, r.places, r.smooth, r.stratum, r.z, r.kept.min, r.kept.max);
  };
  return parts(*this) == parts(other);
}

std::vector<float> PointReader::read(const Scene& scene, const Frame& frame, const PointRequest& request) {
  const Layer& layer = scene.layer_of(request.field);
  if (layer.particles() != nullptr) return read_particles(*layer.particles(), frame, request);
  if (layer.lattice() == nullptr) return read_map(scene, frame, request);
  const LatticeDrawing drawing{*layer.lattice(), scene.field(request.field)};
  return request.places |
         std::views::transform([&](Point p) { return renderer_.probe(frame, drawing, {p.x, p.y, request.z}); }) |
         std::ranges::to<std::vector>();
}

std::vector<float> PointReader::read_map(const Scene& scene, const Frame& frame, const PointRequest& request) {
  const auto texels_of = [&](const PixelGrid& grid) {
    return sampler_.sample(scene, frame, {request.field, grid, request.smooth, request.stratum}).texels.download();
  };
  const double finest = 1e-6 * std::max(scene.bounds.width(), scene.bounds.height());
  std::vector<float> values;
  if (request.places.size() <= most_single_places) {
    const auto* meshed = std::get_if<MeshLayer>(&scene.layer_of(request.field).content);
    const bool by_cell = meshed != nullptr && !request.smooth && scene.field(request.field).location == Location::cell;
    for (const Point place : by_cell ? within_cells(meshed->mesh, request.places) : request.places)
      values.push_back(texels_of(grid_from_corner({place, place}, finest))[0].value);
    return values;
  }
  const Box box = bounds_of(request.places);
  const double pitch = std::max(finest, std::max(box.width(), box.height()) / image_side);
  const PixelGrid grid = grid_from_corner(box, pitch);
  const std::vector texels = texels_of(grid);
  for (const Point place : request.places) {
    const Point offset = place - box.min;
    values.push_back(texels[std::lround(offset.y / pitch) * grid.columns + std::lround(offset.x / pitch)].value);
  }
  return values;
}

const std::vector<Point>& PointReader::within_cells(const std::shared_ptr<const Mesh>& mesh,
                                                    const std::vector<Point>& places) {
  if (located_.first == mesh && located_.second == places) return within_cells_;
  located_ = {mesh, places};
  within_cells_ = places;
  for (Point& place : within_cells_) {
    const Cell& cell = mesh->cells[nearest_cell(*mesh, place).cell];
    const Point inwards = mesh->centroid(cell) - place;
    place = place + inwards * 1e-6;
  }
  return within_cells_;
}

std::vector<float> PointReader::read_particles(const ParticleLayer& layer, const Frame& frame,
                                               const PointRequest& request) {
  std::vector values(request.places.size(), nothing);
  const float* field = frame.values(request.field, layer.count);
  const auto is_there = [&](const Field& axis) { return frame.values(axis.key, layer.count) != nullptr; };
  if (field == nullptr || !std::ranges::all_of(layer.positions, is_there)) return values;

  exec_.wait_for(frame.ready);
  if (const FieldVersion version = frame.version_of(layer.positions[0]);
      version != searched_positions_ || request != searched_) {
    const auto axis = [&](int i) { return frame.find(layer.positions[i].key)->download(exec_, layer.count); };
    particles_ = particles_under({axis(0), axis(1), axis(2)}, layer.diameter, request);
    searched_ = request;
    searched_positions_ = version;
  }
  for (auto&& [value, particle] : std::views::zip(values, particles_)) {
    if (particle) copy_to_host(exec_, &value, field + *particle, sizeof value);
  }
  return values;
}

LineStations stations_along(const std::vector<Point>& corners, int count, double y_scale) {
  std::vector<double> reached{0};
  for (const auto& [from, to] : corners | std::views::pairwise)
    reached.push_back(reached.back() + std::hypot(to.x - from.x, (to.y - from.y) * y_scale));
  LineStations stations;
  for (int i = 0; i < count && reached.back() > 0; ++i) {
    const double distance = reached.back() * (i + 0.5) / count;
    const std::size_t leg = std::ranges::upper_bound(reached, distance) - reached.begin() - 1;
    const double share = (distance - reached[leg]) / (reached[leg + 1] - reached[leg]);
    stations.places.push_back(corners[leg] + (corners[leg + 1] - corners[leg]) * share);
    stations.distances.push_back(distance);
  }
  return stations;
}

}  // namespace fieldscope
