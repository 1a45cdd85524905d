#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "engine/base/file_state.h"

namespace fieldscope {

/// The files that some work has opened. Many lie behind the ones that a case names: headers, their data, and includes.
class InputTrail {
 public:
  /// While it lives, this thread and its parallel loops leave their files on `trail`, which may be null.
  class Scope {
   public:
    explicit Scope(InputTrail* trail);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    InputTrail* outer_;
  };

  static InputTrail* current();
  /// For every reader to call.
  static void note(const std::filesystem::path& file);
  /// Notes the files of other work, as that found them.
  static void note_all(const InputTrail& other);

  /// These two not while the work goes on.
  std::set<std::filesystem::path> files() const;
  /// Those that are still there, but not as they were when first opened.
  std::set<std::filesystem::path> changed_files() const;

 private:
  std::mutex mutex_;
  std::map<std::filesystem::path, FileState> states_;
};

}  // namespace fieldscope
