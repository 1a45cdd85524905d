#pragma once

#include <memory>

#include "engine/compute/buffer.h"

struct cudaGraphicsResource;

// Everything here needs the OpenGL context to be current, destructors too.
namespace fieldscope::ui {

/// Whether `device` is the one that draws the context, and FIELDSCOPE_INTEROP=0 does not forbid using that.
bool interopPossible(Device device);

/// An image in the memory of either device, row by row.
struct Pixels {
  template <class Pixel>
  Pixels(const Buffer<Pixel>& buffer, int width, int height)
      : exec(buffer.executor()), data(buffer.data()), rowBytes(width * sizeof(Pixel)), columns(width), rows(height) {}

  Executor exec;
  const void* data;
  std::size_t rowBytes;
  int columns;
  int rows;
};

/// A texture of OpenGL's, registered with CUDA. It must not be resized or deleted while this exists.
class SharedTexture {
 public:
  /// Registers with the device of `exec`.
  SharedTexture(unsigned int texture, const Executor& exec);

  /// Queues a copy into the texture's lower left corner. OpenGL commands that follow see the new contents.
  void fill(const Pixels& pixels);

 private:
  struct Unregister {
    void operator()(cudaGraphicsResource* resource) const;
  };

  std::unique_ptr<cudaGraphicsResource, Unregister> resource_;
};

}  // namespace fieldscope::ui
