#pragma once

#include <filesystem>
#include <memory>

#include "engine/io/archive.h"
#include "engine/run/frame.h"

namespace fieldscope {

/// How many frames a run has saved so far, of which `known` need not be looked for again.
std::size_t count_saved_frames(const std::filesystem::path& folder, std::size_t known = 0);

/// Reads only the start of the frame's file.
double saved_frame_time(const std::filesystem::path& folder, std::size_t index);

/// Reads the frames in a result folder, also while its run goes on. Every call waits for the disk.
class SavedFrames {
 public:
  /// Reads the scene and its constant fields.
  SavedFrames(std::filesystem::path folder, Device device);

  const std::filesystem::path& folder() const { return folder_; }
  Device device() const { return exec_.device(); }
  const std::shared_ptr<const Scene>& scene() const { return scene_; }

  /// Ready to be read, and without a serial. It lacks the cumulative fields, which only the last view has.
  Frame read(std::size_t index) const;
  /// Likewise, of one of the folder's archives.
  Frame frame_in(const Archive& archive) const;

 private:
  std::filesystem::path folder_;
  Executor exec_;
  std::shared_ptr<const Scene> scene_;
  Frame::Buffers constants_;
};

}  // namespace fieldscope
