// Gives all large containers of the program huge pages. In small ones, filling a new array takes longer than writing it
// to a disk.

#include <cstdlib>
#include <new>

#include "engine/base/host_array.h"

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void* operator new(std::size_t bytes) {
  void* const memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  fieldscope::prefer_huge_pages(memory, bytes);
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

#endif
