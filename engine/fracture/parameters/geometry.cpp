#include <algorithm>

#include "engine/fracture/parameters/declarations.h"
#include "engine/io/solid_mesh.h"

namespace fieldscope::fracture {
namespace {

using Forms = std::vector<Binder::Option<Form>>;

Forms round_forms() { return {{Form::sphere, "sphere", "Sphere"}, {Form::cylinder, "cylinder", "Cylinder"}}; }

Forms solid_forms() {
  Forms forms = round_forms();
  forms.insert(forms.begin(), {Form::box, "box", "Box"});
  forms.insert(forms.end(), {{Form::extrusion, "extrusion", "Extruded outline"}, {Form::stl, "stl", "STL file"}});
  return forms;
}

void declare_axis(Binder& bind, int& axis, std::string help, Condition when) {
  bind.choice("axis", axis, {{0, "x", "x"}, {1, "y", "y"}, {2, "z", "z"}},
              {.label = "Axis", .help = std::move(help), .when = std::move(when)});
}

void declare_range(Binder& bind, std::vector<double>& range, Condition when) {
  bind.add("range", range,
           {.label = "From, to",
            .unit = "m",
            .help = "Where it begins and ends along its axis.",
            .unset = "right through",
            .count = 2,
            .when = std::move(when)});
}

void declare_radius(Binder& bind, double& radius, Condition when) {
  bind.add(
      "radius", radius,
      {.label = "Radius", .unit = "m", .help = "Its radius.", .above = 0, .when = std::move(when), .required = true});
}

ParameterInfo place_info(std::string label, std::string help, Condition when) {
  return {.label = std::move(label), .unit = "m", .help = std::move(help), .when = std::move(when), .required = true};
}

void declare_region(Binder& bind, RegionSettings& region, const std::string& key, const Forms& forms,
                    ParameterInfo info) {
  bind.choice(key, region.form, forms, std::move(info));
  const auto among = [&](std::vector<std::string> wanted) {
    std::erase_if(
        wanted, [&](const std::string& form) { return std::ranges::count(forms, form, &Forms::value_type::key) == 0; });
    return Condition{key, std::move(wanted)};
  };
  if (const Condition box = among({"box"}); !box.values.empty()) {
    bind.add("min", region.min, place_info("Least corner", "Without z, the box reaches right through.", box));
    bind.add("max", region.max, place_info("Greatest corner", "The opposite corner.", box));
    bind.add("outline", region.outline,
             {.label = "Outline",
              .unit = "m",
              .help = "In x and y along the z axis, in z and y along x, and in x and z along y.",
              .extensions = {"csv", "txt", "prr"},
              .when = among({"extrusion"}),
              .required = true});
    bind.add("file", region.file,
             {.label = "File",
              .help = "A closed surface.",
              .extensions = {"stl"},
              .when = among({"stl"}),
              .required = true});
  }
  bind.add("centre", region.centre,
           place_info("Centre", "For a cylinder, any point on its axis.", among({"sphere", "cylinder", "point"})));
  declare_radius(bind, region.radius, among({"sphere", "cylinder"}));
  declare_axis(bind, region.axis, "The direction of its length.", among({"cylinder", "extrusion"}));
  declare_range(bind, region.range, among({"cylinder", "extrusion"}));
  if (const Condition set = among({"set"}); !set.values.empty()) {
    bind.add("set", region.set,
             {.label = "Set", .help = "A block, set or physical group of the mesh.", .when = set, .required = true});
  }
}

void declare_shape(Binder& bind, RegionSettings& region) {
  declare_region(bind, region, "shape", solid_forms(), {.label = "Shape", .help = "The kind of shape."});
}

void declare_crack(Binder& bind, CrackSettings& crack) {
  bind.choice("shape", crack.is_disc, {{false, "line", "Extruded line"}, {true, "disc", "Disc"}},
              {.label = "Shape", .help = "The kind of surface."});
  bind.add("line", crack.line,
           {.label = "Line",
            .unit = "m",
            .help = "It ends at the tip. Its coordinates are those of an outline.",
            .extensions = {"csv", "txt"},
            .when = {"shape", {"line"}},
            .required = true});
  bind.add("centre", crack.centre, place_info("Centre", "The middle of the disc.", {"shape", {"disc"}}));
  declare_radius(bind, crack.radius, {"shape", {"disc"}});
  declare_axis(bind, crack.axis, "The direction in which the line is extruded, or the disc's normal.", {});
  declare_range(bind, crack.range, {"shape", {"line"}});
}

void declare_body(Binder& bind, BodySettings& body) {
  bind.choice("space", body.space,
              {{Space::solid, "3d", "3D"},
               {Space::plane_stress, "plane_stress", "Plane stress"},
               {Space::plane_strain, "plane_strain", "Plane strain"}},
              {.label = "Space", .help = "A plane body lies in x and y."});
  bind.add("thickness", body.thickness,
           {.label = "Thickness",
            .unit = "m",
            .help = "Forces, masses and energies are for this thickness.",
            .above = 0,
            .when = {"space", {"plane_stress", "plane_strain"}},
            .required = true});
  bind.add("spacing", body.spacing,
           {.label = "Spacing",
            .unit = "m",
            .help = "Between particles. With a mesh it only sets the horizon.",
            .above = 0,
            .unset = "from the body"});
  bind.add("mesh", body.mesh,
           {.label = "Mesh",
            .help = "A Gmsh, Abaqus, Exodus or Peridigm file, in place of solids. Each element becomes a particle.",
            .unset = "none",
            .extensions = solid_mesh_extensions()});
  bind.choice("unit", body.unit,
              {{1, "m", "Metres"}, {0.01, "cm", "Centimetres"}, {0.001, "mm", "Millimetres"}, {0.0254, "in", "Inches"}},
              {.label = "Unit of files", .help = "Of the mesh and of STL files. The case itself is always in metres."});
  bind.add("node_sets", body.node_sets,
           {.label = "Node sets",
            .help = "Peridigm's lists of point numbers. Each set is named after its file.",
            .unset = "none",
            .extensions = {"txt"},
            .advanced = true});
  bind.add("horizon", body.horizon,
           {.label = "Horizon",
            .unit = "spacings",
            .help = "The length of the longest bonds.",
            .at_least = 1.75,
            .at_most = 8.1,
            .advanced = true});
  bind.add("jitter", body.jitter,
           {.label = "Jitter",
            .unit = "spacings",
            .help = "Moves particles off the lattice by up to this, which shows whether a crack follows the lattice.",
            .at_least = 0,
            .at_most = 0.3,
            .advanced = true});
}

}  // namespace

void declare_selection(Binder& bind, RegionSettings& region, Condition when) {
  using enum Form;
  Forms forms{{everywhere, "everywhere", "Everywhere"}, {x_min, "x_min", "Face at least x"},
              {x_max, "x_max", "Face at greatest x"},   {y_min, "y_min", "Face at least y"},
              {y_max, "y_max", "Face at greatest y"},   {z_min, "z_min", "Face at least z"},
              {z_max, "z_max", "Face at greatest z"},   {point, "point", "Nearest particle"},
              {set, "set", "Set of the mesh"}};
  std::ranges::copy(solid_forms(), std::back_inserter(forms));
  declare_region(bind, region, "where", forms,
                 {.label = "Where", .help = "Which particles it takes.", .when = std::move(when)});
}

void declare_impactor_shape(Binder& bind, RegionSettings& region) {
  declare_region(bind, region, "shape", round_forms(), {.label = "Shape", .help = "A cylinder has flat ends."});
}

void declare_geometry(Binder& bind, Settings& settings) {
  bind.group("body", {.label = "Body"}, [&](Binder& group) { declare_body(group, settings.body); });
  bind.list(
      "solids", settings.solids,
      {.label = "Solids", .help = "They are filled with one lattice, and joined where they touch.", .item = "solid"},
      declare_shape);
  bind.list("holes", settings.holes,
            {.label = "Holes", .help = "Holes and notches, which are cut out of the solids.", .item = "hole"},
            declare_shape);
  bind.list("cracks", settings.cracks,
            {.label = "Cracks", .help = "Bonds across them begin broken. The first is tracked.", .item = "crack"},
            declare_crack);
}

}  // namespace fieldscope::fracture
