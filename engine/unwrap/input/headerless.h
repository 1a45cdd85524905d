#pragma once

#include "engine/io/raster_file.h"
#include "engine/unwrap/settings.h"

namespace fieldscope::unwrap {

/// An interferogram or an SLC image without a header. Its size comes from the settings or from a GAMMA parameter file.
RasterFile open_headerless(const std::filesystem::path& file, const RawSettings& settings);

/// Coherence or a mask without a header, which must have the size of `partner`, and lies where that does.
RasterFile open_headerless_beside(const std::filesystem::path& file, const RasterFile& partner,
                                  const RawSettings& settings);

}  // namespace fieldscope::unwrap
