#pragma once

#include <vector>

#include "engine/io/geotiff.h"
#include "engine/unwrap/input/dates.h"
#include "engine/unwrap/input/source.h"

namespace fieldscope::unwrap {

/// The files of one interferogram.
struct Pair {
  Source signal;                    ///< the interferogram, or the reference image
  std::optional<Source> secondary;  ///< the other image
  std::optional<Source> coherence;
  std::optional<Source> mask;
  std::optional<Dates> dates;
  std::optional<double> wavelength;  ///< as the files have it
  std::string name;                  ///< unique in the stack
};

/// One pair or many, and the grid that they share.
struct Stack {
  std::vector<Pair> pairs;
  Grid input_grid;  ///< covers all pairs, within the crop
  Grid grid;        ///< of the results, after multilooking
  bool placed = false;

  /// The pixels of one of a pair's files that lie on `input_grid`.
  PixelWindow window_of(const Source& source, const Pair& pair) const;
  /// The georeferencing and the metadata of a pair, for its results.
  GeoTiffHeader header_of(const Pair& pair) const;
};

/// Opens all files, pairs them, and checks that they fit together. Reads no pixels.
Stack survey(const InputSettings& settings);

}  // namespace fieldscope::unwrap
