#include "engine/base/input_trail.h"

#include <utility>

namespace fieldscope {
namespace {

thread_local InputTrail* trail_of_thread = nullptr;

}  // namespace

InputTrail::Scope::Scope(InputTrail* trail) : outer_(std::exchange(trail_of_thread, trail)) {}
InputTrail::Scope::~Scope() { trail_of_thread = outer_; }

InputTrail* InputTrail::current() { return trail_of_thread; }

void InputTrail::note(const std::filesystem::path& file) {
  if (trail_of_thread == nullptr) return;
  const std::scoped_lock lock(trail_of_thread->mutex_);
  trail_of_thread->files_.insert(file);
}

}  // namespace fieldscope
