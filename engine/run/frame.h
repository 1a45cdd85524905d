#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/run/scene.h"

namespace fieldscope {

/// Equal for two frames only if a field and its heights have the same values in both. It keeps no memory alive.
struct FieldVersion {
  std::weak_ptr<const Buffer<float>> values;
  std::weak_ptr<const Buffer<float>> heights;
  std::size_t serial = 0;  ///< of the frame, or zero if the buffers never change

  bool operator==(const FieldVersion& other) const;
};

/// The values of a scene's fields at one moment, in device memory. NaN means that there is no value.
///
/// A buffer is freed in the order of its own queue when the last frame lets go of it. So whoever reads a frame through
/// another queue holds it until that queue has finished.
struct Frame {
  using Buffers = std::map<std::string, std::shared_ptr<Buffer<float>>, std::less<>>;

  std::size_t serial = 0;  ///< grows with each frame of a source
  double time = 0;
  std::string caption;  ///< "t = 120 s"
  /// Made by `writable`, or lent by a solver that will never change them again. A missing field has no values yet.
  Buffers fields;
  std::string featured;  ///< the field to show now, unless the user has picked another of its layer
  /// By field, a GeoTIFF in the result folder that has the same values, so that they need not be stored twice.
  std::map<std::string, std::filesystem::path, std::less<>> stored_in;
  Event ready;   ///< wait for it before reading the fields
  Buffers slot;  ///< what `writable` hands out, here and in later frames

  /// Adds a field, and returns its memory. That may still hold an earlier frame's values, so write all of it.
  float* writable(const Executor& exec, const std::string& key, std::size_t size);
  /// Null if the field is missing.
  std::shared_ptr<const Buffer<float>> find(std::string_view key) const;
  /// Null if the field is missing. Throws a RunError if it has fewer than `count` values.
  const float* values(const std::string& key, std::size_t count) const;
  FieldVersion version_of(const Field& field) const;
};

using HostFields = std::map<std::string, std::vector<float>, std::less<>>;

Frame upload_frame(const Executor& exec, const HostFields& fields);

}  // namespace fieldscope
