#include "engine/io/gdal_confinement.h"

#include <string_view>

#include <cpl_http.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>

namespace fieldscope {
namespace {

/// Those that do no more than read local files. Others reach servers, start programs, or fill caches.
constexpr const char* trusted_drivers =
    "GTiff,VRT,MEM,PNG,JPEG,JPEGXL,BMP,GIF,PNM,netCDF,HDF5,HDF5Image,HDF4,HDF4Image,BAG,S102,"
    "AAIGrid,AIG,GRASSASCIIGrid,XYZ,ZMap,GSAG,GSBG,GS7BG,GXF,ENVI,EHdr,GenBin,PAux,ERS,HFA,PCIDSK,SAGA,RST,RRASTER,"
    "PCRaster,ILWIS,BT,DTED,SRTMHGT,USGSDEM,ACE2,GTX,HF2,NWT_GRD,SIGDEM,Terragen,Leveller,JDEM,NITF,"
    "ISCE,ROI_PAC,SNAP_TIFF,COSAR,GFF,JP2OpenJPEG,"
    "ESRI Shapefile,GPKG,GeoJSON,GeoJSONSeq,ESRIJSON,TopoJSON,JSONFG,KML,LIBKML,GML,GPX,FlatGeobuf,DXF,DGN,OGR_GMT,"
    "MapInfo File,OpenFileGDB,S57,CSV";

void drop_other_drivers() {
  const CPLStringList trusted(CSLTokenizeString2(trusted_drivers, ",", 0));
  GDALDriverManager& manager = *GetGDALDriverManager();
  for (int i = manager.GetDriverCount() - 1; i >= 0; --i) {
    GDALDriver* driver = manager.GetDriver(i);
    if (trusted.FindString(driver->GetDescription()) >= 0) continue;
    manager.DeregisterDriver(driver);
    GDALDestroyDriver(driver);
  }
}

/// libnetcdf would fetch them by itself.
void keep_addresses_from_netcdf() {
  GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("netCDF");
  if (driver == nullptr) return;
  driver->GetOpenCallback();  // loads its plug-in, which would otherwise undo the following
  static const auto identify = driver->pfnIdentify;
  driver->pfnIdentify = [](GDALOpenInfo* file) {
    return std::string_view(file->pszFilename).contains("://") ? 0 : identify(file);
  };
}

void forbid_network() {
  OSRSetPROJEnableNetwork(0);
  const CPLStringList local{"/vsimem/", "/vsizip/", "/vsigzip/", "/vsitar/", "/vsisubfile/"};
  CPLStringList prefixes(VSIGetFileSystemsPrefixes());
  for (const char* prefix : prefixes.AddString("/vsicurl?")) {
    if (local.FindString(prefix) < 0) VSIRemovePluginHandler(prefix);
  }
  CPLHTTPSetFetchCallback(
      [](const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
        auto* refusal = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
        refusal->nStatus = 1;
        return refusal;
      },
      nullptr);
  keep_addresses_from_netcdf();
}

}  // namespace

void confine_gdal() {
  drop_other_drivers();
  forbid_network();
  CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
  CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
}

}  // namespace fieldscope
