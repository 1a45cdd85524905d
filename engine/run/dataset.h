#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/run/frame.h"

namespace fieldscope {

/// The formats that a layer with fields can be written in, with the usual one first.
std::vector<std::string> dataset_extensions(const Layer& layer);

/// Throws an InputError unless the file's extension suits some kind of layer, or one of those given.
void check_dataset_file(const std::filesystem::path& file);
void check_dataset_file(const std::filesystem::path& file, std::span<const Layer> layers);

/// What a viewer has chosen of a frame.
struct Dataset {
  const Scene& scene;
  const Frame& frame;
  const Layer& layer;
  std::string field;  ///< the key of the one that a GeoTIFF takes. Other formats take all of the layer's.
  int stratum = 0;    ///< likewise, of a layered field
};

/// By the file's extension. Throws an InputError for one that does not suit the layer.
void export_dataset(const std::filesystem::path& file, const Dataset& dataset, Device device);

}  // namespace fieldscope
