#include "ui/viewport/interop.h"

#include <QString>
#include <algorithm>
#include <array>
#include <span>

#include <cuda_gl_interop.h>

#include "engine/compute/cuda_check.h"

namespace fieldscope::ui {
namespace {

/// Lends a resource to CUDA. Work queued on the stream meanwhile is ordered after OpenGL's earlier and before its
/// later.
class Mapping {
 public:
  Mapping(cudaGraphicsResource* resource, cudaStream_t stream) : resource_(resource), stream_(stream) {
    check_cuda(cudaGraphicsMapResources(1, &resource_, stream_), "mapping a texture");
  }
  ~Mapping() { cudaGraphicsUnmapResources(1, &resource_, stream_); }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  cudaArray_t array() const {
    cudaArray_t texels = nullptr;
    check_cuda(cudaGraphicsSubResourceGetMappedArray(&texels, resource_, 0, 0), "finding a mapped texture");
    return texels;
  }

 private:
  cudaGraphicsResource* resource_;
  cudaStream_t stream_;
};

cudaGraphicsResource* registerTexture(unsigned int texture, const Executor& exec) {
  exec.stream();  // makes the device current
  cudaGraphicsResource* resource = nullptr;
  check_cuda(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsWriteDiscard),
             "registering a texture");
  return resource;
}

}  // namespace

bool interopPossible(Device device) {
  if (!device.is_cuda() || qEnvironmentVariable("FIELDSCOPE_INTEROP") == "0") return false;
  std::array<int, 16> drawing{};
  unsigned int count = 0;
  if (cudaGLGetDevices(&count, drawing.data(), drawing.size(), cudaGLDeviceListAll) != cudaSuccess) {
    cudaGetLastError();  // this is an answer, which the next call must not report as its fault
    return false;
  }
  return std::ranges::count(std::span(drawing).first(count), device.cuda_index) > 0;
}

SharedTexture::SharedTexture(unsigned int texture, const Executor& exec) : resource_(registerTexture(texture, exec)) {}

void SharedTexture::Unregister::operator()(cudaGraphicsResource* resource) const {
  cudaGraphicsUnregisterResource(resource);
}

void SharedTexture::fill(const Pixels& pixels) {
  // This is the sampler's stream, not the solver's. The image is freed on it too, and so never before the copy is done.
  cudaStream_t stream = pixels.exec.stream();
  const Mapping mapping(resource_.get(), stream);
  check_cuda(cudaMemcpy2DToArrayAsync(mapping.array(), 0, 0, pixels.data, pixels.rowBytes, pixels.rowBytes, pixels.rows,
                                      cudaMemcpyDeviceToDevice, stream),
             "copying to a texture");
}

}  // namespace fieldscope::ui
