#pragma once

#include <filesystem>
#include <optional>

namespace fieldscope::unwrap {

/// By its name, or because it holds complex values or wrapped phase.
bool looks_like_interferogram(const std::filesystem::path& file);

/// The coherence file that the usual processors write beside an interferogram, if it is there.
std::optional<std::filesystem::path> coherence_beside(const std::filesystem::path& interferogram);

}  // namespace fieldscope::unwrap
