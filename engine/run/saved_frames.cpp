#include "engine/run/saved_frames.h"

#include <future>
#include <utility>

#include <fmt/format.h>

#include "engine/base/host_array.h"
#include "engine/io/archive_attributes.h"
#include "engine/io/raster_file.h"
#include "engine/run/frame_archive.h"
#include "engine/run/result_folder.h"

namespace fieldscope {
namespace {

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

Frame::Buffers uploaded_fields(const Executor& exec, const Scene& scene, const Archive& archive) {
  HostFields fields;
  load_fields(archive, scene, fields);
  return upload_frame(exec, fields).fields;
}

}  // namespace

std::size_t count_saved_frames(const std::filesystem::path& folder, std::size_t known) {
  std::error_code ignored;
  while (exists(folder / result_files::frame(known), ignored)) ++known;
  return known;
}

double saved_frame_time(const std::filesystem::path& folder, std::size_t index) {
  Archive without_fields;
  without_fields.attributes = read_archive_attributes(folder / result_files::frame(index));
  return load_frame(without_fields).time;
}

SavedFrames::SavedFrames(std::filesystem::path folder, Device device) : folder_(std::move(folder)), exec_(device) {
  const Archive archive = Archive::read(folder_ / result_files::scene);
  scene_ = std::make_shared<const Scene>(load_scene(archive));
  constants_ = uploaded_fields(exec_, *scene_, archive);
}

Frame SavedFrames::read(std::size_t index) const try {
  return frame_in(Archive::read(folder_ / result_files::frame(index)));
} catch (const InputError& error) {
  throw InputError(fmt::format("saved frame {} cannot be read: {}; restore the file, or run the case again", index + 1,
                               error.what()));
}

Frame SavedFrames::frame_in(const Archive& archive) const {
  Frame frame = load_frame(archive);
  frame.fields = uploaded_fields(exec_, *scene_, archive);
  frame.fields.insert(constants_.begin(), constants_.end());
  read_stored_fields(folder_, exec_, *scene_, frame);
  exec_.synchronize();
  return frame;
}

}  // namespace fieldscope
