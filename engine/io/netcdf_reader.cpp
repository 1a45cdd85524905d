#include "engine/io/netcdf_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace fieldscope {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

std::size_t padded(std::size_t bytes) { return (bytes + 3) / 4 * 4; }
std::size_t name_bytes(const Name& name) { return 4 + padded(std::strlen(name.data())); }

std::string up_to_null(std::string_view text) { return std::string(trimmed(text.substr(0, text.find('\0')))); }

}  // namespace

NetcdfReader::NetcdfReader(const std::filesystem::path& file) : path_(file), file_(file, NetcdfFile::Mode::read) {
  int format = 0;
  file_.call(nc_inq_format, &format);
  const bool is_hdf5 = format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC;  // which checks for itself
  if (!is_hdf5 && file_size(file) < least_classic_bytes(format)) throw InputError(file.string() + " is cut short");
}

std::optional<int> NetcdfReader::find(const std::string& variable) const {
  int id = 0;
  return file_.attempt(nc_inq_varid, variable.c_str(), &id) == NC_NOERR ? std::optional(id) : std::nullopt;
}

std::vector<int> NetcdfReader::dimensions_of(int variable) const {
  int count = 0;
  file_.call(nc_inq_varndims, variable, &count);
  std::vector<int> dimensions(count);
  file_.call(nc_inq_vardimid, variable, dimensions.data());
  return dimensions;
}

std::size_t NetcdfReader::length(int dimension) const {
  std::size_t found = 0;
  file_.call(nc_inq_dimlen, dimension, &found);
  return found;
}

std::size_t NetcdfReader::length(const std::string& dimension) const {
  int id = 0;
  return file_.attempt(nc_inq_dimid, dimension.c_str(), &id) == NC_NOERR ? length(id) : 0;
}

std::size_t NetcdfReader::values_in(int variable) const {
  std::size_t count = 1;
  for (const int dimension : dimensions_of(variable)) count *= length(dimension);
  return count;
}

template <class T, class Getter>
std::vector<T> NetcdfReader::values(const std::string& variable, Getter get) const {
  const std::optional<int> id = find(variable);
  if (!id) return {};
  std::vector<T> found(values_in(*id));
  file_.call(get, *id, found.data());
  return found;
}

std::vector<double> NetcdfReader::reals(const std::string& variable) const {
  return values<double>(variable, nc_get_var_double);
}

std::vector<std::int64_t> NetcdfReader::integers(const std::string& variable) const {
  return values<std::int64_t>(variable, nc_get_var_long);
}

std::vector<std::string> NetcdfReader::texts(const std::string& variable) const {
  const std::optional<int> id = find(variable);
  if (!id || dimensions_of(*id).empty()) return {};
  const std::vector<char> letters = values<char>(variable, nc_get_var_text);
  const std::size_t width = length(dimensions_of(*id).back());
  std::vector<std::string> rows;
  for (std::size_t first = 0; first < letters.size(); first += width)
    rows.push_back(up_to_null({&letters[first], width}));
  return rows;
}

std::string NetcdfReader::attribute(const std::string& variable, const char* name) const {
  const std::optional<int> id = variable.empty() ? NC_GLOBAL : find(variable);
  nc_type type = NC_NAT;
  std::size_t size = 0;
  if (!id || file_.attempt(nc_inq_att, *id, name, &type, &size) != NC_NOERR) return {};
  if (type == NC_STRING && size == 1) {
    char* held = nullptr;
    file_.call(nc_get_att_string, *id, name, &held);
    const std::string text = held == nullptr ? "" : held;
    nc_free_string(1, &held);
    return up_to_null(text);
  }
  if (type != NC_CHAR) return {};
  std::string text(size, '\0');
  file_.call(nc_get_att_text, *id, name, text.data());
  return up_to_null(text);
}

