#include "engine/io/ugrid.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/io/netcdf_file.h"

namespace fieldscope {
namespace {

NetcdfFile::Mode mode_for(const UgridDataset& dataset) {
  const std::size_t face_bytes = std::max(sizeof(Cell), sizeof(float) * dataset.layers.shares.size());
  const std::size_t largest =
      std::max(face_bytes * dataset.mesh.cells.size(), sizeof(double) * dataset.mesh.nodes.size());
  return largest > NetcdfFile::classic_variable_bytes ? NetcdfFile::Mode::create_large : NetcdfFile::Mode::create;
}

class UgridWriter {
 public:
  UgridWriter(const std::filesystem::path& file, const UgridDataset& dataset)
      : file_(file, mode_for(dataset)), data_(dataset) {}

  void write() {
    file_.describe(NC_GLOBAL, {{"Conventions", "CF-1.8 UGRID-1.0"}, {"title", data_.title}, {"source", data_.source}});
    define_mesh();
    if (has_layers()) define_layers();
    std::vector<int> ids(data_.variables.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = define(data_.variables[i]);
    file_.call(nc_enddef);

    write_mesh();
    if (has_layers()) write_layers();
    for (std::size_t step = 0; step < data_.times.size(); ++step) {
      file_.call(nc_put_var1_double, times_, &step, &data_.times[step]);
      for (std::size_t i = 0; i < ids.size(); ++i) {
        if (step == 0 || data_.variables[i].over_time) write_values(data_.variables[i], ids[i], step);
      }
    }
    file_.close();
  }

 private:
  bool has_layers() const { return !data_.layers.shares.empty(); }

  std::array<int, 2> define_coordinates(const std::string& place, int dimension) {
    const auto axis = [&](const std::string& name) {
      return file_.variable("mesh_" + place + "_" + name, NC_DOUBLE, {dimension},
                            {{"standard_name", "projection_" + name + "_coordinate"}, {"units", "m"}});
    };
    return {axis("x"), axis("y")};
  }

  void define_mesh() {
    const Mesh& mesh = data_.mesh;
    corners_ = mesh.most_sides();
    node_ = file_.dimension("node", mesh.nodes.size());
    face_ = file_.dimension("face", mesh.cells.size());
    time_ = file_.dimension("time", NC_UNLIMITED);
    const int topology = file_.variable("mesh", NC_INT, {},
                                        {{"cf_role", "mesh_topology"},
                                         {"node_coordinates", "mesh_node_x mesh_node_y"},
                                         {"face_coordinates", "mesh_face_x mesh_face_y"},
                                         {"face_node_connectivity", "mesh_face_nodes"},
                                         {"face_dimension", "face"}});
    file_.describe(topology, "topology_dimension", 2);
    node_coordinates_ = define_coordinates("node", node_);
    face_coordinates_ = define_coordinates("face", face_);
    connectivity_ = file_.variable("mesh_face_nodes", NC_INT, {face_, file_.dimension("corner", corners_)},
                                   {{"cf_role", "face_node_connectivity"}});
    file_.describe(connectivity_, "start_index", 0);
    file_.describe(connectivity_, "_FillValue", Cell::no_node);
    // QGIS looks for the coordinate system under this name, in "wkt".
    if (!mesh.crs.empty()) file_.variable(crs_name, NC_INT, {}, {{"crs_wkt", mesh.crs}, {"wkt", mesh.crs}});
    times_ = file_.variable("time", NC_DOUBLE, {time_},
                            {{"standard_name", "time"},
                             {"units", "seconds since " + format_date(data_.start.value_or(Date{}))},
                             {"comment", data_.start ? "" : "seconds from the start of the run; the date is nominal"}});
  }

  /// By CF's formula, z = eta + sigma (depth + eta), where sigma runs from -1 at the bed to 0 at the surface.
  void define_layers() {
    const auto terms = [&](const char* sigma) {
      return fmt::format("sigma: {} eta: {} depth: {}", sigma, data_.layers.surface, floor_name);
    };
    layer_ = file_.dimension("layer", data_.layers.shares.size());
    sigma_ = file_.variable("layer", NC_DOUBLE, {layer_},
                            {{"standard_name", "ocean_sigma_coordinate"},
                             {"long_name", "Sigma at the centre of a layer"},
                             {"units", "1"},
                             {"positive", "up"},
                             {"axis", "Z"},
                             {"bounds", "layer_bounds"},
                             {"formula_terms", terms("layer")},
                             {"computed_standard_name", "height_above_geopotential_datum"}});
    sigma_bounds_ = file_.variable("layer_bounds", NC_DOUBLE, {layer_, file_.dimension("bound", 2)},
                                   {{"formula_terms", terms("layer_bounds")}});
    floor_ = define({floor_name, "Depth of the bed below the datum", "m"});
    file_.describe(floor_, {{"standard_name", "sea_floor_depth_below_geopotential_datum"}});
  }

  int define(const UgridVariable& variable) {
    const std::string place = variable.on_nodes ? "node" : "face";
    std::vector dimensions{variable.on_nodes ? node_ : face_};
    if (variable.layered) dimensions.insert(dimensions.begin(), layer_);
    if (variable.over_time) dimensions.insert(dimensions.begin(), time_);
    const int id = file_.variable(variable.name, NC_FLOAT, dimensions,
                                  {{"long_name", variable.long_name},
                                   {"units", variable.unit},
                                   {"mesh", "mesh"},
                                   {"location", place},
                                   {"coordinates", fmt::format("mesh_{0}_x mesh_{0}_y", place)},
                                   {"grid_mapping", data_.mesh.crs.empty() ? "" : crs_name}});
    if (variable.name == data_.layers.surface)
      file_.describe(id, {{"standard_name", "sea_surface_height_above_geopotential_datum"}});
    file_.call(nc_put_att_float, id, "_FillValue", NC_FLOAT, 1, &fill_value);
    return id;
  }

  void write_points(const std::array<int, 2>& ids, const std::vector<Point>& points) {
    std::vector<double> values(points.size());
    for (int axis = 0; axis < 2; ++axis) {
      std::ranges::transform(points, values.begin(), axis == 0 ? &Point::x : &Point::y);
      file_.call(nc_put_var_double, ids[axis], values.data());
    }
  }

  void write_mesh() {
    std::vector<Point> centroids;
    std::vector<int> nodes;
    for (const Cell& cell : data_.mesh.cells) {
      centroids.push_back(data_.mesh.centroid(cell));
      nodes.insert(nodes.end(), cell.nodes.begin(), cell.nodes.begin() + corners_);
    }
    write_points(node_coordinates_, data_.mesh.nodes);
    write_points(face_coordinates_, centroids);
    file_.call(nc_put_var_int, connectivity_, nodes.data());
  }

  void write_layers() {
    std::vector<double> centres;
    std::vector<double> bounds;
    for (double bottom = -1; const double share : data_.layers.shares) {
      centres.push_back(bottom + share / 2);
      bounds.insert(bounds.end(), {bottom, bottom + share});
      bottom += share;
    }
    bounds.back() = 0;  // without the sum's round-off
    file_.call(nc_put_var_double, sigma_, centres.data());
    file_.call(nc_put_var_double, sigma_bounds_, bounds.data());
    std::vector<double> depths(data_.mesh.cells.size());
    std::ranges::transform(data_.mesh.cells, depths.begin(),
                           [&](const Cell& cell) { return -data_.mesh.mean_height(cell); });
    file_.call(nc_put_var_double, floor_, depths.data());
  }

  void write_values(const UgridVariable& variable, int id, std::size_t step) {
    std::vector<float> values = data_.values(variable.name, step);
    for (float& value : values) value = std::isnan(value) ? fill_value : value;
    const std::size_t layers = variable.layered ? data_.layers.shares.size() : 1;
    const std::array<std::size_t, 3> start{step, 0, 0};
    const std::array<std::size_t, 3> count{1, variable.layered ? layers : values.size(), values.size() / layers};
    const int skipped = variable.over_time ? 0 : 1;
    file_.call(nc_put_vara_float, id, &start[skipped], &count[skipped], values.data());
  }

  static constexpr const char* crs_name = "projected_coordinate_system";
  static constexpr const char* floor_name = "bed_depth";
  static constexpr float fill_value = NC_FILL_FLOAT;

  NetcdfFile file_;
  const UgridDataset& data_;
  int corners_ = 3;
  int node_ = 0;  // dimensions
  int face_ = 0;
  int time_ = 0;
  int layer_ = 0;
  int times_ = 0;  // variables
  int connectivity_ = 0;
  int sigma_ = 0;
  int sigma_bounds_ = 0;
  int floor_ = 0;
  std::array<int, 2> node_coordinates_{};
  std::array<int, 2> face_coordinates_{};
};

}  // namespace

void write_ugrid(const std::filesystem::path& file, const UgridDataset& dataset) {
  write_atomically(file, [&](const std::filesystem::path& partial) { UgridWriter(partial, dataset).write(); });
}

}  // namespace fieldscope
