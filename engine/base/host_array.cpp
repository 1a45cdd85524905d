#include "engine/base/host_array.h"

#include <memory>

#include <sys/mman.h>

namespace fieldscope {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

void* allocate_on_host(std::size_t bytes) {
  void* const memory = operator new(bytes, cache_line);
  if (void* first_page = memory; std::align(huge_page, huge_page, first_page, bytes) != nullptr)
    madvise(first_page, bytes - bytes % huge_page, MADV_HUGEPAGE);
  return memory;
}

void release_on_host(void* memory) noexcept { operator delete(memory, cache_line); }

}  // namespace fieldscope
