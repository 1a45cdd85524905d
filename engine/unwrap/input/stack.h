#pragma once

#include <vector>

#include "engine/io/geotiff.h"
#include "engine/unwrap/input/pairs.h"
#include "engine/unwrap/method/pixels.h"

namespace fieldscope::unwrap {

/// One pair or many, and the grid that they share.
struct Stack {
  std::vector<Pair> pairs;
  Grid input_grid;  ///< covers all pairs, within the crop
  Grid grid;        ///< of the results, after multilooking
  Extent looks{1, 1};
  bool placed = false;

  /// The pixels of one of a pair's files that lie on `input_grid`.
  PixelWindow window_of(const Source& source, const Pair& pair) const;
  /// The georeferencing and the metadata of a pair, for its results.
  GeoTiffHeader header_of(const Pair& pair) const;
};

/// Opens all files, pairs them, and checks that they fit together. Reads no pixels.
Stack survey(const InputSettings& settings);

/// All that the pairs are read from, in their order. A file that they share comes several times.
std::vector<std::filesystem::path> files_of(std::span<const Pair> pairs);

}  // namespace fieldscope::unwrap
