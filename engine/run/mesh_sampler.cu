#include <cmath>
#include <optional>
#include <utility>

#include "engine/base/errors.h"
#include "engine/compute/launch.h"
#include "engine/io/mesh_topology.h"
#include "engine/run/mesh_sampler.h"

namespace fieldscope {
namespace {

/// In these coordinates pixel centres are whole numbers.
struct ToPixels {
  Point origin;
  Point to_column;
  Point to_row;

  static ToPixels of(const PixelGrid& grid) {
    return {grid.region.min, {grid.columns / grid.region.width(), 0}, {0, grid.rows / grid.region.height()}};
  }
  /// A row of square pixels, each a `step` from the last.
  static ToPixels along(Point first_centre, Point step) {
    const Point left = turned_right(step) * -1;
    const double scale = 1 / dot(step, step);
    return {first_centre - (step + left) * 0.5, step * scale, left * scale};
  }
  FS_HOST_DEVICE Point operator()(Point p) const {
    return {dot(p - origin, to_column) - 0.5, dot(p - origin, to_row) - 0.5};
  }
};

/// Scan-converts each cell into the pixels that it covers. A pixel gets the cell's index plus one; on an edge the
/// higher index wins. Where cells are few and large, `bands` threads share a cell's rows.
struct CoverPixels {
  MeshView mesh;
  ToPixels to_pixels;
  int columns;
  int rows;
  int bands;
  std::int32_t* owners;

  /// The nodes of a triangulated raster lie on its pixel centres, and rounding must not move them off.
  FS_HOST_DEVICE static Point snapped(Point p) {
    const auto snap = [](double x) { return std::abs(x - std::rint(x)) < 1e-6 ? std::rint(x) : x; };
    return {snap(p.x), snap(p.y)};
  }

  FS_HOST_DEVICE void operator()(Index item) const {
    const auto index = static_cast<std::int32_t>(item / bands);
    const Cell cell = mesh.cells[index];
    std::array<Point, 4> corners;
    Box box;
    for (int k = 0; k < 4; ++k) box.include(corners[k] = snapped(to_pixels(mesh.nodes[cell.corner(k)])));
    if (box.max.x < 0 || box.min.x > columns) return;
    const int last_row = static_cast<int>(std::floor(std::clamp(box.max.y, -1.0, rows - 1.0)));
    const int first_row = static_cast<int>(std::ceil(std::clamp(box.min.y, 0.0, 1.0 * rows)));
    for (int row = first_row + static_cast<int>(item % bands); row <= last_row; row += bands) {
      double left = columns;
      double right = -1;
      for (int k = 0; k < 4; ++k) {
        // Both cells on an edge compute it from its lower end, so they leave no gap.
        const bool rising = corners[k].y < corners[(k + 1) % 4].y;
        const Point low = rising ? corners[k] : corners[(k + 1) % 4];
        const Point high = rising ? corners[(k + 1) % 4] : corners[k];
        if (row < low.y || row > high.y || low.y == high.y) continue;
        const double x = low.x + (high.x - low.x) * (row - low.y) / (high.y - low.y);
        left = smaller(left, x);
        right = larger(right, x);
      }
      const int last = static_cast<int>(std::floor(smaller(right, columns - 1.0)));
      for (int column = static_cast<int>(std::ceil(larger(left, 0.0))); column <= last; ++column) {
        atomic_raise(owners[static_cast<Index>(row) * columns + column], index + 1);
      }
    }
  }
};

struct AverageToNodes {
  MeanAroundNodes field;
  float* values;
  float* heights;

  FS_HOST_DEVICE void operator()(Index node) const {
    const Texel mean = field[node];
    values[node] = mean.value;
    heights[node] = mean.height;
  }
};

struct FillPixels {
  MeshView mesh;
  Point corner;
  Point pitch;
  int columns;
  const std::int32_t* owners;
  FieldView on_cells;   ///< without values for a field on nodes
  FieldView on_nodes;   ///< without values unless pixels are interpolated
  const float* relief;  ///< heights on nodes, under a field on cells
  Texel* texels;

  FS_HOST_DEVICE void operator()(Index i) const {
    const std::int32_t index = owners[i] - 1;
    Texel texel{nothing, nothing};
    if (index != no_cell) texel = on_cells.values == nullptr ? Texel{} : on_cells[index];
    if (!std::isnan(texel.value)) {
      const Index row = i / columns;
      const Point place = corner + Point{(static_cast<double>(i - row * columns) + 0.5) * pitch.x,
                                         (static_cast<double>(row) + 0.5) * pitch.y};
      if (on_nodes.values != nullptr) texel = mesh.interpolate(on_nodes, mesh.cells[index], place);
      if (relief != nullptr)
        texel.height = mesh.interpolate(FieldView{relief, nullptr}, mesh.cells[index], place).value;
    }
    texels[i] = texel;
  }
};

/// Which cell lies under each pixel.
struct Cover {
  PixelGrid grid;
  Buffer<std::int32_t> owners;
};

}  // namespace

struct MeshSampler::Cache {
  Cache(const Executor& exec, const std::shared_ptr<const Mesh>& source, const CellsAroundNodes& around)
      : mesh(source),
        nodes(exec, source->nodes),
        cells(exec, source->cells),
        first_around(exec, around.first),
        cells_around(exec, around.cells),
        node_values(exec, nodes.size()),
        node_heights(exec, nodes.size()),
        picture{{}, {exec, 0}},
        probe{{}, {exec, 0}} {}

