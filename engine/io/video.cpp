#include "engine/io/video.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/extension.h"
#include "engine/io/program.h"

namespace fieldscope {
namespace {

/// Players want halved colours, and those need an even size.
constexpr const char* even = "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";

struct VideoFormat {
  std::string extension;
  std::vector<std::string> options;  ///< for FFmpeg
};

const std::array<VideoFormat, 3> video_formats{
    {{"mp4", {"-vf", even, "-crf", "18", "-movflags", "+faststart", "-f", "mp4"}},
     {"webm", {"-vf", even, "-crf", "24", "-b:v", "0", "-f", "webm"}},
     {"gif", {"-vf", "split[a][b];[a]palettegen[colours];[b][colours]paletteuse", "-f", "gif"}}}};

}  // namespace

std::vector<std::string> video_extensions() {
  return video_formats | std::views::transform(&VideoFormat::extension) | std::ranges::to<std::vector>();
}

VideoWriter::VideoWriter(std::filesystem::path file) : file_(std::move(file)) {
  const auto* format = std::ranges::find(video_formats, extension_of(file_), &VideoFormat::extension);
  if (format == video_formats.end()) throw InputError("a video's name ends in ." + joined(video_extensions(), ", ."));
  options_ = format->options;
  const auto found = find_program("ffmpeg");
  if (!found) throw InputError("a video needs the program ffmpeg, which was not found; install it, and put it on PATH");
  ffmpeg_ = *found;
}

std::filesystem::path VideoWriter::next_picture() { return pictures_ / fmt::format("{:06}.png", count_++); }

void VideoWriter::finish(double frames_per_second, const std::function<void()>& while_waiting) const {
  write_atomically(file_, [&](const std::filesystem::path& partial) {
    std::vector<std::string> arguments{
        "-nostdin", "-y", "-v", "error", "-framerate", fmt::format("{}", frames_per_second), "-i", "%06d.png"};
    arguments.append_range(options_);
    arguments.push_back("file:" + absolute(partial).string());
    const ProgramEnd end = run_program(ffmpeg_, std::move(arguments), pictures_.path(), while_waiting);
    if (!end.succeeded) throw RunError(fmt::format("FFmpeg failed with {}. {}", end.how, trimmed(end.output)));
  });
}

}  // namespace fieldscope
