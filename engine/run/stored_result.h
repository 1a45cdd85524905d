#pragma once

#include <filesystem>
#include <memory>

#include "engine/run/frame_source.h"

namespace fieldscope {

/// Whether a run has written to `folder`. Its case is then `folder / "case.toml"`.
bool is_result_folder(const std::filesystem::path& folder);

bool is_finished(const std::filesystem::path& folder);

/// Why the run in `folder` failed, or empty if it did not.
std::string failure_in(const std::filesystem::path& folder);

/// Whether the run in `folder` ended early and left a checkpoint to resume from.
bool is_resumable(const std::filesystem::path& folder);

/// The last stored frame of a result, with its plots. Needs none of the run's input files.
std::shared_ptr<FrameSource> open_result(const std::filesystem::path& folder, Device device);

}  // namespace fieldscope
