#include "engine/io/program.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ranges>
#include <system_error>
#include <thread>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

constexpr const char* output_name = "output.log";
constexpr int cannot_start = 127;

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

/// A child process, which does not outlive this object.
class Child {
 public:
  Child(std::vector<std::string> command, char* const* environment, const path& folder, const path& output_file) {
    const std::vector arguments = null_terminated(command);
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ < 0) throw RunError(fmt::format("cannot start {}: {}", command[0], std::generic_category().message(errno)));
    if (id_ > 0) return;

    setpgid(0, 0);  // Ctrl+C is for the parent to handle
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent || chdir(folder.c_str()) != 0) _exit(cannot_start);
    const int output = creat(output_file.c_str(), 0600);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execve(arguments[0], arguments.data(), environment);
    _exit(cannot_start);
  }

  ~Child() {
    if (ended_) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// Returns the status of `waitpid`.
  int wait(const std::function<void()>& while_waiting) {
    int status = 0;
    while (waitpid(id_, &status, WNOHANG) == 0) {
      while_waiting();
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    ended_ = true;
    return status;
  }

 private:
  pid_t id_;
  bool ended_ = false;
};

ProgramEnd end_of(int status, const path& output_file) {
  return {.succeeded = status == 0,
          .how = WIFEXITED(status) ? fmt::format("exit code {}", WEXITSTATUS(status))
                                   : fmt::format("signal {}", WTERMSIG(status)),
          .output = exists(output_file) ? read_file(output_file) : ""};
}

}  // namespace

std::optional<path> find_program(const std::string& name) {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&find_program), &library);
  const char* search = std::getenv("PATH");
  const std::string folders = path(library.dli_fname).parent_path().string() + ":" + (search == nullptr ? "" : search);
  for (const auto folder : std::views::split(folders, ':')) {
    const path candidate = path(folder.begin(), folder.end()) / name;
    if (!folder.empty() && access(candidate.c_str(), X_OK) == 0 && is_regular_file(candidate))
      return absolute(candidate);
  }
  return {};
}

ProgramEnd run_program(const path& program, std::vector<std::string> arguments, const path& folder,
                       const std::function<void()>& while_waiting) {
  arguments.insert(arguments.begin(), program);
  std::vector<std::string> settings{"HOME=" + folder.string(), "LC_ALL=C"};
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH"))
    settings.push_back(fmt::format("LD_LIBRARY_PATH={}", libraries));
  const path output = absolute(folder) / output_name;
  return end_of(Child(std::move(arguments), null_terminated(settings).data(), folder, output).wait(while_waiting),
                output);
}

ProgramEnd run_users_program(const path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  const ScratchFolder scratch;
  const path output = scratch / output_name;
  return end_of(Child(std::move(arguments), environ, ".", output).wait([] {}), output);
}

}  // namespace fieldscope
