#include "engine/base/host_array.h"

#include <memory>

#include <sys/mman.h>

namespace fieldscope {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

void prefer_huge_pages(void* memory, std::size_t bytes) noexcept {
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr)
    madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
}

void* allocate_on_host(std::size_t bytes) {
  void* const memory = operator new(bytes, cache_line);
  prefer_huge_pages(memory, bytes);
  return memory;
}

void release_on_host(void* memory) noexcept { operator delete(memory, cache_line); }

}  // namespace fieldscope
