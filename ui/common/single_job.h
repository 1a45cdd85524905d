#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "ui/common/background.h"

namespace fieldscope::ui {

/// Keeps one background job in flight at most. However often it is asked meanwhile, it catches up once afterwards.
class SingleJob {
 public:
  /// `catchUp` looks at what is wanted by then, and may `start` a job.
  explicit SingleJob(Continuation catchUp) : catchUp_(std::move(catchUp)) {}

  bool busy() const { return owner_ != nullptr; }

  /// Catches up now, or after the job in flight.
  void request() {
    behind_ = busy();
    if (!behind_) catchUp_();
  }

  /// Nothing more is heard of the job in flight.
  void abandon() {
    owner_.reset();
    behind_ = false;
  }

  /// As `inBackground`.
  template <class Work, class Done>
  void start(const Work& work, const Done& done, const FailureHandler& failed) {
    owner_ = std::make_unique<QObject>();
    inBackground(owner_.get(), work, landing<std::invoke_result_t<Work>>(done), landing<Failure>(failed));
  }

 private:
  template <class Outcome>
  std::function<void(const Outcome&)> landing(const std::function<void(const Outcome&)>& handler) {
    return [this, handler](const Outcome& outcome) {
      owner_.reset();
      handler(outcome);
      if (behind_) request();
    };
  }

  Continuation catchUp_;
  std::unique_ptr<QObject> owner_;
  bool behind_ = false;
};

}  // namespace fieldscope::ui
