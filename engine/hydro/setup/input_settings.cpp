#include "engine/hydro/setup/input_settings.h"

#include "engine/io/mesh_file.h"

namespace fieldscope::hydro {
namespace {

void declare_files(Binder& bind, InputSettings& input, std::filesystem::path& gauge_file) {
  bind.add("terrain", input.terrain,
           {.label = "Terrain",
            .help = "A mesh (Selafin, ADCIRC, SCHISM, SMS 2dm, Gmsh), any raster that GDAL reads, or for a generated "
                    "mesh a table of soundings.",
            .extensions = terrain_extensions(),
            .required = true});
  declare_meaning(bind, input, "the file's");
  bind.add("gauges", gauge_file,
           {.label = "Gauge file",
            .help = "A table of gauges, with the columns name, x and y.",
            .unset = "none",
            .extensions = {"csv", "txt"}});
}

}  // namespace

void declare_meaning(Binder& bind, InputSettings& input, std::string unset_crs) {
  bind.choice("vertical", input.vertical,
              {{Vertical::automatic, "auto", "As the format says"},
               {Vertical::elevation, "elevation", "Elevations (up)"},
               {Vertical::depth, "depth", "Depths (down)"}},
              {.label = "Heights",
               .help = "Whether the file's values grow upwards or downwards. ADCIRC and SCHISM hold depths."});
  bind.add("datum_offset", input.datum_offset,
           {.label = "Datum offset",
            .unit = "m",
            .help = "The elevation of the file's zero, which is added to its elevations. Chart datum is below mean sea "
                    "level, so its offset is negative.",
            .at_least = -1e4,
            .at_most = 1e4});
  bind.choice("coordinates", input.coordinates,
              {{Coordinates::automatic, "auto", "Find out"},
               {Coordinates::metres, "metres", "Metres"},
               {Coordinates::degrees, "degrees", "Longitude, latitude"}},
              {.label = "Coordinates",
               .help = "What x and y are in a file that names no coordinate system.",
               .advanced = true});
  bind.add("variable", input.variable,
           {.label = "Variable",
            .help = "Which variable of a NetCDF or HDF5 file holds the heights.",
            .unset = "by its name",
            .advanced = true});
  bind.add("crs", input.crs,
           {.label = "Coordinate system",
            .help = "The file's coordinate system, such as EPSG:32632. It replaces the one that the file names.",
            .unset = std::move(unset_crs),
            .advanced = true});
  bind.choice("vertical_unit", input.vertical_unit,
              {{VerticalUnit::automatic, "auto", "As the file says"},
               {VerticalUnit::metres, "metres", "Metres"},
               {VerticalUnit::feet, "feet", "Feet"}},
              {.label = "Unit of heights",
               .help = "Of this file only. Levels in the case are always in metres.",
               .advanced = true});
  bind.add("nodata", input.nodata,
           {.label = "No data",
            .help = "A value that marks missing heights, besides the file's own.",
            .unset = "±9999",
            .advanced = true});
  bind.add("coarsen", input.coarsen,
           {.label = "Coarsen",
            .help = "Averages a raster over blocks of this many pixels a side.",
            .at_least = 1,
            .advanced = true});
  bind.add("longest_gap", input.longest_gap,
           {.label = "Longest gap",
            .unit = "m",
            .help = "There is no data between soundings that lie further apart than this.",
            .above = 0,
            .unset = "by their spacing",
            .advanced = true});
}

std::vector<std::string> terrain_extensions() {
  std::vector<std::string> extensions{"tif", "tiff", "asc", "nc", "vrt", "img", "dem", "hgt", "bag", "xyz", "csv"};
  for (const MeshFormat& format : mesh_formats())
    extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
  return extensions;
}

void declare_input(Binder& bind, InputSettings& input, std::filesystem::path& gauge_file) {
  bind.group("input", {.label = "Input"}, [&](Binder& group) { declare_files(group, input, gauge_file); });
}

InputSettings read_input_settings(const Case& the_case) {
  InputSettings input;
  std::filesystem::path gauge_file;
  Binder::read(the_case, [&](Binder& bind) { declare_input(bind, input, gauge_file); });
  return input;
}

}  // namespace fieldscope::hydro
