#pragma once

#include <QObject>
#include <QString>
#include <functional>
#include <memory>
#include <utility>

namespace fieldscope::ui {

/// Why something that the user asked for did not happen.
struct Failure {
  QString message;
  bool badInput = false;
};

using Continuation = std::function<void()>;
using FailureHandler = std::function<void(const Failure&)>;

/// Exports have threads of their own, so that they hold up neither saving nor the view.
enum class Lane { prompt, exports };

/// Calls `job` on another thread. Unless `owner` is gone by then, the GUI thread then calls what the job returned, or
/// `failed` if it threw.
void startJob(QObject* owner, std::function<Continuation()> job, FailureHandler failed, Lane lane = Lane::prompt);

/// Calls `work` on another thread, and `done` with its result on the GUI thread.
template <class Work, class Done>
void inBackground(QObject* owner, const Work& work, const Done& done, FailureHandler failed) {
  const auto job = [work, done]() -> Continuation { return [done, result = work()] { done(result); }; };
  startJob(owner, job, std::move(failed));
}

/// Lets go of `object` on another thread.
void releaseInBackground(std::shared_ptr<const void> object);

/// Shares an object whose destructor may take long, so that it never runs on the thread of the last owner.
template <class T>
std::shared_ptr<T> releasedInBackground(std::shared_ptr<T> object) {
  T* const address = object.get();
  return {address, [owned = std::move(object)](T*) mutable { releaseInBackground(std::move(owned)); }};
}

/// Returns when all jobs and releases have ended, and their results have been delivered.
void finishBackgroundWork();

}  // namespace fieldscope::ui
