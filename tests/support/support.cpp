#include "tests/support/support.h"

#include <QProcess>
#include <iostream>
#include <map>

namespace fieldscope::test {
namespace {

constexpr int skip_code = 77;

struct Registry {
  std::map<std::string, std::function<std::unique_ptr<QObject>()>> suites;
  bool skipped = false;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

bool cuda_requested() { return qEnvironmentVariable("FIELDSCOPE_TEST_DEVICE") == "cuda"; }

}  // namespace

int run_suites(int argc, char** argv) {
  if (cuda_requested() && !why_no_cuda().empty()) {
    std::cout << "Skipped: " << why_no_cuda() << '\n';
    return skip_code;
  }
  const auto& suites = registry().suites;
  if (argc > 1 && !suites.contains(argv[1])) {
    std::cerr << "there is no suite " << argv[1] << '\n';
    return 1;
  }
  if (argc < 2) {
    // Each in a process of its own: after one suite is skipped, QtTest would skip the others too.
    int failures = 0;
    for (const auto& [name, create] : suites) {
      const int code = QProcess::execute(QCoreApplication::applicationFilePath(), {name.c_str()});
      failures += code != 0 && code != skip_code;
    }
    return failures == 0 ? 0 : 1;
  }
  if (QTest::qExec(suites.at(argv[1])().get(), argc - 1, argv + 1) != 0) return 1;
  return registry().skipped ? skip_code : 0;
}

Device test_device() { return cuda_requested() ? select_device("cuda") : Device::cpu(); }

std::filesystem::path source_folder() { return SOURCE_FOLDER; }

std::filesystem::path shared_data(const std::filesystem::path& path) {
  return source_folder().parent_path() / "shared" / "data" / path;
}

bool add_suite(const char* file, std::function<std::unique_ptr<QObject>()> create) {
  return registry().suites.emplace(std::filesystem::path(file).stem(), std::move(create)).second;
}

void mark_skipped() { registry().skipped = true; }

}  // namespace fieldscope::test
