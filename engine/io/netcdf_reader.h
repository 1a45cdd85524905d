#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/netcdf_file.h"

namespace fieldscope {

/// Reads variables by name. One that the file lacks is empty.
class NetcdfReader {
 public:
  explicit NetcdfReader(const std::filesystem::path& file);

  /// Zero if there is no such dimension.
  std::size_t length(const std::string& dimension) const;
  std::vector<double> reals(const std::string& variable) const;
  std::vector<std::int64_t> integers(const std::string& variable) const;
  /// The rows of a table of characters.
  std::vector<std::string> texts(const std::string& variable) const;
  /// Of the file, if `variable` is empty.
  std::string attribute(const std::string& variable, const char* name) const;

  const std::filesystem::path& path() const { return path_; }
  bool has(const std::string& variable) const { return find(variable).has_value(); }
  std::vector<std::string> variables() const;
  std::vector<std::string> dimensions(const std::string& variable) const;
  /// A block of a variable, unpacked by its scale and offset. Missing values are NaN.
  std::vector<double> block(const std::string& variable, const std::vector<std::size_t>& start,
                            const std::vector<std::size_t>& count) const;

 private:
  std::optional<int> find(const std::string& variable) const;
  int id_of(const std::string& variable) const;
  std::optional<double> number_attribute(int variable, const char* name) const;
  std::vector<int> dimensions_of(int variable) const;
  std::size_t length(int dimension) const;
  double values_in(int variable) const;
  template <class T>
  std::vector<T> room_for(const std::string& variable, double count) const;
  template <class T, class Getter>
  std::vector<T> values(const std::string& variable, Getter get) const;

  std::filesystem::path path_;
  NetcdfFile file_;
};

}  // namespace fieldscope
