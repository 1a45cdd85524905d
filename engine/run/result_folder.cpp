#include "engine/run/result_folder.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/io/files.h"
#include "engine/io/json.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr const char* program = "Fieldscope";

bool lies_in(const fs::path& file, const fs::path& folder) {
  const fs::path relative = weakly_canonical(file).lexically_relative(weakly_canonical(folder));
  return !relative.empty() && *relative.begin() != "..";
}

using result_files::inside;

void remove_frames_from(const fs::path& folder, std::size_t first) {
  while (remove(inside(folder, result_files::frame(first)))) ++first;
  remove(inside(folder, result_files::last_view));
}

}  // namespace

fs::path result_files::inside(const fs::path& folder, const std::string& name) {
  if (!lies_in(folder / name, folder)) throw InputError(fmt::format("{} leads out of {}", name, folder.string()));
  return folder / name;
}

std::string result_files::frame(std::size_t index) { return fmt::format("frames/{:06}.fsa", index); }

bool holds_anything(const fs::path& folder) {
  return std::ranges::any_of(fs::directory_iterator(folder),
                             [](const auto& entry) { return entry.path().extension() != ".partial"; });
}

Value read_summary(const fs::path& folder) {
  Value summary;
  try {
    summary = from_json(read_file(folder / result_files::summary));
  } catch (const InputError&) {
    return {};
  }
  if (summary["program"] != program) return {};
  if (summary["format"] != format_version) throw InputError(folder.string() + " was written by a newer Fieldscope");
  return summary;
}

ResultFolder::ResultFolder(fs::path folder, Existing existing, const Case& the_case)
    : folder_(std::move(folder)), existing_(existing) {
  std::error_code ignored;
  if (!exists(folder_, ignored)) return;
  lock_and_check();
  the_case.for_each([&](const std::string& key, const Parameter& parameter, const Value& value) {
    blaming(key, [&] { require_outside(the_case.files(parameter, value)); });
  });
}

void ResultFolder::require_outside(std::span<const fs::path> inputs) const {
  for (const fs::path& file : inputs) {
    if (lock_ && lies_in(file, folder_))
      throw InputError(file.filename().string() +
                       " lies in the result folder, where it could be overwritten; move it out");
  }
}

void ResultFolder::lock_and_check() {
  const std::string name = folder_.string();
  if (!is_directory(folder_)) throw InputError(name + " is not a folder that can be opened");
  lock_ = FileLock::take(folder_);
  if (!lock_) throw InputError("another run is writing to " + name);
  if (!holds_anything(folder_)) return;
  const Value earlier = read_summary(folder_);
  if (earlier.is_null()) throw InputError(name + " holds other files; choose an empty or new folder for the results");
  if (existing_ == Existing::refuse) {
    throw InputError(name + " already holds results; choose another folder, or use --resume or --overwrite");
  }
  for (const Value& file : earlier["files"].list()) claimed_.insert(file.text());
}

void ResultFolder::start_afresh() {
  if (!lock_) {
    std::error_code error;
    create_directories(folder_, error);
    if (error) throw InputError(fmt::format("cannot create {}: {}", folder_.string(), error.message()));
    lock_and_check();
  }
  // The checkpoint goes first: without it, nothing relies on the other files.
  remove(inside(folder_, result_files::checkpoint));
  remove_frames_from(folder_, 0);
  for (const std::string& name : std::exchange(claimed_, {})) remove(inside(folder_, name));
}

void ResultFolder::rewind_to(const Value& state) {
  for (const Value& time : state["frame_times"].list()) frame_times_.push_back(time.number());
  for (const auto& [name, length] : state["growing"].table()) {
    const fs::path file = inside(folder_, name);
    const auto bytes = static_cast<std::uintmax_t>(length.number());
    if (!exists(file) || file_size(file) < bytes) {
      throw InputError(file.string() + " is missing or shorter than at the checkpoint, so the run cannot be resumed");
    }
    resize_file(file, bytes);
    growing_.insert(name);
  }
  remove_frames_from(folder_, frame_times_.size());
}

Value ResultFolder::state() const {
  Value state;
  state.edit("frame_times") = Value::List(frame_times_.begin(), frame_times_.end());
  for (const std::string& name : growing_) {
    sync_to_disk(folder_ / name);
    state.edit("growing").edit(name) = file_size(folder_ / name);
  }
  return state;
}

void ResultFolder::append(const std::string& name, std::string_view text) {
  if (growing_.insert(name).second) {
    write_file(claim(name), text);
  } else if (!text.empty()) {
    append_file(folder_ / name, text);
  }
}

fs::path ResultFolder::claim(const std::string& name) {
  claim_all({&name, 1});
  const fs::path file = inside(folder_, name);
  create_directories(file.parent_path());
  return file;
}

void ResultFolder::claim_all(std::span<const std::string> names) {
  const std::size_t before = claimed_.size();
  for (const std::string& name : names) {
    inside(folder_, name);
    claimed_.insert(name);
  }
  if (claimed_.size() > before) write_summary(summary_);
}

fs::path ResultFolder::add_frame(double time) {
  frame_times_.push_back(time);
  return folder_ / result_files::frame(frame_times_.size() - 1);
}

void ResultFolder::write_summary(const Value& summary) {
  summary_ = summary;
  Value whole = Value::Table{{"program", program}, {"format", format_version}};
  for (const auto& [key, value] : summary_.table()) whole.edit(key) = value;
  whole.edit("files") = Value::List(claimed_.begin(), claimed_.end());
  write_file(folder_ / result_files::summary, to_json(whole));
}

}  // namespace fieldscope
