#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "engine/compute/executor.h"
#include "engine/compute/transfer.h"

namespace fieldscope {

/// An array in the memory of an executor's device, allocated and freed in the order of its queue.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  /// Filled with zeros.
  Buffer(const Executor& exec, std::size_t size) : data_(allocate(exec, size)) { exec.clear(data(), bytes()); }
  Buffer(const Executor& exec, std::span<const T> values) : data_(allocate(exec, values.size())) { upload(values); }

  /// For an array that will be written whole before it is read.
  static Buffer unset(const Executor& exec, std::size_t size) { return Buffer(allocate(exec, size)); }

  T* data() { return data_.get(); }
  const T* data() const { return data_.get(); }
  std::size_t size() const { return data_.get_deleter().size; }
  std::size_t bytes() const { return size() * sizeof(T); }
  const Executor& executor() const { return data_.get_deleter().exec; }

  /// Overwrites the first `values.size()` elements.
  void upload(std::span<const T> values) { copy_to_device(executor(), data(), values.data(), values.size_bytes()); }

  /// Reads the first `count` elements through the queue of `exec`.
  std::vector<T> download(const Executor& exec, std::size_t count) const {
    std::vector<T> values(count);
    copy_to_host(exec, values.data(), data(), count * sizeof(T));
    return values;
  }
  std::vector<T> download() const { return download(executor(), size()); }

 private:
  struct Release {
    Executor exec;
    std::size_t size;
    void operator()(T* memory) const { exec.release(memory, size * sizeof(T)); }
  };

  explicit Buffer(std::unique_ptr<T, Release> data) : data_(std::move(data)) {}

  static std::unique_ptr<T, Release> allocate(const Executor& exec, std::size_t size) {
    return {static_cast<T*>(exec.allocate(size * sizeof(T))), Release{exec, size}};
  }

  std::unique_ptr<T, Release> data_;
};

}  // namespace fieldscope
