#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace fieldscope {

/// What the kernel can hand out without swapping, within the limits of this process and of its control groups.
std::size_t free_main_memory();

/// Throws an InputError, which names `what` and the memory needed, unless `bytes` are `available` of this `kind`.
void require_room(double bytes, std::size_t available, std::string_view what, std::string_view kind);
/// The same for main memory. Small amounts pass without a look.
void require_main_memory(double bytes, std::string_view what);

/// `what()`, but in plain words for a lack of memory.
std::string message_of(const std::exception& error);

}  // namespace fieldscope
