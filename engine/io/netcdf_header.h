#pragma once

#include <filesystem>

namespace fieldscope {

/// Throws an InputError if a file in one of NetCDF's classic formats is cut short, or has a damaged header. libnetcdf
/// would read zeros from the first, and overrun buffers for the second. Any other file passes.
void require_sound_netcdf(const std::filesystem::path& file);

}  // namespace fieldscope
