#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <netcdf.h>

namespace fieldscope::test {

/// Writes a NetCDF-4 file as data centres do, through libnetcdf alone.
class SampleNetcdf {
 public:
  using Names = std::vector<std::string>;
  /// Of the coordinates, in the order of the dimensions.
  using Formula = std::function<double(const std::vector<double>&)>;

  explicit SampleNetcdf(const std::filesystem::path& file) { nc_create(file.c_str(), NC_NETCDF4, &file_); }
  ~SampleNetcdf() { nc_close(file_); }
  SampleNetcdf(const SampleNetcdf&) = delete;
  SampleNetcdf& operator=(const SampleNetcdf&) = delete;

  SampleNetcdf& dimension(const std::string& name, double first, double step, std::size_t count) {
    Axis& axis = axes_[name] = {0, first, step, count};
    nc_def_dim(file_, name.c_str(), count, &axis.id);
    return *this;
  }

  /// A dimension with its coordinate variable.
  SampleNetcdf& axis(const std::string& name, double first, double step, std::size_t count, const std::string& unit) {
    return dimension(name, first, step, count).variable(name, {name}, unit, [](const auto& at) { return at[0]; });
  }

  SampleNetcdf& variable(const std::string& name, const Names& dimensions, const std::string& unit,
                         const Formula& formula, nc_type type = NC_DOUBLE,
                         const std::map<std::string, double>& numbers = {}) {
    const std::size_t size = define(name, dimensions, type);
    if (!unit.empty()) attribute("units", unit);
    for (const auto& [key, number] : numbers)
      nc_put_att_double(file_, variable_, key.c_str(), key == "_FillValue" ? type : NC_DOUBLE, 1, &number);
    std::vector<double> values(size);
    std::vector<double> at(dimensions.size());
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t rest = i, k = at.size(); k-- > 0;) {
        const Axis& along = axes_.at(dimensions[k]);
        at[k] = along.first + along.step * static_cast<double>(rest % along.count);
        rest /= along.count;
      }
      values[i] = formula(at);
    }
    nc_put_var_double(file_, variable_, values.data());
    return *this;
  }

  SampleNetcdf& text(const std::string& name, const Names& dimensions, const std::string& letters) {
    define(name, dimensions, NC_CHAR);
    nc_put_var_text(file_, variable_, letters.data());
    return *this;
  }

  /// Of the last variable, or of the file before the first.
  SampleNetcdf& attribute(const char* name, const std::string& value) {
    const char* letters = value.c_str();
    nc_put_att_string(file_, variable_, name, 1, &letters);
    return *this;
  }

 private:
  struct Axis {
    int id;
    double first;
    double step;
    std::size_t count;
  };

  std::size_t define(const std::string& name, const Names& dimensions, nc_type type) {
    std::vector<int> ids;
    std::size_t size = 1;
    for (const std::string& each : dimensions) {
      ids.push_back(axes_.at(each).id);
      size *= axes_.at(each).count;
    }
    nc_def_var(file_, name.c_str(), type, static_cast<int>(ids.size()), ids.data(), &variable_);
    return size;
  }

  int file_ = 0;
  int variable_ = NC_GLOBAL;
  std::map<std::string, Axis> axes_;
};

}  // namespace fieldscope::test
