#include "engine/io/netcdf_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <numeric>

#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/text.h"

namespace fieldscope {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

std::string up_to_null(std::string_view text) { return std::string(trimmed(text.substr(0, text.find('\0')))); }

}  // namespace

NetcdfReader::NetcdfReader(const std::filesystem::path& file) : path_(file), file_(file, NetcdfFile::Mode::read) {}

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

double NetcdfReader::values_in(int variable) const {
  double count = 1;
  for (const int dimension : dimensions_of(variable)) count *= static_cast<double>(length(dimension));
  return count;
}

template <class T>
std::vector<T> NetcdfReader::room_for(const std::string& variable, double count) const {
  require_main_memory(count * sizeof(T), fmt::format("{}: '{}'", path_.string(), variable));
  return std::vector<T>(static_cast<std::size_t>(count));
}

template <class T, class Getter>
std::vector<T> NetcdfReader::values(const std::string& variable, Getter get) const {
  const std::optional<int> id = find(variable);
  if (!id) return {};
  std::vector found = room_for<T>(variable, values_in(*id));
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
  std::vector found = room_for<double>(variable, std::ranges::fold_left(count, 1.0, std::multiplies{}));
  file_.call(nc_get_vara_double, id, start.data(), count.data(), found.data());
  const double fill = number_attribute(id, "_FillValue").value_or(NC_FILL_DOUBLE);
  const double missing = number_attribute(id, "missing_value").value_or(fill);
  const double scale = number_attribute(id, "scale_factor").value_or(1);
  const double offset = number_attribute(id, "add_offset").value_or(0);
  for (double& value : found) value = value == fill || value == missing ? NAN : value * scale + offset;
  return found;
}

}  // namespace fieldscope
