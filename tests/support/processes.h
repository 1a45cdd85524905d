#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <unistd.h>

namespace fieldscope::test {

/// Zero for a process that has ended.
inline int parent_of(const std::string& process) {
  std::ifstream status("/proc/" + process + "/status");
  int parent = 0;
  for (std::string word; status >> word && word != "(zombie)";) {
    if (word == "PPid:" && status >> parent) break;
  }
  return parent;
}

inline std::vector<std::string> children_of(int process = getpid()) {
  std::vector<std::string> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    if (const std::string name = entry.path().filename(); parent_of(name) == process) children.push_back(name);
  }
  return children;
}

}  // namespace fieldscope::test
