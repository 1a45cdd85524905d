#include "tests/live_bench/cycles.h"

#include <QAction>
#include <QWindow>
#include <array>
#include <fstream>
#include <iostream>

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include "engine/io/files.h"
#include "engine/solvers.h"
#include "tests/live_bench/waiting.h"
#include "ui/viewport/viewport.h"
#include "ui/window/case_page.h"
#include "ui/window/main_window.h"

namespace fieldscope {
namespace {

constexpr std::array examples{"hydro-dam-break", "unwrap-earthquake", "piv-vortex-ring", "plasma-two-stream",
                              "fracture-kalthoff-winkler"};

/// The 22nd field of its status is when it started, in ticks since the boot.
double process_age() {
  std::string status;
  std::getline(std::ifstream("/proc/self/stat"), status);
  const QStringList fields = QString::fromStdString(status).section(')', -1).split(' ', Qt::SkipEmptyParts);
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec) -
         fields.at(19).toDouble() / static_cast<double>(sysconf(_SC_CLK_TCK));
}

void cycle(ui::MainWindow& window, const std::filesystem::path& case_file) {
  window.open(case_file);
  wait_until([&] { return window.page() && window.page()->viewport().upToDate(); });
  ui::Session& session = window.page()->session();
  session.start();
  wait_until([&] { return !session.running() || session.status()->progress.fraction > 0.2; });
  session.stop();
  wait_until([&] { return !session.running() && window.page()->viewport().upToDate(); });
  const std::filesystem::path results = session.resultFolder();
  for (QAction* action : window.findChildren<QAction*>()) {
    if (action->shortcut() != QKeySequence("Ctrl+W")) continue;
    action->trigger();
    break;
  }
  wait_until([&] { return window.findChild<ui::CasePage*>() == nullptr; });
  ui::finishBackgroundWork();
  std::filesystem::remove_all(results);
}

}  // namespace

Endurance measure_cycles(const std::string& device_request, int cycles) {
  ui::MainWindow window(device_request);
  exit_on_failure(window);
  window.show();
  wait_until([&] { return window.windowHandle()->isExposed(); });
  const double start = process_age();

  const Device device = select_device(device_request);
  const ScratchFolder scratch;
  for (const char* name : examples) create_example(name, scratch / name);
  const auto after_round = [&] {
    for (const char* name : examples) cycle(window, scratch / name / "case.toml");
    const struct mallinfo2 heap = mallinfo2();
    const Point used{static_cast<double>(heap.uordblks + heap.hblkhd),
                     device.is_cuda() ? static_cast<double>(device.total_memory() - device.free_memory()) : 0};
    std::cerr << fmt::format("in use: {:.2f} MB of the heap, {:.1f} MB of the device\n", used.x / 1e6, used.y / 1e6);
    return used;
  };
  const Point first = after_round();
  Point last = first;
  int done = 0;
  for (; done < cycles; done += examples.size()) last = after_round();
  return {start, (last.x - first.x) / done, (last.y - first.y) / done};
}

}  // namespace fieldscope
