#include <algorithm>

#include <fmt/format.h>

#include "engine/plasma/setup/magnetic_map.h"
#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {
namespace {

MagneticMap covering_map(const std::filesystem::path& file, const Domain& domain) {
  MagneticMap map(file);
  const Box box = map.bounds();
  const Point size = domain.size();
  if (!box.contains(domain.spacing * 0.501) || !box.contains(size - domain.spacing * 0.501)) {
    throw InputError(fmt::format(
        "it covers x from {:g} to {:g} m and y from {:g} to {:g} m, but the domain reaches from 0 to {:g} and {:g} m",
        box.min.x, box.max.x, box.min.y, box.max.y, size.x, size.y));
  }
  if (std::min(box.width() / size.x, box.height() / size.y) > 90 && std::isfinite(std::min(box.width(), box.height())))
    throw InputError(
        "it is some hundred times larger than the domain; if it is not in metres, write the unit in the header, as in "
        "x (mm)");
  return map;
}

}  // namespace

void add_magnetic_field(Setup& setup) {
  const FieldSettings& settings = setup.settings.field;
  Model& model = setup.model;
  std::optional<MagneticMap> map;
  if (!settings.magnetic_map.empty())
    map = blaming("field.magnetic_map", [&] { return covering_map(settings.magnetic_map, model.domain); });
  const bool uniform = !map && std::ranges::all_of(settings.magnetic, &Formula::is_constant);

  std::vector<Point3> values(uniform ? 1 : model.domain.node_count());
  for (int axis = 0; axis < 3; ++axis) {
    blaming(fmt::format("field.magnetic_{}", "xyz"[axis]), [&] {
      for (int node = 0; node < std::ssize(values); ++node)
        values[node][axis] = settings.magnetic.at(axis)(model.domain.position(model.domain.node_at(node)));
    });
  }
  bool in_plane = false;
  for (int node = 0; node < std::ssize(values); ++node) {
    const Point3 field =
        (values[node] + (map ? map->at(model.domain.position(model.domain.node_at(node))) : Point3{})) *
        settings.magnetic_scale;
    setup.strongest_field = std::max(setup.strongest_field, length(field));
    in_plane = in_plane || field.x != 0 || field.y != 0;
    if (uniform) {
      model.fixed.magnetic = field;
    } else {
      model.magnetic_map.push_back(field.as<float>());
    }
  }
  if (setup.strongest_field > 1e4)
    throw InputError(fmt::format("the magnetic field reaches {:.3g} T; is it in tesla?", setup.strongest_field),
                     "field");
  if (map)
    setup.notes.push_back({Severity::note, fmt::format("The magnetic field reaches {:.4g} T.", setup.strongest_field)});
  for (int number = 0; number < model.species(); ++number) {
    Kind& kind = model.kinds[number];
    kind.magnetised = setup.settings.species[number].magnetised && setup.strongest_field > 0;
    kind.turns_z = (kind.magnetised && in_plane) || model.fixed.electric.z != 0;
  }
}

}  // namespace fieldscope::plasma
