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

/// Files that a solver reads although the case does not name them, such as the data behind a header.
class UnnamedFiles {
 public:
  /// Those of `opened` that are still there, and neither named nor `spared`. `before_file` may throw, to give up.
  UnnamedFiles(const std::set<std::filesystem::path>& opened, const Case& the_case,
               const std::set<std::filesystem::path>& spared, const std::function<void()>& before_file);

  const std::vector<std::filesystem::path>& files() const { return files_; }
  /// Notes them among the attributes of a checkpoint in the result folder `results`.
  void store(Value& attributes, const std::filesystem::path& results) const;
  /// Throws an InputError unless they include each that is noted there, by name and contents, in any folder.
  void require_same(const Value& attributes) const;

 private:
  std::vector<std::filesystem::path> files_;
  Value::List prints_;
};

/// A file of those noted that is still in its place and has changed, or empty.
std::string changed_unnamed_file(const Value& attributes, const std::filesystem::path& results);

}  // namespace fieldscope
