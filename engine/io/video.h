#pragma once

#include <filesystem>
#include <functional>

#include "engine/io/files.h"

namespace fieldscope {

/// Gathers PNG pictures of one size, and has FFmpeg make a video of them.
class VideoWriter {
 public:
  /// The file ends in .mp4, .webm or .gif. Throws an InputError for another, or if there is no FFmpeg.
  explicit VideoWriter(std::filesystem::path file);

  /// Where to write the next picture.
  std::filesystem::path next_picture();
  /// Writes atomically. `while_waiting` may throw, to give up.
  void finish(double frames_per_second, const std::function<void()>& while_waiting) const;

 private:
  std::filesystem::path file_;
  std::filesystem::path ffmpeg_;
  ScratchFolder pictures_;
  int count_ = 0;
};

}  // namespace fieldscope
