#include "engine/piv/results/scene.h"

#include "engine/piv/method/overview.h"

namespace fieldscope::piv {
namespace {

constexpr const char* forming_key = "forming";
constexpr const char* particles_key = "particles";

Lattice overview_lattice(const Lattice& voxels) {
  const double bin = overview_bin(voxels.extent);
  return {overview_of(voxels.extent), voxels.at(Point3{1, 1, 1} * ((bin - 1) / 2)), voxels.spacing * bin};
}

Field not_in_frames(Field field) {
  field.cadence = Cadence::latest;
  return field;
}

Field brightness(const char* key) { return not_in_frames({key, "Brightness", "", "", Palette::grey}); }

}  // namespace

Scene scene_of(const Settings& settings, const Geometry& geometry, bool is_series) {
  const std::string length = settings.calibration.unit_name();
  const std::string time = settings.recording.time_step ? "s" : "step";
  const auto signed_field = [](const std::string& key, const std::string& label, const std::string& unit) {
    return Field{key, label, unit, "", Palette::diverging};
  };
  const std::string speed_unit = length + "/" + time;
  const std::array components{signed_field("u", "u", speed_unit), signed_field("v", "v", speed_unit),
                              signed_field("w", "w", speed_unit)};
  const Field q = signed_field("q", "Q criterion", "1/" + time + "²");
  std::vector<Field> fields{{"speed", "Speed", speed_unit},
                            components[0],
                            components[1],
                            components[2],
                            {"vorticity", "Vorticity", "1/" + time}};
  for (const std::string axis : {"x", "y", "z"})
    fields.push_back(signed_field("vorticity_" + axis, "Vorticity along " + axis, "1/" + time));
  fields.insert(fields.end(), {q,
                               signed_field("divergence", "Divergence", "1/" + time),
                               {"flag", "Flag"},
                               {"peak_ratio", "Peak ratio"},
                               {"correlation", "Correlation"}});
  const std::string stress_unit = length + "²/" + time + "²";
  for (const std::string stress : {"uu", "vv", "ww", "uv", "uw", "vw"}) {
    if (is_series)
      fields.push_back(not_in_frames({stress, "Reynolds stress " + stress, stress_unit, "",
                                      stress[0] == stress[1] ? Palette::sequential : Palette::diverging}));
  }
  if (is_series) fields.push_back(not_in_frames({"samples", "Valid samples"}));

  const Lattice cells = overview_lattice(geometry.voxels);
  const Lattice nodes = geometry.nodes();
  const Point3 min = geometry.voxels.min();
  const Point3 max = geometry.voxels.max();
  return {.layers = {{"Reconstruction", VolumeLayer{cells, {brightness(forming_key)}}},
                     {"Particles", VolumeLayer{cells, {brightness(particles_key)}}, true},
                     {"Slice", VolumeLayer{nodes, fields, VolumeLook::slice}, true},
                     {"Vortices", VolumeLayer{nodes, {q, fields[4], fields[0]}, VolumeLook::isosurface}},
                     {"Arrows", VectorLayer{nodes, components, fields}}},
          .bounds = {{min.x, min.y}, {max.x, max.y}},
          .length_unit = length,
          .in_case_coordinates = false,
          .depth = {{min.z, max.z}}};
}

void show_volume(const SparseVolume& volume, bool forming, Frame& frame) {
  frame.fields.erase(forming_key);
  frame.fields[particles_key] = std::make_shared<Buffer<float>>(overview(volume));
  if (forming) frame.fields[forming_key] = frame.fields[particles_key];
}

void show_flow(const Executor& exec, const LatticeData& flow, Frame& frame) {
  // A mean has no flags, and must not keep those of the last pair.
  std::erase_if(frame.fields,
                [](const auto& field) { return field.first != forming_key && field.first != particles_key; });
  const std::size_t count = flow.lattice.extent.size();
  std::vector<float> values(count);
  for (const NodeArray& array : flow.arrays) {
    const std::size_t width = array.components.size();
    for (std::size_t k = 0; k < width; ++k) {
      for (std::size_t i = 0; i < count; ++i) values[i] = array.values[i * width + k];
      frame.fields[array.components[k]] = std::make_shared<Buffer<float>>(exec, values);
    }
    if (width == 1) continue;
    for (std::size_t i = 0; i < count; ++i) {
      const Float3 vector{array.values[3 * i], array.values[3 * i + 1], array.values[3 * i + 2]};
      values[i] = std::sqrt(dot(vector, vector));
    }
    frame.fields[array.name == "velocity" ? "speed" : array.name] = std::make_shared<Buffer<float>>(exec, values);
  }
}

}  // namespace fieldscope::piv
