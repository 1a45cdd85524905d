#pragma once

// Shared by the files that call GDAL or libnetcdf.

#include <mutex>
#include <string>

#include <cpl_error.h>
#include <ogr_spatialref.h>

namespace fieldscope {

/// While it lives, GDAL is ready and this thread's GDAL errors are kept quiet, for `last_error` to read.
class GdalScope {
 public:
  GdalScope();
  static std::string last_error() { return CPLGetLastErrorMsg(); }

 private:
  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
};

/// libnetcdf and HDF5 are not thread-safe. Hold this for each call of them, and while GDAL has a file of unknown format
/// open.
std::mutex& netcdf_mutex();

/// From WKT, `EPSG:N` or a PROJ string, with the axes east then north. Throws an InputError.
OGRSpatialReference parse_crs(const std::string& text);
std::string wkt_of(const OGRSpatialReference& crs);

}  // namespace fieldscope
