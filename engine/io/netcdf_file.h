#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <netcdf.h>

#include "engine/io/gdal_support.h"

namespace fieldscope {

/// An open NetCDF file. A failure is an InputError in reading, and a RunError in writing.
class NetcdfFile {
 public:
  /// A new file has the classic 64-bit format (CDF-2), or if it is large the one without its limits (CDF-5).
  enum class Mode { read, create, create_large };
  using Attributes = std::vector<std::pair<const char*, std::string>>;

  /// The most that a variable, or one record of it, may take in a file that is not large.
  static constexpr std::size_t classic_variable_bytes = (std::size_t{1} << 32) - 4;

  NetcdfFile(std::filesystem::path file, Mode mode);
  ~NetcdfFile();
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;

  /// Calls `function(file id, arguments...)` under the lock, and returns its status.
  template <class Function, class... Arguments>
  int attempt(Function function, Arguments... arguments) const {
    const std::scoped_lock lock(netcdf_mutex());
    return function(id_, arguments...);
  }
  /// The same, but a failure throws.
  template <class Function, class... Arguments>
  void call(Function function, Arguments... arguments) const {
    check(attempt(function, arguments...));
  }

  int dimension(const char* name, std::size_t size) const;
  int variable(const std::string& name, nc_type type, const std::vector<int>& dimensions,
               const Attributes& attributes) const;
  void describe(int variable, const Attributes& attributes) const;
  void describe(int variable, const char* name, int number) const;

  void close();

 private:
  static constexpr int closed = -1;

  void check(int status) const;

  std::filesystem::path file_;
  Mode mode_;
  int id_ = closed;
};

}  // namespace fieldscope
