#include "engine/run/exports.h"

#include <algorithm>
#include <future>
#include <utility>

#include "engine/base/angles.h"
#include "engine/io/raster.h"
#include "engine/io/ugrid.h"
#include "engine/run/frame_archive.h"
#include "engine/run/version.h"

namespace fieldscope {
namespace {

std::string exported_unit(const Field& field) { return field.palette == Palette::cyclic ? "degree" : field.unit; }

std::vector<float> exported(const Field& field, std::vector<float> values) {
  if (field.palette == Palette::cyclic) std::ranges::transform(values, values.begin(), degrees_in_turn);
  return values;
}

}  // namespace

void export_ugrid(const std::filesystem::path& file, const std::string& title, const ResultFolder& results,
                  const Scene& scene, const Frame& last, std::optional<Date> start) {
  const std::vector<Field> fields = scene.fields();
  UgridDataset dataset{title, "Fieldscope " + version(), *scene.mesh_of(fields.front().key), results.frame_times()};
  dataset.start = start;
  for (const Field& field : fields) {
    dataset.variables.push_back({field.key, field.label, exported_unit(field), field.location == Location::node,
                                 field.cadence == Cadence::instant, field.layered});
    if (field.layered)
      dataset.layers = {std::get<MeshLayer>(scene.layer_of(field.key).content).strata.shares, field.height};
  }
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

void export_geotiff(const std::filesystem::path& file, Sampler& sampler, const Scene& scene, const Frame& frame,
                    const std::string& field, const PixelGrid& grid) {
  const std::vector<Texel> texels = sampler.sample(scene, frame, {field, grid, false}).texels.download();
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
