#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/date.h"
#include "engine/base/geometry.h"
#include "engine/io/netcdf_reader.h"

namespace fieldscope {

/// The nodes of a grid along meridians and parallels, in rising degrees.
struct Graticule {
  std::vector<double> longitudes;
  std::vector<double> latitudes;

  bool operator==(const Graticule&) const = default;
  std::size_t size() const { return longitudes.size() * latitudes.size(); }
  /// Nodes are counted row by row.
  Point node(std::size_t index) const {
    return {longitudes[index % longitudes.size()], latitudes[index / longitudes.size()]};
  }
  /// Column and row, with fractions, and within the grid.
  Point place_of(Point degrees) const;
};

/// The part of a NetCDF variable that covers a region, whatever the order and the sense of its axes.
class NetcdfGrid {
 public:
  /// An index for each dimension besides longitude and latitude that is longer than one.
  using Layer = std::map<std::string, std::size_t>;

  /// Takes `margin` more nodes each way, where there are any. Longitudes move by whole turns to meet `region`. Of a
  /// staggered grid's axes, those that end in `suffix` count. `file` must outlive this.
  NetcdfGrid(const NetcdfReader& file, std::string variable, const Box& region, int margin,
             std::string_view suffix = {});

  const Graticule& nodes() const { return nodes_; }
  /// Row by row, in the file's unit. NaN where there is no value.
  std::vector<double> read(const Layer& layer = {}) const;

  /// What takes the values to `si_unit`. Throws an InputError if the variable states no such unit.
  double unit_size(std::string_view si_unit) const;

  struct TimeAxis {
    std::string dimension;  ///< empty for a single time
    std::vector<Date> dates;
  };
  TimeAxis times() const;

  [[noreturn]] void fail(const std::string& message) const;

 private:
  struct Axis {
    std::string dimension;
    std::vector<double> degrees;
    std::vector<std::size_t> indices;  ///< in the file
  };

  Axis find_axis(std::string_view name, std::string_view suffix) const;
  Axis axis_from(const std::string& coordinate) const;
  void crop(Axis& axis, double low, double high, int margin, const char* name) const;
  bool shares_dimensions(const std::string& other) const;

  const NetcdfReader& file_;
  std::string variable_;
  std::vector<std::string> dimensions_;
  Axis columns_;
  Axis rows_;
  Graticule nodes_;
};

}  // namespace fieldscope
