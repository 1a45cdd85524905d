#include "engine/hydro/meshing/side_by_side.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

#include "engine/base/parallel.h"

namespace fieldscope::hydro::meshing {

void run_side_by_side(std::size_t count, const std::function<void(std::size_t, const StopCheck&)>& task,
                      const std::function<void()>& while_waiting) {
  struct Stopped {};
  std::atomic<bool> stopping = false;
  std::atomic<std::size_t> next = 0;
  const StopCheck check = [&] {
    if (stopping) throw Stopped{};
  };
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count && !stopping; index = next++) task(index, check);
    } catch (...) {
      if (!stopping.exchange(true)) throw;  // only the first failure is news
    }
  };
  std::vector<std::future<void>> workers;  // each waits for its thread when it is destroyed
  try {
    while (workers.size() < std::min<std::size_t>(count, cpu_threads()))
      workers.push_back(std::async(std::launch::async, work));
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) while_waiting();
      worker.get();
    }
  } catch (...) {
    stopping = true;
    throw;
  }
}

}  // namespace fieldscope::hydro::meshing
