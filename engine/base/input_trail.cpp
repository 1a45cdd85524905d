#include "engine/base/input_trail.h"

#include <ranges>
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
  trail_of_thread->states_.try_emplace(file, file);
}

void InputTrail::note_all(const InputTrail& other) {
  if (trail_of_thread == nullptr) return;
  const std::scoped_lock lock(trail_of_thread->mutex_);
  trail_of_thread->states_.insert_range(other.states_);
}

std::set<std::filesystem::path> InputTrail::files() const { return {std::from_range, states_ | std::views::keys}; }

std::set<std::filesystem::path> InputTrail::changed_files() const {
  std::set<std::filesystem::path> changed;
  for (const auto& [file, first] : states_) {
    if (const FileState now(file); now.exists() && now != first) changed.insert(file);
  }
  return changed;
}

}  // namespace fieldscope
