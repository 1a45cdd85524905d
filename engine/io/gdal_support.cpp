#include "engine/io/gdal_support.h"

#include <array>
#include <filesystem>

#include <cpl_conv.h>
#include <dlfcn.h>
#include <gdal.h>

#include "engine/base/errors.h"
#include "engine/io/gdal_confinement.h"

namespace fieldscope {
namespace {

/// GDAL's and PROJ's data lie beside the library, whether or not its environment has been activated.
void locate_data() {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&GDALVersionInfo), &library);
  const auto prefix = std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
  const std::string proj_data = prefix / "share/proj";
  OSRSetPROJSearchPaths(std::array<const char*, 2>{proj_data.c_str(), nullptr}.data());
  CPLSetConfigOption("GDAL_DATA", (prefix / "share/gdal").c_str());
  CPLSetConfigOption("GDAL_DRIVER_PATH", (prefix / "lib/gdalplugins").c_str());
}

}  // namespace

GdalScope::GdalScope() {
  static std::once_flag started;
  std::call_once(started, [] {
    locate_data();
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");  // or the lost part of a picture would be grey
    GDALAllRegister();
    confine_gdal();
  });
  CPLErrorReset();
}

std::mutex& netcdf_mutex() {
  static std::mutex mutex;
  return mutex;
}

OGRSpatialReference parse_crs(const std::string& text) {
  const GdalScope gdal;
  OGRSpatialReference crs;
  if (crs.SetFromUserInput(text.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != OGRERR_NONE) {
    throw InputError("'" + text + "' is not a known coordinate system; give one such as EPSG:32632");
  }
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

std::string wkt_of(const OGRSpatialReference& crs) {
  return crs.exportToWkt(std::array<const char*, 2>{"FORMAT=WKT2_2019", nullptr}.data());
}

}  // namespace fieldscope
