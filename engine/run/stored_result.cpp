#include "engine/run/stored_result.h"

#include "engine/run/frame_archive.h"
#include "engine/run/result_folder.h"
#include "engine/run/saved_frames.h"

namespace fieldscope {
namespace {

/// The frames can be seen without a checkpoint, so a missing or damaged one is no error here.
std::vector<Plot> plots_at_checkpoint(const std::filesystem::path& folder) try {
  return load_plots(Archive::read(folder / result_files::checkpoint));
} catch (const InputError&) {
  return {};
}

}  // namespace

bool is_result_folder(const std::filesystem::path& folder) { return !read_summary(folder).is_null(); }

bool is_finished(const std::filesystem::path& folder) { return read_summary(folder)["status"] == "finished"; }

std::string failure_in(const std::filesystem::path& folder) {
  const Value error = read_summary(folder)["error"];
  return error.is_text() ? error.text() : "";
}

bool is_resumable(const std::filesystem::path& folder) {
  return is_result_folder(folder) && !is_finished(folder) && exists(folder / result_files::checkpoint);
}

std::shared_ptr<FrameSource> open_result(const std::filesystem::path& folder, Device device) {
  if (!is_result_folder(folder)) throw InputError(folder.string() + " holds no results");
  const SavedFrames saved(folder, device);
  // A run that was killed has no last view, but has the frames that it saved.
  const std::size_t count = count_saved_frames(folder);
  const std::string newest = count > 0 ? result_files::frame(count - 1) : result_files::scene;
  const bool ended = exists(folder / result_files::last_view);
  const Archive view = Archive::read(folder / (ended ? result_files::last_view : newest));
  return still_source(device, *saved.scene(), saved.frame_in(view),
                      ended ? load_plots(view) : plots_at_checkpoint(folder));
}

}  // namespace fieldscope
