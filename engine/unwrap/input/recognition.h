#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace fieldscope::unwrap {

/// By its name, or because it holds complex values or wrapped phase.
bool looks_like_interferogram(const std::filesystem::path& file);

/// The largest set of like-named interferograms in a folder and its subfolders, wrapped ones if it is a tie.
std::vector<std::filesystem::path> interferograms_in(const std::filesystem::path& folder);

/// For a file that cannot be read without one, the width that a .par file of the same name states in any words.
std::optional<int> missing_width(const std::filesystem::path& interferogram);

/// The coherence file that the usual processors write beside an interferogram, if it is there.
std::optional<std::filesystem::path> coherence_beside(const std::filesystem::path& interferogram);

}  // namespace fieldscope::unwrap
