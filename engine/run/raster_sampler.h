#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/run/field_view.h"

namespace fieldscope {

/// The part of the `Sampler` that is for rasters.
class RasterSampler {
 public:
  explicit RasterSampler(Executor exec) : exec_(std::move(exec)) {}

  /// Queues the work that fills `image`.
  void sample(const RasterLayer& layer, const Field& field, const FieldVersion& version, FieldView values, bool smooth,
              FieldImage& image);

 private:
  /// Ever coarser copies of a field of signs. A few samples of the field itself would miss a lone mark.
  struct Pyramid {
    FieldVersion version;
    std::vector<Buffer<float>> levels;
  };

  Executor exec_;
  std::map<std::string, Pyramid> pyramids_;
};

}  // namespace fieldscope
