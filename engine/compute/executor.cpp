#include "engine/compute/executor.h"

#include <atomic>
#include <cstring>

#include "engine/base/host_array.h"
#include "engine/compute/atomics.h"
#include "engine/compute/cuda_check.h"

namespace fieldscope {
namespace {

constexpr Index steps_in_a_long_graph = 32;

std::shared_ptr<CUgraphExec_st> capture(cudaStream_t stream, Index count, const std::function<void()>& step) {
  cudaGraph_t graph = nullptr;
  check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal), "recording steps");
  try {
    for (Index i = 0; i < count; ++i) step();
  } catch (...) {
    if (cudaStreamEndCapture(stream, &graph) == cudaSuccess) cudaGraphDestroy(graph);
    throw;
  }
  check_cuda(cudaStreamEndCapture(stream, &graph), "recording steps");
  const std::shared_ptr<CUgraph_st> owner(graph, cudaGraphDestroy);
  cudaGraphExec_t executable = nullptr;
  check_cuda(cudaGraphInstantiate(&executable, graph), "preparing recorded steps");
  return {executable, cudaGraphExecDestroy};
}

}  // namespace

struct Executor::Queue {
  Device device;
  std::shared_ptr<CUstream_st> stream;
  std::atomic<std::size_t> allocated = 0;
  std::size_t peak = 0;
};

Executor::Executor(Device device) : queue_(std::make_shared<Queue>()) {
  queue_->device = device;
  if (!device.is_cuda()) return;
  cudaStream_t created = nullptr;
  check_cuda(cudaSetDevice(device.cuda_index), "selecting the device");
  check_cuda(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking), "creating a stream");
  queue_->stream = {created, cudaStreamDestroy};
}

Device Executor::device() const { return queue_->device; }

CUstream_st* Executor::stream() const {
  if (queue_->stream) cudaSetDevice(queue_->device.cuda_index);
  return queue_->stream.get();
}

void Executor::repeat(RecordedSteps& recording, Index count, const std::function<void()>& step) const {
  if (!device().is_cuda()) {
    for (Index i = 0; i < count; ++i) step();
    return;
  }
  const auto replay = [&](std::shared_ptr<CUgraphExec_st>& graph, Index steps) {
    for (; count >= steps; count -= steps) {
      if (!graph) graph = capture(stream(), steps, step);
      check_cuda(cudaGraphLaunch(graph.get(), stream()), "replaying steps");
    }
  };
  replay(recording.many_steps, steps_in_a_long_graph);
  replay(recording.one_step, 1);
}

void Executor::synchronize() const {
  if (device().is_cuda()) check_cuda(cudaStreamSynchronize(stream()), "a kernel");
}

Event Executor::record() const {
  if (!device().is_cuda()) return {};
  auto* const queue = stream();
  cudaEvent_t created = nullptr;
  check_cuda(cudaEventCreateWithFlags(&created, cudaEventDisableTiming), "creating an event");
  Event event{{created, cudaEventDestroy}};
  check_cuda(cudaEventRecord(created, queue), "recording an event");
  return event;
}

void Executor::wait_for(const Event& event) const {
  if (event.handle) check_cuda(cudaStreamWaitEvent(stream(), event.handle.get()), "waiting for an event");
}

void* Executor::allocate(std::size_t bytes) const {
  if (bytes == 0) return nullptr;
  void* memory = nullptr;
  if (device().is_cuda()) {
    check_cuda(cudaMallocAsync(&memory, bytes, stream()), "allocating memory");
  } else {
    memory = allocate_on_host(bytes);
  }
  atomic_raise(queue_->peak, queue_->allocated += bytes);
  return memory;
}

void Executor::release(void* memory, std::size_t bytes) const noexcept {
  queue_->allocated -= bytes;
  if (device().is_cuda()) {
    cudaFreeAsync(memory, stream());
  } else {
    release_on_host(memory);
  }
}

std::size_t Executor::allocated_bytes() const { return queue_->allocated; }

std::size_t Executor::peak_bytes() const { return std::atomic_ref(queue_->peak).load(); }

void Executor::copy(void* to, const void* from, std::size_t bytes) const {
  if (bytes == 0) return;
  if (device().is_cuda()) {
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()), "a copy");
  } else {
    std::memcpy(to, from, bytes);
  }
}

void Executor::clear(void* memory, std::size_t bytes) const {
  if (bytes == 0) return;
  if (device().is_cuda()) {
    check_cuda(cudaMemsetAsync(memory, 0, bytes, stream()), "clearing memory");
  } else {
    std::memset(memory, 0, bytes);
  }
}

}  // namespace fieldscope
