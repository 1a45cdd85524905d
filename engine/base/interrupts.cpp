#include "engine/base/interrupts.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace fieldscope {
namespace {

std::atomic<bool> caught = false;

void note(int signal) {
  caught = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note);
}

bool interrupted() { return caught; }

}  // namespace fieldscope
