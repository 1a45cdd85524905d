#include "engine/run/exports.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <utility>

#include "engine/base/angles.h"
#include "engine/io/raster.h"
#include "engine/io/ugrid.h"
#include "engine/run/field_view.h"
#include "engine/run/frame_archive.h"
#include "engine/run/version.h"

namespace fieldscope {
namespace {

std::string exported_unit(const Field& field) { return field.palette == Palette::cyclic ? "degree" : field.unit; }

std::vector<float> exported(const Field& field, std::vector<float> values) {
  if (field.palette == Palette::cyclic) std::ranges::transform(values, values.begin(), degrees_in_turn);
  return values;
}

void add_variable(UgridDataset& dataset, const Scene& scene, const Field& field) {
  dataset.variables.push_back({field.key, field.label, exported_unit(field), field.location == Location::node,
                               field.cadence == Cadence::instant, field.layered});
  if (field.layered)
    dataset.layers = {std::get<MeshLayer>(scene.layer_of(field.key).content).strata.shares, field.height};
}

}  // namespace

void export_ugrid(const std::filesystem::path& file, const std::string& title, const ResultFolder& results,
                  const Scene& scene, const Frame& last, std::optional<Date> start) {
  const std::vector<Field> fields = scene.fields();
  UgridDataset dataset{title, "Fieldscope " + version(), *scene.mesh_of(fields.front().key), results.frame_times()};
  dataset.start = start;
  for (const Field& field : fields) add_variable(dataset, scene, field);
  const auto read_ahead = [&](std::size_t step) {
    return std::async(std::launch::async, [&, step] {
      HostFields read;
      if (step < dataset.times.size())
        load_fields(Archive::read(results.path() / result_files::frame(step)), scene, read);
      return read;
    });
  };
  HostFields current;
  std::future<HostFields> next = read_ahead(0);
  std::size_t next_step = 0;
  dataset.values = [&](const std::string& key, std::size_t step) {
    if (scene.field(key).cadence != Cadence::instant)
      return exported(scene.field(key), last.fields.at(key)->download());
    if (step == next_step) current = std::exchange(next, read_ahead(++next_step)).get();
    return exported(scene.field(key), std::move(current.at(key)));
  };
  write_ugrid(file, dataset);
}

void export_ugrid(const std::filesystem::path& file, const Executor& exec, const Scene& scene, const Frame& frame,
                  Mesh mesh) {
  const auto values = [&](const std::string& key) { return frame.find(key)->download(exec, scene.size_of(key)); };
  UgridDataset dataset{frame.caption, "Fieldscope " + version(), mesh, {frame.time}};
  for (const Field& field : scene.fields()) {
    if (!frame.find(field.key) || !std::holds_alternative<MeshLayer>(scene.layer_of(field.key).content)) continue;
    add_variable(dataset, scene, field);
    // Layers stand on the mesh's heights, which a stored scene has only as a field.
    if (const Field* ground = field.layered ? ground_under(scene, field) : nullptr; ground && mesh.heights.empty())
      mesh.heights.assign_range(values(ground->key));
  }
  dataset.values = [&](const std::string& key, std::size_t /*step*/) {
    return exported(scene.field(key), values(key));
  };
  write_ugrid(file, dataset);
}

PixelGrid grid_over(const Box& box, double pixel) {
  const Point origin{std::floor(box.min.x / pixel) * pixel, std::floor(box.min.y / pixel) * pixel};
  const auto count = [&](double length) { return static_cast<int>(std::min(std::ceil(length / pixel), 1e9)); };
  const int columns = count(box.max.x - origin.x);
  const int rows = count(box.max.y - origin.y);
  return {{origin, origin + Point{columns * pixel, rows * pixel}}, columns, rows};
}

void export_geotiff(const std::filesystem::path& file, Sampler& sampler, const Scene& scene, const Frame& frame,
                    const std::string& field, const PixelGrid& grid, int stratum) {
  const std::vector<Texel> texels = sampler.sample(scene, frame, {field, grid, false, stratum}).texels.download();
  Raster raster{.grid = {.columns = grid.columns,
                         .rows = grid.rows,
                         .corner = {grid.region.min.x, grid.region.max.y},
                         .column_step = {grid.region.width() / grid.columns, 0},
                         .row_step = {0, -grid.region.height() / grid.rows},
                         .crs = scene.mesh_of(field)->crs},
                .name = scene.field(field).label,
                .unit = exported_unit(scene.field(field))};
  raster.values.reserve(texels.size());
  for (auto row_end = texels.end(); row_end != texels.begin(); row_end -= grid.columns) {
    std::ranges::transform(row_end - grid.columns, row_end, std::back_inserter(raster.values), &Texel::value);
  }
  raster.values = exported(scene.field(field), std::move(raster.values));
  write_geotiff(file, raster);
}

}  // namespace fieldscope
