#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace fieldscope::unwrap {

/// By its name, or because it holds complex values or wrapped phase.
bool looks_like_interferogram(const std::filesystem::path& file);

/// The largest set of like-named interferograms in a folder and its subfolders, wrapped ones if it is a tie.
std::vector<std::filesystem::path> interferograms_in(const std::filesystem::path& folder);

/// The coherence file that the usual processors write beside an interferogram, if it is there.
std::optional<std::filesystem::path> coherence_beside(const std::filesystem::path& interferogram);

}  // namespace fieldscope::unwrap
