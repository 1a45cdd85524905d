#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fieldscope {

/// Looks beside the engine's library, and then on PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ProgramEnd {
  bool succeeded = false;
  std::string how;     ///< "exit code 1", "signal 9"
  std::string output;  ///< standard output and error together
};

/// Runs a program without a shell. `folder` is its working directory and its home, so no user's settings reach it.
/// `while_waiting` is called many times a second. If that throws, or this process dies, the program is killed.
ProgramEnd run_program(const std::filesystem::path& program, std::vector<std::string> arguments,
                       const std::filesystem::path& folder, const std::function<void()>& while_waiting);

/// Runs one of the user's own tools, also without a shell, but with the environment and the folder of this process.
ProgramEnd run_users_program(const std::filesystem::path& program, std::vector<std::string> arguments);

}  // namespace fieldscope
