#include "engine/io/openpmd.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include <H5Cpp.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"
#include "engine/io/gdal_support.h"

namespace fieldscope {
namespace {

constexpr std::array axis_names{"x", "y", "z"};
const auto& real = H5::PredType::NATIVE_DOUBLE;

void describe(const H5::H5Object& object, const char* name, const H5::DataType& type, const void* values,
              hsize_t count = 0) {
  object.createAttribute(name, type, count == 0 ? H5::DataSpace() : H5::DataSpace(1, &count)).write(type, values);
}

void describe(const H5::H5Object& object, const char* name, const std::string& text) {
  describe(object, name, H5::StrType(H5::PredType::C_S1, text.size() + 1), text.c_str());
}

void describe(const H5::H5Object& object, const char* name, double number) { describe(object, name, real, &number); }

void describe_count(const H5::H5Object& object, const char* name, std::uint32_t count) {
  describe(object, name, H5::PredType::NATIVE_UINT32, &count);
}

void describe_record(const H5::H5Object& record, PmdIteration::Dimension dimension, double time_offset = 0) {
  std::array<double, 7> powers{};
  std::ranges::copy(dimension, powers.begin());
  describe(record, "unitDimension", real, powers.data(), powers.size());
  describe(record, "timeOffset", time_offset);
}

H5::DataSet add_component(const H5::Group& parent, const std::string& name, std::span<const hsize_t> shape,
                          std::span<const double> values) {
  const H5::DSetCreatPropList repeatable;
  H5Pset_obj_track_times(repeatable.getId(), false);
  H5::DataSet component =
      parent.createDataSet(name, real, H5::DataSpace(static_cast<int>(shape.size()), shape.data()), repeatable);
  if (!values.empty()) component.write(values.data(), real);
  describe(component, "unitSI", 1.0);
  return component;
}

void add_mesh(const H5::Group& meshes, const PmdIteration& iteration, const PmdIteration::Mesh& mesh) {
  const std::array shape{static_cast<hsize_t>(iteration.rows), static_cast<hsize_t>(iteration.columns)};
  constexpr std::array origin{0.0, 0.0};
  const auto add = [&](const H5::Group& parent, const std::string& name, std::span<const double> values) {
    H5::DataSet component = add_component(parent, name, shape, values);
    describe(component, "position", real, origin.data(), 2);
    return component;
  };
  const auto describe_grid = [&](const H5::H5Object& record) {
    describe_record(record, mesh.dimension);
    describe(record, "geometry", "cartesian");
    describe(record, "dataOrder", "C");
    describe(record, "axisLabels", H5::StrType(H5::PredType::C_S1, 2), "y\0x", 2);
    describe(record, "gridSpacing", real, std::array{iteration.spacing.y, iteration.spacing.x}.data(), 2);
    describe(record, "gridGlobalOffset", real, origin.data(), 2);
    describe(record, "gridUnitSI", 1.0);
  };
  if (mesh.components.size() == 1) {
    describe_grid(add(meshes, mesh.name, mesh.components.front()));
    return;
  }
  const H5::Group record = meshes.createGroup(mesh.name);
  describe_grid(record);
  for (std::size_t axis = 0; axis < mesh.components.size(); ++axis)
    add(record, axis_names.at(axis), mesh.components[axis]);
}

void add_species(const H5::Group& particles, const PmdIteration::Species& species) {
  const H5::Group group = particles.createGroup(species.name);
  const std::array shape{static_cast<hsize_t>(species.positions.size())};
  const auto describe_weighting = [&](const H5::H5Object& record, double power, bool of_all = false) {
    describe_count(record, "macroWeighted", of_all ? 1 : 0);
    describe(record, "weightingPower", power);
  };
  const auto add_record = [&](const char* name, PmdIteration::Dimension dimension, double power, double time = 0) {
    H5::Group record = group.createGroup(name);
    describe_record(record, dimension, time);
    describe_weighting(record, power);
    return record;
  };
  const auto make_constant = [&](const H5::Group& component, double value) {
    describe(component, "value", value);
    describe(component, "shape", H5::PredType::NATIVE_UINT64, shape.data(), 1);
    describe(component, "unitSI", 1.0);
  };
  make_constant(add_record("charge", {0, 0, 1, 1}, 1), species.charge);
  make_constant(add_record("mass", {0, 1, 0, 0}, 1), species.mass);

  std::vector values(species.positions.size(), species.weight);
  const H5::DataSet weighting = add_component(group, "weighting", shape, values);
  describe_record(weighting, {});
  describe_weighting(weighting, 1, true);

  const H5::Group position = add_record("position", {1, 0, 0, 0}, 0);
  const H5::Group offset = add_record("positionOffset", {1, 0, 0, 0}, 0);
  const H5::Group momentum = add_record("momentum", {1, 1, -1, 0}, 1, species.momentum_time);
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(species.momenta, values.begin(), [&](Point3 vector) { return vector[axis]; });
    add_component(momentum, axis_names.at(axis), shape, values);
    if (axis == 2) continue;
    std::ranges::transform(species.positions, values.begin(), axis == 0 ? &Point::x : &Point::y);
    add_component(position, axis_names.at(axis), shape, values);
    make_constant(offset.createGroup(axis_names.at(axis)), 0);
  }
}

void add_iteration(const H5::H5File& file, const PmdIteration& iteration) {
  const H5::Group base = file.openGroup("data").createGroup(std::to_string(iteration.number));
  describe(base, "time", iteration.time);
  describe(base, "dt", iteration.step);
  describe(base, "timeUnitSI", 1.0);
  const H5::Group meshes = base.createGroup("meshes");
  for (const PmdIteration::Mesh& mesh : iteration.meshes) add_mesh(meshes, iteration, mesh);
  if (iteration.species.empty()) return;
  if (!file.attrExists("particlesPath")) describe(file, "particlesPath", "particles/");
  const H5::Group particles = base.createGroup("particles");
  for (const PmdIteration::Species& species : iteration.species) add_species(particles, species);
}

/// The file is made in memory, as HDF5 cannot close one on a full disk.
std::string image_of(const std::string& name, const std::string& software_version, int iterations,
                     const std::function<PmdIteration(int)>& iteration) {
  const H5::FileAccPropList in_memory;
  in_memory.setCore(1 << 22, false);
  const H5::H5File file(name, H5F_ACC_TRUNC, H5::FileCreatPropList::DEFAULT, in_memory);
  const std::size_t number = name.rfind('_');
  describe(file, "openPMD", "1.1.0");
  describe_count(file, "openPMDextension", 0);
  describe(file, "basePath", "/data/%T/");
  describe(file, "iterationEncoding", number == std::string::npos ? "groupBased" : "fileBased");
  describe(file, "iterationFormat", number == std::string::npos ? "/data/%T/" : name.substr(0, number) + "_%T.h5");
  describe(file, "software", "Fieldscope");
  describe(file, "softwareVersion", software_version);
  describe(file, "meshesPath", "meshes/");
  file.createGroup("data");
  for (int i = 0; i < iterations; ++i) add_iteration(file, iteration(i));

  file.flush(H5F_SCOPE_GLOBAL);
  std::string image(H5Fget_file_image(file.getId(), nullptr, 0), '\0');
  H5Fget_file_image(file.getId(), image.data(), image.size());
  return image;
}

}  // namespace

void write_openpmd(const std::filesystem::path& file, const std::string& software_version, int iterations,
                   const std::function<PmdIteration(int)>& iteration) {
  std::string image;
  try {
    const std::scoped_lock lock(netcdf_mutex());
    image = image_of(file.filename(), software_version, iterations, iteration);
  } catch (const H5::Exception& error) {
    throw RunError("cannot write " + file.string() + ": " + error.getDetailMsg());
  }
  write_file(file, image);
}

}  // namespace fieldscope
