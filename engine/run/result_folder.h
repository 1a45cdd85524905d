#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/case/case.h"
#include "engine/io/file_lock.h"

namespace fieldscope {

/// What to do with a result folder that is not empty.
enum class Existing { refuse, resume, overwrite };

/// The folder that one run writes to, and holds locked.
class ResultFolder {
 public:
  /// Throws an InputError if the run may not write there. Changes nothing.
  ResultFolder(std::filesystem::path folder, Existing existing, const Case& the_case);

  const std::filesystem::path& path() const { return folder_; }

  /// Throws an InputError if one of these inputs lies in the folder.
  void require_outside(std::span<const std::filesystem::path> inputs) const;

  /// Creates the folder, or removes from it what an earlier run wrote.
  void start_afresh();
  /// Takes the folder back to a `state` from a checkpoint.
  void rewind_to(const Value& state);
  /// The number of frames and the length of each growing file, which are synced to the disk.
  Value state() const;

  /// Adds to a file that grows during the run.
  void append(const std::string& name, std::string_view text);
  /// The path for a result, which is noted as this run's. Its folder is created.
  std::filesystem::path claim(const std::string& name);
  /// Notes many names with one write to the disk, so that claiming them later costs nothing.
  void claim_all(std::span<const std::string> names);

  /// The path for the next saved frame.
  std::filesystem::path add_frame(double time);
  const std::vector<double>& frame_times() const { return frame_times_; }
  /// A resumed series may do an item again, whose frame it has kept.
  bool has_frames_up_to(double time) const { return !frame_times_.empty() && frame_times_.back() >= time; }

  /// Adds the format and the names of the run's files. Marks the folder as a result folder.
  void write_summary(const Value& summary);

 private:
  void lock_and_check();

  std::filesystem::path folder_;
  Existing existing_;
  std::optional<FileLock> lock_;
  Value summary_;
  std::set<std::string> claimed_;
  std::set<std::string> growing_;
  std::vector<double> frame_times_;
};

/// Where things lie in a result folder.
namespace result_files {
inline constexpr const char* summary = "summary.json";
inline constexpr const char* resolved_case = "case.toml";
inline constexpr const char* checkpoint = "checkpoints/latest.fsa";
inline constexpr const char* scene = "frames/scene.fsa";
inline constexpr const char* last_view = "frames/last.fsa";
std::string frame(std::size_t index);
/// `folder / name`. Throws an InputError if that leads out of the folder, as a name from a stored file might.
std::filesystem::path inside(const std::filesystem::path& folder, const std::string& name);
}  // namespace result_files

/// Whether a folder has more in it than a partial file, which a kill can leave.
bool holds_anything(const std::filesystem::path& folder);

/// The folder's summary.json, or null if it has none of Fieldscope's. Throws an InputError for a newer format.
Value read_summary(const std::filesystem::path& folder);

}  // namespace fieldscope
