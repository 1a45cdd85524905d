#pragma once

#include <cstddef>
#include <mutex>
#include <string>
#include <vector>

namespace fieldscope {

enum class Severity { note, warning, error };

struct LogEntry {
  Severity severity;
  std::string text;

  /// As a terminal or a log file has it.
  std::string line() const {
    if (severity == Severity::note) return text;
    return (severity == Severity::error ? "error: " : "warning: ") + text;
  }
};

/// What a job has to tell the user. Any thread may write or read.
class Log {
 public:
  void note(std::string text) { add({Severity::note, std::move(text)}); }
  void warn(std::string text) { add({Severity::warning, std::move(text)}); }

  void add(LogEntry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.push_back(std::move(entry));
  }

  /// All entries but the first `seen`.
  std::vector<LogEntry> entries(std::size_t seen = 0) const {
    const std::scoped_lock lock(mutex_);
    return {entries_.begin() + static_cast<std::ptrdiff_t>(seen), entries_.end()};
  }

 private:
  mutable std::mutex mutex_;
  std::vector<LogEntry> entries_;
};

}  // namespace fieldscope
