#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "engine/run/frame_source.h"
#include "engine/run/history.h"

namespace fieldscope {

/// A stored result that keeps step with the frames of another run. Any thread may call it, and waits for the disk.
class ComparedRun {
 public:
  /// A frame of the other run, less this one.
  struct Difference {
    std::shared_ptr<const Scene> scene;  ///< stays the same while the other's does
    std::shared_ptr<Frame> frame;        ///< without a serial
  };

  /// `device` is that of the other run's frames.
  ComparedRun(const std::filesystem::path& folder, Device device);

  const std::filesystem::path& folder() const { return history_.folder(); }
  const std::shared_ptr<FrameSource>& result() const { return result_; }
  double end_time() const;
  /// "OTHER − THIS", by the names of their folders, and of the folders above if those are the same.
  std::string difference_title(const std::filesystem::path& other) const;

  /// The saved frame nearest to a time, or the last view after them all. It is the same object until another is nearer.
  std::shared_ptr<const Frame> frame_at(double time);
  /// Works out the fields with the keys `differences`. The caption has both times if they differ. Throws an InputError
  /// if the runs cannot be subtracted.
  Difference subtract_from(const std::shared_ptr<const Scene>& scene, const std::shared_ptr<const Frame>& frame,
                           std::span<const std::string> differences);

 private:
  std::shared_ptr<const Scene> scene_less_this(const std::shared_ptr<const Scene>& scene, const Frame& frame);

  std::shared_ptr<FrameSource> result_;
  History history_;
  std::mutex mutex_;
  std::optional<std::size_t> index_;  ///< of `nearest_`; none for the last view
  std::shared_ptr<const Frame> nearest_;
  std::weak_ptr<const Scene> other_scene_;
  std::shared_ptr<const Scene> difference_scene_;
};

}  // namespace fieldscope
