#include "engine/run/stored_result.h"

#include <cmath>

#include "engine/run/frame_archive.h"
#include "engine/run/result_folder.h"

namespace fieldscope {
namespace {

/// A run that was killed has no last view, but has the frames that it saved.
std::filesystem::path newest_view(const std::filesystem::path& folder) {
  if (exists(folder / result_files::last_view)) return folder / result_files::last_view;
  std::size_t frames = 0;
  while (exists(folder / result_files::frame(frames))) ++frames;
  return folder / (frames > 0 ? result_files::frame(frames - 1) : result_files::scene);
}

}  // namespace

bool is_result_folder(const std::filesystem::path& folder) { return !read_summary(folder).is_null(); }

bool is_resumable(const std::filesystem::path& folder) {
  return is_result_folder(folder) && read_summary(folder)["status"] != "finished" &&
         exists(folder / result_files::checkpoint);
}

std::shared_ptr<FrameSource> open_result(const std::filesystem::path& folder, Device device) {
  if (!is_result_folder(folder)) throw InputError(folder.string() + " holds no results");
  const Archive constants = Archive::read(folder / result_files::scene);
  const Archive view = Archive::read(newest_view(folder));
  Scene scene = load_scene(constants);
  HostFields fields;
  load_fields(constants, scene, fields);
  load_fields(view, scene, fields);
  for (const Field& field : scene.fields()) fields[field.key].resize(scene.size_of(field.key), NAN);
  return still_source(device, std::move(scene), fields, view.attributes["caption"].text(), load_plots(view));
}

}  // namespace fieldscope
