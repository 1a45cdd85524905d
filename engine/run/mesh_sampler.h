#pragma once

#include <memory>

#include "engine/run/field_view.h"

namespace fieldscope {

/// The part of the `Sampler` that is for meshes.
class MeshSampler {
 public:
  explicit MeshSampler(Executor exec);
  ~MeshSampler();

  /// Queues the work that fills `image`. `relief` is null, or heights on nodes under a field on cells.
  void sample(const std::shared_ptr<const Mesh>& mesh, Location location, FieldView field, const float* relief,
              bool smooth, FieldImage& image);

 private:
  struct Cache;
  Executor exec_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace fieldscope
