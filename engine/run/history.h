#pragma once

#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/run/saved_frames.h"

namespace fieldscope {

/// The time of a view that sums up a series, such as its mean, so that no saved frame is taken for its match.
inline constexpr double after_all_frames = std::numeric_limits<double>::max();

/// The past of a run or a result, for a viewer that moves about in it. Any thread may call it, and waits for the disk.
class History {
 public:
  /// Reads nothing yet.
  History(std::filesystem::path folder, Device device) : folder_(std::move(folder)), device_(device) {}

  const std::filesystem::path& folder() const { return folder_; }

  /// A saved frame. It takes the cumulative fields, which are not saved with it, from `latest` if there is one.
  std::shared_ptr<Frame> frame(std::size_t index, const Frame* latest);
  /// The saved frame nearest to a time. Nothing after the last one.
  std::optional<std::size_t> index_at(double time);

 private:
  double time_of(std::size_t index);

  std::mutex mutex_;
  std::filesystem::path folder_;
  Device device_;
  std::unique_ptr<SavedFrames> saved_;
  std::map<std::size_t, double> times_;
};

}  // namespace fieldscope
