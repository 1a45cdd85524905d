#include "engine/hydro/meshing/mesh_settings.h"

#include "engine/io/vector_file.h"

namespace fieldscope::hydro {
namespace {

/// The parameter, as one that applies only to a generated mesh.
ParameterInfo generated(ParameterInfo info) {
  info.when = {"kind", {"generated"}};
  return info;
}

ParameterInfo size_info(std::string label, std::string help, std::string unset) {
  return {.label = std::move(label), .unit = "m", .help = std::move(help), .above = 0, .unset = std::move(unset)};
}

void declare_survey(Binder& bind, InputSettings& survey) {
  bind.add("file", survey.terrain,
           {.label = "File",
            .help = "A raster, a table of soundings or a mesh.",
            .extensions = terrain_extensions(),
            .required = true});
  declare_meaning(bind, survey, "the file's, or the terrain's");
}

void declare_water(Binder& bind, Point& position) {
  bind.add("position", position,
           {.label = "Position", .help = "A place in the water, in the terrain's coordinates.", .required = true});
}

void declare_refinement(Binder& bind, Refinement& refinement) {
  using enum Refinement::Where;
  bind.add("name", refinement.name,
           {.label = "Name", .help = "What the refinement is called.", .unset = "none", .free_on_resume = true});
  ParameterInfo size = size_info("Size", "The length of edges there.", "");
  size.required = true;
  bind.add("size", refinement.size, size);
  bind.choice("where", refinement.where,
              {{region, "region", "Within a region"}, {line, "line", "Along a line"}, {file, "file", "As in a file"}},
              {.label = "Where", .help = "Where cells have this size. They grow with the distance from there."});
  bind.add("region", refinement.region,
           {.label = "Region",
            .help = "The shape to refine.",
            .extensions = {"csv", "txt"},
            .when = {"where", {"region"}},
            .required = true});
  Polyline path;
  bind.add("line", path,
           {.label = "Line",
            .help = "The line to refine along, such as a channel.",
            .extensions = {"csv", "txt"},
            .when = {"where", {"line"}},
            .required = true});
  refinement.line = std::move(path.points);
  bind.add("file", refinement.file,
           {.label = "File",
            .help = "A vector file of polygons, lines or points to refine.",
            .extensions = vector_extensions(),
            .when = {"where", {"file"}},
            .required = true});
}

void declare_sizes(Binder& bind, MeshSettings& mesh) {
  bind.add("size", mesh.size,
           generated(size_info("Size", "The length of edges where nothing asks for less.", "to suit the area")));
  bind.add("shore_size", mesh.shore_size,
           generated(size_info("At the shore", "The size along the coast. Cells grow with the distance from it.",
                               "as elsewhere")));
  bind.add("full_size_depth", mesh.full_size_depth,
           generated(size_info("Full size at depth",
                               "In shallower water the size falls with the root of the depth, as a wave's length does.",
                               "at any depth")));
  ParameterInfo shallow =
      size_info("In the shallows", "The least size that the depth may ask for.", "a tenth of the size");
  shallow.advanced = true;
  bind.add("shallow_size", mesh.shallow_size, generated(shallow));
  bind.add("growth", mesh.growth,
           generated({.label = "Growth",
                      .help = "The most by which a cell is larger than its neighbour: 0.2 is 20%.",
                      .at_least = 0.01,
                      .at_most = 0.5,
                      .advanced = true}));
  bind.add("water_level", mesh.water_level,
           generated({.label = "Water level",
                      .unit = "m",
                      .help = "The level from which depths count for the sizes, and at which the shore lies.",
                      .advanced = true}));
}

void declare_domain(Binder& bind, MeshSettings& mesh) {
  bind.add("outline", mesh.outline,
           generated({.label = "Outline",
                      .help = "The mesh stays within this shape.",
                      .unset = "all of the data",
                      .extensions = {"csv", "txt"}}));
  bind.add("outline_file", mesh.outline_file,
           generated({.label = "Outline file",
                      .help = "A vector file of polygons that the mesh stays within. Their holes are islands.",
                      .unset = "none",
                      .extensions = vector_extensions()}));
  bind.add("coastline", mesh.coastline,
           generated({.label = "Coastline",
                      .help = "A vector file of the land to leave out, as polygons or as the lines of its shore.",
                      .unset = "none",
                      .extensions = vector_extensions()}));
  bind.add("contour", mesh.contour,
           generated({.label = "Up to elevation",
                      .unit = "m",
                      .help = "Higher ground is left out. Choose a height that the water will not reach.",
                      .unset = "any"}));
  bind.choice("gaps", mesh.gaps, {{Gaps::land, "land", "Leave out"}, {Gaps::fill, "fill", "Fill in"}},
              generated({.label = "Gaps in the data",
                         .help = "Places without heights are either land, or take theirs from around them."}));
}

}  // namespace

void declare_mesh(Binder& bind, MeshSettings& mesh) {
  bind.group("mesh", {.label = "Mesh"}, [&](Binder& group) {
    group.choice(
        "kind", mesh.kind,
        {{MeshKind::terrain, "terrain", "The terrain's own"}, {MeshKind::generated, "generated", "Generated"}},
        {.label = "Cells", .help = "Either the terrain's cells or pixels, or triangles of the sizes that you choose."});
    declare_sizes(group, mesh);
    declare_domain(group, mesh);
    group.list("refinements", mesh.refinements,
               generated({.label = "Refinements", .help = "Places with smaller cells.", .item = "refinement"}),
               declare_refinement);
    group.list(
        "surveys", mesh.surveys,
        generated({.label = "Surveys",
                   .help = "More heights, which replace the terrain's. Where they overlap, the later one counts.",
                   .item = "survey"}),
        declare_survey);
    group.list("waters", mesh.waters,
               generated({.label = "Waters",
                          .help = "Where land divides the water, the parts to mesh. By default it is the deepest.",
                          .item = "water"}),
               declare_water);
  });
}

MeshSettings read_mesh_settings(const Case& the_case) {
  MeshSettings mesh;
  Binder::read(the_case, [&](Binder& bind) { declare_mesh(bind, mesh); });
  return mesh;
}

}  // namespace fieldscope::hydro
