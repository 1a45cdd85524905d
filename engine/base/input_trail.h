#pragma once

#include <filesystem>
#include <mutex>
#include <set>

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

  /// Not while the work goes on.
  const std::set<std::filesystem::path>& files() const { return files_; }

 private:
  std::mutex mutex_;
  std::set<std::filesystem::path> files_;
};

}  // namespace fieldscope
