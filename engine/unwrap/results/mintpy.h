#pragma once

#include "engine/run/result_folder.h"
#include "engine/unwrap/results/products.h"

namespace fieldscope::unwrap {

/// If all pairs have dates: an .rsc file beside each raster that MintPy reads, and a template that names them.
void write_mintpy_files(const Stack& stack, const DisplacementSettings& displacement, const ProductFiles& files,
                        ResultFolder& results);

}  // namespace fieldscope::unwrap
