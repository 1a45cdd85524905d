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

/// The folder in which each Gmsh of the meshing in hand has its own. Empty if none is running.
inline std::filesystem::path folder_of_meshing() {
  for (std::error_code ended; const std::string& child : children_of()) {
    const std::filesystem::path folder = std::filesystem::read_symlink("/proc/" + child + "/cwd", ended);
    if (exists(folder / "region.geo")) return folder.parent_path();
  }
  return {};
}

}  // namespace fieldscope::test
