#include "engine/run/dataset.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/csv.h"
#include "engine/io/extension.h"
#include "engine/io/files.h"
#include "engine/io/geotiff.h"
#include "engine/io/vtk_points.h"
#include "engine/run/exports.h"

namespace fieldscope {
namespace {

class DatasetWriter {
 public:
  DatasetWriter(std::filesystem::path file, const Dataset& dataset, Device device)
      : file_(std::move(file)), data_(dataset), exec_(device) {
    exec_.wait_for(dataset.frame.ready);
  }

  void operator()(const MeshLayer& layer) const {
    if (extension_of(file_) == "nc") {
      export_ugrid(file_, exec_, data_.scene, data_.frame, *layer.mesh);
      return;
    }
    constexpr double pixels_for_a_cell = 16;
    const Box box = bounds_of(layer.mesh->nodes);
    const double pixels = std::clamp(pixels_for_a_cell * static_cast<double>(layer.mesh->cells.size()), 1e6, 2e7);
    Sampler sampler(exec_.device());
    export_geotiff(file_, sampler, data_.scene, data_.frame, data_.field,
                   grid_over(box, round_down_nicely(std::sqrt(box.width() * box.height() / pixels))), data_.stratum);
  }

  void operator()(const RasterLayer& layer) const {
    const Field& field = data_.scene.field(data_.field);
    write_geotiff(file_, {.grid = layer.grid, .name = field.label, .unit = field.unit}, values(field));
  }

  void operator()(const VolumeLayer& layer) const { write_lattice_file(file_, {layer.lattice, scalars()}); }

  void operator()(const VectorLayer& layer) const {
    LatticeData data{layer.lattice, scalars()};
    std::erase_if(data.arrays, [&](const NodeArray& array) {
      return std::ranges::contains(layer.components, array.name, &Field::key);
    });
    data.arrays.insert(data.arrays.begin(), vectors("vector", layer.components));
    write_lattice_file(file_, data);
  }

  void operator()(const ParticleLayer& layer) const {
    std::vector arrays = scalars();
    if (!layer.displacements.empty()) arrays.push_back(vectors("displacement_vector", layer.displacements));
    write_vtk_points(file_, vectors("position", layer.positions).values, arrays);
  }

  void operator()(const DotLayer& layer) const {
    std::vector columns = scalars();
    columns.insert(columns.begin(), {{"x", {}, values(layer.positions[0])}, {"y", {}, values(layer.positions[1])}});
    std::string text;
    const auto add_row = [&](const auto& cell_of) {
      text += joined(columns | std::views::transform(cell_of) | std::ranges::to<std::vector>(), ",") + '\n';
    };
    add_row([](const NodeArray& column) { return csv_text(column.name); });
    for (std::size_t dot = 0; dot < layer.count; ++dot) {
      if (!std::isnan(columns.front().values[dot]))
        add_row([&](const NodeArray& column) { return csv_number(column.values[dot], 7); });
    }
    write_file(file_, text);
  }

  void operator()(const auto& /*without fields*/) const {}

 private:
  std::vector<float> values(const Field& field) const {
    const auto buffer = data_.frame.find(field.key);
    if (!buffer) throw InputError(fmt::format("'{}' has no values at this moment", field.label));
    return buffer->download(exec_, data_.scene.size_of(field.key));
  }

  std::vector<NodeArray> scalars() const {
    std::vector<NodeArray> arrays;
    for (const Field& field : data_.layer.fields()) {
      if (data_.frame.find(field.key)) arrays.push_back({field.key, {field.key}, values(field)});
    }
    return arrays;
  }

  NodeArray vectors(std::string name, std::span<const Field> components) const {
    NodeArray array{std::move(name)};
    for (const auto [axis, component] : std::views::enumerate(components)) {
      const std::vector along = values(component);
      array.components.push_back(component.key);
      array.values.resize(along.size() * components.size());
      for (std::size_t i = 0; i < along.size(); ++i) array.values[i * components.size() + axis] = along[i];
    }
    return array;
  }

  std::filesystem::path file_;
  const Dataset& data_;
  Executor exec_;
};

}  // namespace

std::vector<std::string> dataset_extensions(const Layer& layer) {
  if (layer.fields().empty()) return {};
  if (layer.lattice() != nullptr) return {"vti", "csv", "dat"};
  if (layer.particles() != nullptr) return {"vtp"};
  if (layer.dots() != nullptr) return {"csv"};
  if (std::holds_alternative<MeshLayer>(layer.content)) return {"nc", "tif"};
  return {"tif"};
}

void check_dataset_file(const std::filesystem::path& file) {
  const std::vector<Field> any(1);
  check_dataset_file(file, std::array<Layer, 3>{{{"A mesh", MeshLayer{.fields = any}},
                                                 {"A volume", VolumeLayer{.fields = any}},
                                                 {"Particles", ParticleLayer{.fields = any}}}});
}

void check_dataset_file(const std::filesystem::path& file, std::span<const Layer> layers) {
  std::vector<std::string> offers;
  for (const Layer& layer : layers) {
    const std::vector extensions = dataset_extensions(layer);
    if (std::ranges::contains(extensions, extension_of(file))) return;
    if (!extensions.empty())
      offers.push_back(fmt::format("{} can be written as .{}", layer.name, joined(extensions, " or .")));
  }
  throw InputError(fmt::format("{} does not suit the data. {}", file.filename().string(), joined(offers, ". ")));
}

void export_dataset(const std::filesystem::path& file, const Dataset& dataset, Device device) {
  check_dataset_file(file, {&dataset.layer, 1});
  std::visit(DatasetWriter(file, dataset, device), dataset.layer.content);
}

}  // namespace fieldscope
