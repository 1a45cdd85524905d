#include "engine/io/netcdf_file.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"
#include "engine/io/netcdf_header.h"

namespace fieldscope {

NetcdfFile::NetcdfFile(std::filesystem::path file, Mode mode) : file_(std::move(file)), mode_(mode) {
  const std::scoped_lock lock(netcdf_mutex());
  if (mode == Mode::read) {
    require_readable(file_);
    require_sound_netcdf(file_);
    check(nc_open(absolute(file_).c_str(), NC_NOWRITE, &id_));
    return;
  }
  write_parts(file_, "wb", {});  // libnetcdf has HDF5 probe the file, which complains aloud if there is none
  std::size_t buffer_bytes = std::size_t{1} << 22;
  const int format = mode == Mode::create_large ? NC_64BIT_DATA : NC_64BIT_OFFSET;
  check(nc__create(absolute(file_).c_str(), NC_CLOBBER | format, 0, &buffer_bytes, &id_));
  nc_set_fill(id_, NC_NOFILL, nullptr);
}

NetcdfFile::~NetcdfFile() {
  if (id_ != closed) attempt(nc_close);
}

int NetcdfFile::dimension(const char* name, std::size_t size) const {
  int id = 0;
  call(nc_def_dim, name, size, &id);
  return id;
}

int NetcdfFile::variable(const std::string& name, nc_type type, const std::vector<int>& dimensions,
                         const Attributes& attributes) const {
  int id = 0;
  call(nc_def_var, name.c_str(), type, static_cast<int>(dimensions.size()), dimensions.data(), &id);
  describe(id, attributes);
  return id;
}

void NetcdfFile::describe(int variable, const Attributes& attributes) const {
  for (const auto& [name, text] : attributes) {
    if (!text.empty()) call(nc_put_att_text, variable, name, text.size(), text.data());
  }
}

void NetcdfFile::describe(int variable, const char* name, int number) const {
  call(nc_put_att_int, variable, name, NC_INT, 1, &number);
}

void NetcdfFile::close() {
  const int status = attempt(nc_close);
  id_ = closed;
  check(status);
}

void NetcdfFile::check(int status) const {
  if (status == NC_NOERR) return;
  if (mode_ == Mode::read) throw InputError(fmt::format("cannot read {}: {}", file_.string(), nc_strerror(status)));
  throw RunError(fmt::format("cannot write {}: {}", file_.string(), nc_strerror(status)));
}

}  // namespace fieldscope
