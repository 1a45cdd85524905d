#pragma once

#include "engine/io/image.h"

/// The image files of LaVision's DaVis. Their frames are pages.
namespace fieldscope {

ImageFileInfo describe_im7(const std::filesystem::path& file);
std::vector<Image> read_im7(const std::filesystem::path& file, std::span<const int> pages);

}  // namespace fieldscope
