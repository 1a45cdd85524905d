#include "engine/run/stored_result.h"

#include <future>

#include "engine/base/host_array.h"
#include "engine/io/raster_file.h"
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

/// Adds the fields that are stored in files of their own, as far as those are still there.
void read_stored_fields(const std::filesystem::path& folder, const Executor& exec, const Scene& scene, Frame& frame) {
  std::map<std::string, std::future<std::shared_ptr<Buffer<float>>>> reading;
  for (const auto& [key, name] : frame.stored_in) {
    const std::filesystem::path file = result_files::inside(folder, name);
    if (!exists(file)) continue;
    reading[key] = std::async(std::launch::async, [&exec, file, size = scene.size_of(key)] {
      const RasterFile raster(file);
      if (raster.grid.size() != size) throw InputError(file.string() + " no longer has the size that the run gave it");
      HostArray<float> values(size);
      raster.read(0, raster.whole(), values);
      return std::make_shared<Buffer<float>>(exec, values);
    });
  }
  for (auto& [key, values] : reading) frame.fields[key] = values.get();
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
  const Executor exec(device);
  Frame frame = load_frame(view);
  frame.fields = upload_frame(exec, fields).fields;
  read_stored_fields(folder, exec, scene, frame);
  return still_source(device, std::move(scene), std::move(frame), load_plots(view));
}

}  // namespace fieldscope
