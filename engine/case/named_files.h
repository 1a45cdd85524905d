#pragma once

#include <set>

#include "engine/case/case.h"

namespace fieldscope {

/// The data files of a case, which need not be valid.
std::set<std::filesystem::path> files_named_by(const Case& the_case);

/// Throws an InputError if writing `file` would replace the case, one of those, or a file behind one.
void require_no_input(const std::filesystem::path& file, const Case& the_case);

}  // namespace fieldscope
