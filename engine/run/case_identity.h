#pragma once

#include <functional>
#include <set>

#include "engine/case/case.h"

namespace fieldscope {

/// All that must be the same for a checkpoint to be of this case. Files count by their contents, and large ones by
/// their size and samples. `before_file` may throw, to give up. Among several files, the `spared` ones match any.
Value identity_of(const Case& the_case, const std::function<void()>& before_file,
                  const std::set<std::filesystem::path>& spared = {});

/// The key of the first parameter that differs, or empty. One that `stored` does not know passes if it has its
/// default, for it may be newer than the checkpoint.
std::string changed_parameter(const Value& stored, const Value& identity, const Case& the_case);

/// Throws an InputError that names that parameter.
void require_same_identity(const Value& stored, const Value& identity, const Case& the_case);

/// The same two for files that a solver reads although the case does not name them.
Value::List fingerprints_of(const std::vector<std::filesystem::path>& files, const std::function<void()>& before_file,
                            const std::set<std::filesystem::path>& spared = {});
void require_same_files(const Value& stored, const Value::List& prints,
                        const std::vector<std::filesystem::path>& files);

/// Notes such files among the attributes of a checkpoint in the result folder `results`.
void store_unnamed_files(Value& attributes, const Value::List& prints, const std::vector<std::filesystem::path>& files,
                         const std::filesystem::path& results);
/// One of those that is still there and has changed, or empty.
std::string changed_unnamed_file(const Value& attributes, const std::filesystem::path& results);

}  // namespace fieldscope
