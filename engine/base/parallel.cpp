#include "engine/base/parallel.h"

#include <algorithm>
#include <cstdlib>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>

#include "engine/base/input_trail.h"
#include "engine/base/text.h"

namespace fieldscope {

int cpu_threads() {
  static const int threads = [] {
    const char* requested = std::getenv("OMP_NUM_THREADS");  // what batch systems set
    const double cores = tbb::info::default_concurrency();
    return static_cast<int>(
        std::clamp(parse_number(requested == nullptr ? "" : requested).value_or(cores), 1.0, cores));
  }();
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return threads;
}

std::shared_ptr<void> limit_cores(int cores) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, cores);
}

bool has_wide_vectors() {
  static const bool has = __builtin_cpu_supports("x86-64-v4") && std::getenv("FIELDSCOPE_AVX2_ONLY") == nullptr;
  return has;
}

void parallel_ranges(std::int64_t count, std::int64_t grain,
                     const std::function<void(std::int64_t, std::int64_t)>& work) {
  if (count <= grain || cpu_threads() == 1) {
    work(0, count);
    return;
  }
  tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, count, grain),
                    [&, trail = InputTrail::current()](const auto& range) {
                      const InputTrail::Scope scope(trail);
                      work(range.begin(), range.end());
                    });
}

}  // namespace fieldscope
