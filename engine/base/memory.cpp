#include "engine/base/memory.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>

#include <fmt/format.h>
#include <sys/resource.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace fieldscope {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// In one of the kernel's files: the number after the word `label`, or without a label its first word.
std::optional<double> figure_in(const std::filesystem::path& file, std::string_view label = {}) {
  std::ifstream table(file);
  std::string word;
  while (!label.empty() && table >> word && word != label) {
  }
  return table >> word ? parse_number(word) : std::nullopt;
}

double room_under_limit(decltype(RLIMIT_AS) resource, std::string_view used) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return static_cast<double>(limit.rlim_cur) - 1024 * figure_in("/proc/self/status", used).value_or(0);
}

/// Containers and Slurm set these limits. Cached files do not count as used, since they give way.
double room_in_control_groups() {
  double room = unlimited;
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && !line.contains(":memory:")) continue;
    std::filesystem::path group = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (const std::filesystem::path& step : std::filesystem::path("." + line.substr(line.find(":/") + 1))) {
      group /= step;
      if (const std::optional limit = figure_in(group / (unified ? "memory.max" : "memory.limit_in_bytes")))
        room = std::min(room, *limit - figure_in(group / "memory.stat", unified ? "anon" : "total_rss").value_or(0));
    }
  }
  return room;
}

}  // namespace

std::size_t free_main_memory() {
  constexpr double reserve = 1e8;  // for the stacks of threads, and for libraries
  const double room =
      std::min({1024 * figure_in("/proc/meminfo", "MemAvailable:").value_or(0), room_in_control_groups(),
                room_under_limit(RLIMIT_AS, "VmSize:"), room_under_limit(RLIMIT_DATA, "VmData:")});
  return static_cast<std::size_t>(std::max(room - reserve, 0.0));
}

void require_room(double bytes, std::size_t available, std::string_view what, std::string_view kind) {
  if (bytes <= static_cast<double>(available)) return;
  throw InputError(fmt::format("{} needs {} of {} memory, but {} is free", what,
                               format_bytes(static_cast<std::size_t>(std::fmin(bytes, 1e19))), kind,
                               format_bytes(available)));
}

void require_main_memory(double bytes, std::string_view what) {
  if (!(bytes < 5e7)) require_room(bytes, free_main_memory(), what, "main");
}

std::string message_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "the computer ran out of memory" : error.what();
}

}  // namespace fieldscope