  MeshView view() const { return {nodes.data(), cells.data(), first_around.data(), cells_around.data()}; }

  const std::int32_t* cover(const Executor& exec, const PixelGrid& wanted) {
    auto& [grid, owners] = wanted.size() == 1 ? probe : picture;
    if (wanted == grid) return owners.data();
    owners = Buffer<std::int32_t>(exec, wanted.size());
    const auto count = static_cast<Index>(cells.size());
    const auto bands = static_cast<int>(exec.device().is_cuda() ? std::clamp<Index>(4'000'000 / count, 1, 64) : 1);
    exec.for_each("sample.cover", count * bands,
                  CoverPixels{view(), ToPixels::of(wanted), wanted.columns, wanted.rows, bands, owners.data()});
    grid = wanted;
    return owners.data();
  }

  /// Each leg of the line is a row of pixels.
  LineCover cover(const Executor& exec, const std::vector<Point>& corners, int count) const {
    std::vector distances{0.0};
    for (std::size_t i = 1; i < corners.size(); ++i)
      distances.push_back(distances.back() + length(corners[i] - corners[i - 1]));
    if (!(distances.back() > 0) || count < 1) throw InputError("a section needs a line of some length");
    const double spacing = distances.back() / count;
    std::vector<Point> places;
    Buffer<std::int32_t> owners(exec, count);
    for (std::size_t leg = 0; leg + 1 < corners.size(); ++leg) {
      const auto first = static_cast<int>(places.size());
      const int end = std::min(count, static_cast<int>(std::ceil(distances[leg + 1] / spacing - 0.5)));
      if (end <= first) continue;
      const Point step = (corners[leg + 1] - corners[leg]) * (spacing / (distances[leg + 1] - distances[leg]));
      for (int i = first; i < end; ++i) places.push_back(corners[leg] + step * (i + 0.5 - distances[leg] / spacing));
      exec.for_each(
          "sample.cover", static_cast<Index>(cells.size()),
          CoverPixels{view(), ToPixels::along(places[first], step), end - first, 1, 1, owners.data() + first});
    }
    return {corners, std::move(distances), places, Buffer<Point>(exec, places), std::move(owners)};
  }

  std::shared_ptr<const Mesh> mesh;
  Buffer<Point> nodes;
  Buffer<Cell> cells;
  Buffer<std::int32_t> first_around;
  Buffer<std::int32_t> cells_around;
  Buffer<float> node_values;
  Buffer<float> node_heights;
  Cover picture;
  Cover probe;  ///< of a single pixel, which must not displace the picture's
  std::optional<LineCover> section;
};

MeshSampler::MeshSampler(Executor exec) : exec_(std::move(exec)) {}

MeshSampler::~MeshSampler() = default;

MeshSampler::Cache& MeshSampler::cache_for(const std::shared_ptr<const Mesh>& mesh) {
  if (!cache_ || cache_->mesh != mesh) cache_ = std::make_unique<Cache>(exec_, mesh, CellsAroundNodes(*mesh));
  return *cache_;
}

MeshView MeshSampler::view(const std::shared_ptr<const Mesh>& mesh) { return cache_for(mesh).view(); }

const std::int32_t* MeshSampler::cover(const std::shared_ptr<const Mesh>& mesh, const PixelGrid& grid) {
  return cache_for(mesh).cover(exec_, grid);
}

const LineCover& MeshSampler::cover(const std::shared_ptr<const Mesh>& mesh, const std::vector<Point>& line,
                                    int places) {
  Cache& cache = cache_for(mesh);
  if (!cache.section || cache.section->line != line || std::ssize(cache.section->places) != places)
    cache.section = cache.cover(exec_, line, places);
  return *cache.section;
}

void MeshSampler::sample(const std::shared_ptr<const Mesh>& mesh, Location location, FieldView field,
                         const float* relief, bool smooth, FieldImage& image) {
  const auto& [region, columns, rows] = image.grid;
  FillPixels fill{
      view(mesh), region.min, {region.width() / columns, region.height() / rows}, columns, cover(mesh, image.grid)};
  (location == Location::node ? fill.on_nodes : fill.on_cells) = field;
  fill.relief = relief;
  fill.texels = image.texels.data();
  if (location == Location::cell && smooth) {
    const AverageToNodes average{{fill.mesh, field}, cache_->node_values.data(), cache_->node_heights.data()};
    exec_.for_each("sample.nodes", static_cast<Index>(mesh->nodes.size()), average);
    fill.on_nodes = {average.values, average.heights};
  }
  exec_.for_each("sample.pixels", static_cast<Index>(image.grid.size()), fill);
}

}  // namespace fieldscope
