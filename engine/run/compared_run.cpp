#include "engine/run/compared_run.h"

#include <algorithm>
#include <cmath>

#include "engine/run/difference.h"
#include "engine/run/stored_result.h"

namespace fieldscope {

ComparedRun::ComparedRun(const std::filesystem::path& folder, Device device)
    : result_(open_result(folder, device)), history_(folder, device), nearest_(result_->latest_frame()) {}

std::string ComparedRun::difference_title(const std::filesystem::path& other) const {
  const auto name = [alike = other.filename() == folder().filename()](const std::filesystem::path& of) {
    return (alike ? of.parent_path().filename() / of.filename() : of.filename()).string();
  };
  return name(other) + " − " + name(folder());
}

double ComparedRun::end_time() const {
  const double last = result_->latest_frame()->time;
  if (last != after_all_frames) return last;
  const std::size_t count = count_saved_frames(folder());
  return count == 0 ? 0 : saved_frame_time(folder(), count - 1);
}

std::shared_ptr<const Frame> ComparedRun::frame_at(double time) {
  const std::scoped_lock lock(mutex_);
  if (const std::optional index = history_.index_at(time); index != index_) {
    const std::shared_ptr last = result_->latest_frame();
    nearest_ = index ? history_.frame(*index, last.get()) : last;
    index_ = index;
  }
  return nearest_;
}

std::shared_ptr<const Scene> ComparedRun::scene_less_this(const std::shared_ptr<const Scene>& scene,
                                                          const Frame& frame) {
  const std::scoped_lock lock(mutex_);
  if (other_scene_.lock() != scene) {
    auto subtracted = std::make_shared<const Scene>(difference_scene(*scene, *result_->scene()));
    require_same_particles(*scene, frame, *result_->latest_frame());
    difference_scene_ = std::move(subtracted);
    other_scene_ = scene;
  }
  return difference_scene_;
}

ComparedRun::Difference ComparedRun::subtract_from(const std::shared_ptr<const Scene>& scene,
                                                   const std::shared_ptr<const Frame>& frame,
                                                   std::span<const std::string> differences) {
  std::vector<std::string> keys;
  for (const Field& field : scene->fields()) {
    if (std::ranges::contains(differences, difference_key(field.key))) keys.push_back(field.key);
  }
  Difference difference{scene_less_this(scene, *frame)};
  const std::shared_ptr own = frame_at(frame->time);
  difference.frame = difference_frame(Executor(result_->device()), *difference.scene, frame, *own, keys);
  if (std::abs(own->time - frame->time) > 1e-12 * std::abs(frame->time) && own->caption != frame->caption)
    difference.frame->caption += " − " + own->caption;
  return difference;
}

}  // namespace fieldscope
