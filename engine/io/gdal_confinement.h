#pragma once

namespace fieldscope {

/// A file from someone else, such as a VRT, must not make GDAL call a server, run a program or write a file. Call this
/// once, when its drivers are registered.
void confine_gdal();

}  // namespace fieldscope
