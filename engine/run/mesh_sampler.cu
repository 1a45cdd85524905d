#include <cmath>
#include <utility>

#include "engine/compute/launch.h"
#include "engine/io/mesh_topology.h"
#include "engine/run/mesh_sampler.h"

namespace fieldscope {
namespace {

struct MeshView {
  const Point* nodes;
  const Cell* cells;
  const std::int32_t* first_around;
  const std::int32_t* cells_around;
};

/// In these coordinates pixel centres are whole numbers.
struct ToPixels {
  Point origin;
  Point scale;

  explicit ToPixels(const PixelGrid& grid)
      : origin(grid.region.min), scale{grid.columns / grid.region.width(), grid.rows / grid.region.height()} {}
  FS_HOST_DEVICE Point operator()(Point p) const {
    return {(p.x - origin.x) * scale.x - 0.5, (p.y - origin.y) * scale.y - 0.5};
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

/// The mean of the cells around each node that have a value.
struct AverageToNodes {
  MeshView mesh;
  FieldView field;
  float* values;
  float* heights;

  FS_HOST_DEVICE void operator()(Index node) const {
    Texel sum{};
    float count = 0;
    for (std::int32_t i = mesh.first_around[node]; i < mesh.first_around[node + 1]; ++i) {
      const Texel texel = field[mesh.cells_around[i]];
      if (std::isnan(texel.value)) continue;
      sum = {sum.value + texel.value, sum.height + texel.height};
      ++count;
    }
    values[node] = sum.value / count;
    heights[node] = sum.height / count;
  }
};

struct FillPixels {
  MeshView mesh;
  ToPixels to_pixels;
  int columns;
  const std::int32_t* owners;
  FieldView on_cells;   ///< without values for a field on nodes
  FieldView on_nodes;   ///< without values unless pixels are interpolated
  const float* relief;  ///< heights on nodes, under a field on cells
  Texel* texels;

  /// Linear within the half of the cell that holds the pixel.
  FS_HOST_DEVICE Texel interpolate(const FieldView& field, const Cell& cell, Point pixel) const {
    const auto offset = [&](int k) { return to_pixels(mesh.nodes[cell.nodes[k]]) - pixel; };
    const Point a = offset(0);
    const Point diagonal = offset(2);
    const int third = cell.sides() == 4 && cross(a, diagonal) > 0 ? 3 : 1;
    const Point b = offset(third);
    const auto at_a = static_cast<float>(cross(b, diagonal));
    const auto at_b = static_cast<float>(cross(diagonal, a));
    const auto at_diagonal = static_cast<float>(cross(a, b));
    const float scale = 1 / (at_a + at_b + at_diagonal);
    const Texel first = field[cell.nodes[0]];
    const Texel second = field[cell.nodes[third]];
    const Texel opposite = field[cell.nodes[2]];
    const auto blend = [&](float p, float q, float r) { return p + ((q - p) * at_b + (r - p) * at_diagonal) * scale; };
    return {blend(first.value, second.value, opposite.value), blend(first.height, second.height, opposite.height)};
  }

  FS_HOST_DEVICE void operator()(Index i) const {
    const std::int32_t index = owners[i] - 1;
    Texel texel{nothing, nothing};
    if (index != no_cell) texel = on_cells.values == nullptr ? Texel{} : on_cells[index];
    if (!std::isnan(texel.value)) {
      const Index row = i / columns;
      const Point pixel{static_cast<double>(i - row * columns), static_cast<double>(row)};
      if (on_nodes.values != nullptr) texel = interpolate(on_nodes, mesh.cells[index], pixel);
      if (relief != nullptr) texel.height = interpolate({relief, nullptr}, mesh.cells[index], pixel).value;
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
                  CoverPixels{view(), ToPixels(wanted), wanted.columns, wanted.rows, bands, owners.data()});
    grid = wanted;
    return owners.data();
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
};

MeshSampler::MeshSampler(Executor exec) : exec_(std::move(exec)) {}

MeshSampler::~MeshSampler() = default;

void MeshSampler::sample(const std::shared_ptr<const Mesh>& mesh, Location location, FieldView field,
                         const float* relief, bool smooth, FieldImage& image) {
  if (!cache_ || cache_->mesh != mesh) cache_ = std::make_unique<Cache>(exec_, mesh, CellsAroundNodes(*mesh));
  FillPixels fill{cache_->view(), ToPixels(image.grid), image.grid.columns, cache_->cover(exec_, image.grid)};
  (location == Location::node ? fill.on_nodes : fill.on_cells) = field;
  fill.relief = relief;
  fill.texels = image.texels.data();
  if (location == Location::cell && smooth) {
    const AverageToNodes average{cache_->view(), field, cache_->node_values.data(), cache_->node_heights.data()};
    exec_.for_each("sample.nodes", static_cast<Index>(mesh->nodes.size()), average);
    fill.on_nodes = {average.values, average.heights};
  }
  exec_.for_each("sample.pixels", static_cast<Index>(image.grid.size()), fill);
}

}  // namespace fieldscope
