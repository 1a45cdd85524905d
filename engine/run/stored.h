#pragma once

#include "engine/compute/buffer.h"
#include "engine/io/archive.h"

/// Each class lists the buffers of its state once, for a function that is either of these.
namespace fieldscope {

struct Saving {
  Archive& checkpoint;

  template <class T>
  void operator()(const std::string& name, const Buffer<T>& buffer) const {
    checkpoint.put(name, buffer.download());
  }
};

struct Restoring {
  const Archive& checkpoint;

  template <class T>
  void operator()(const std::string& name, Buffer<T>& buffer) const {
    buffer.upload(checkpoint.get<T>(name, buffer.size()));
  }
};

}  // namespace fieldscope