std::optional<double> NetcdfReader::number_attribute(int variable, const char* name) const {
  std::size_t size = 0;
  if (file_.attempt(nc_inq_attlen, variable, name, &size) != NC_NOERR || size == 0) return {};
  std::vector<double> numbers(size);
  if (file_.attempt(nc_get_att_double, variable, name, numbers.data()) != NC_NOERR) return {};
  return numbers.front();
}

int NetcdfReader::id_of(const std::string& variable) const {
  int id = 0;
  file_.call(nc_inq_varid, variable.c_str(), &id);
  return id;
}

std::vector<std::string> NetcdfReader::variables() const {
  int count = 0;
  file_.call(nc_inq_nvars, &count);
  std::vector<std::string> names;
  for (int variable = 0; variable < count; ++variable) {
    Name name{};
    file_.call(nc_inq_varname, variable, name.data());
    names.emplace_back(name.data());
  }
  return names;
}

std::vector<std::string> NetcdfReader::dimensions(const std::string& variable) const {
  std::vector<std::string> names;
  for (const int dimension : dimensions_of(id_of(variable))) {
    Name name{};
    file_.call(nc_inq_dimname, dimension, name.data());
    names.emplace_back(name.data());
  }
  return names;
}

std::vector<double> NetcdfReader::block(const std::string& variable, const std::vector<std::size_t>& start,
                                        const std::vector<std::size_t>& count) const {
  const int id = id_of(variable);
  std::vector<double> found(std::reduce(count.begin(), count.end(), std::size_t{1}, std::multiplies{}));
  file_.call(nc_get_vara_double, id, start.data(), count.data(), found.data());
  const double fill = number_attribute(id, "_FillValue").value_or(NC_FILL_DOUBLE);
  const double missing = number_attribute(id, "missing_value").value_or(fill);
  const double scale = number_attribute(id, "scale_factor").value_or(1);
  const double offset = number_attribute(id, "add_offset").value_or(0);
  for (double& value : found) value = value == fill || value == missing ? NAN : value * scale + offset;
  return found;
}

std::size_t NetcdfReader::padded_bytes(nc_type type, std::size_t count) const {
  std::size_t size = 0;
  file_.call(nc_inq_type, type, nullptr, &size);
  return padded(size * count);
}

std::size_t NetcdfReader::attribute_bytes(int variable) const {
  int attributes = 0;
  file_.call(nc_inq_varnatts, variable, &attributes);
  std::size_t bytes = 8;
  for (int i = 0; i < attributes; ++i) {
    Name name{};
    nc_type type = NC_NAT;
    std::size_t count = 0;
    file_.call(nc_inq_attname, variable, i, name.data());
    file_.call(nc_inq_att, variable, name.data(), &type, &count);
    bytes += name_bytes(name) + 8 + padded_bytes(type, count);
  }
  return bytes;
}

/// The header and the variables of fixed size, by the grammar of the classic format, whose counts take four bytes.
std::size_t NetcdfReader::least_classic_bytes(int format) const {
  int dimensions = 0;
  int variables = 0;
  int unlimited = 0;
  file_.call(nc_inq, &dimensions, &variables, nullptr, &unlimited);
  std::size_t bytes = 24 + attribute_bytes(NC_GLOBAL);
  Name name{};
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    file_.call(nc_inq_dimname, dimension, name.data());
    bytes += name_bytes(name) + 4;
  }
  const std::size_t offset_bytes = format == NC_FORMAT_CLASSIC ? 4 : 8;
  for (int variable = 0; variable < variables; ++variable) {
    nc_type type = NC_NAT;
    file_.call(nc_inq_var, variable, name.data(), &type, nullptr, nullptr, nullptr);
    const std::vector<int> shape = dimensions_of(variable);
    bytes += name_bytes(name) + 4 * shape.size() + attribute_bytes(variable) + 12 + offset_bytes;
    if (std::ranges::count(shape, unlimited) == 0) bytes += padded_bytes(type, values_in(variable));
  }
  return bytes;
}

}  // namespace fieldscope
