#pragma once

#include <functional>

#include "engine/case/case.h"

namespace fieldscope {

/// All that must be the same for a checkpoint to be of this case. Files count by their contents, and large ones by
/// their size and samples. `before_file` may throw, to give up.
Value identity_of(const Case& the_case, const std::function<void()>& before_file);

/// Throws an InputError that names the first parameter that differs. One that the checkpoint does not know passes if
/// it has its default, for it may be newer than the checkpoint.
void require_same_identity(const Value& stored, const Value& identity, const Case& the_case);

/// The same two for files that a solver reads although the case does not name them.
Value::List fingerprints_of(const std::vector<std::filesystem::path>& files, const std::function<void()>& before_file);
void require_same_files(const Value& stored, const Value::List& prints,
                        const std::vector<std::filesystem::path>& files);

}  // namespace fieldscope
