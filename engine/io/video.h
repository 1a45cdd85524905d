#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/io/files.h"

namespace fieldscope {

/// Without the dot, and the usual one first.
std::vector<std::string> video_extensions();

/// Gathers PNG pictures of one size, and has FFmpeg make a video of them.
class VideoWriter {
 public:
  /// Throws an InputError for a file without one of the `video_extensions`, or if there is no FFmpeg.
  explicit VideoWriter(std::filesystem::path file);

  /// Where to write the next picture.
  std::filesystem::path next_picture();
  /// Writes atomically. `while_waiting` may throw, to give up.
  void finish(double frames_per_second, const std::function<void()>& while_waiting) const;

 private:
  std::filesystem::path file_;
  std::filesystem::path ffmpeg_;
  std::vector<std::string> options_;
  ScratchFolder pictures_;
  int count_ = 0;
};

}  // namespace fieldscope
