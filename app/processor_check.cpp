#include <cstdlib>

#include <unistd.h>

namespace {

/// Nothing is initialised yet, so it makes system calls only.
[[gnu::target("arch=x86-64")]] void require_avx2() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v3")) return;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a class's members would be compiled for AVX2
  static constexpr char refusal[] =
      "Fieldscope needs a processor with AVX2 and FMA (x86-64-v3), which this one lacks. "
      "In a virtual machine, pass the host's processor through.\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, refusal, sizeof refusal - 1);
  _exit(EXIT_FAILURE);
}

// The loader calls this before the initialisers of any shared library. Even those of other projects may run AVX2
// code, as they bind to this program's copies of templates.
[[gnu::used, gnu::section(".preinit_array")]] constexpr void (*before_all_else)() = require_avx2;

}  // namespace
