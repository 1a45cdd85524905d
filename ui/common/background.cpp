#include "ui/common/background.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>
#include <exception>

#include "engine/base/errors.h"
#include "engine/base/memory.h"

namespace fieldscope::ui {
namespace {

Continuation outcomeOf(const std::function<Continuation()>& job, const FailureHandler& failed) {
  try {
    return job();
  } catch (const std::exception& error) {
    const Failure failure{message_of(error).c_str(), dynamic_cast<const InputError*>(&error) != nullptr};
    return [failed, failure] { failed(failure); };
  }
}

QThreadPool& poolOf(Lane lane) {
  static QThreadPool* const exports = [] {
    auto* pool = new QThreadPool(QCoreApplication::instance());
    pool->setMaxThreadCount(4);  // a figure need not wait for a video
    return pool;
  }();
  return lane == Lane::exports ? *exports : *QThreadPool::globalInstance();
}

}  // namespace

void startJob(QObject* owner, std::function<Continuation()> job, FailureHandler failed, Lane lane) {
  poolOf(lane).start([alive = QPointer(owner), job = std::move(job), failed = std::move(failed)] {
    QMetaObject::invokeMethod(QCoreApplication::instance(), [alive, outcome = outcomeOf(job, failed)] {
      if (alive) outcome();
    });
  });
}

void releaseInBackground(std::shared_ptr<const void> object) {
  QThreadPool::globalInstance()->start([object = std::move(object)]() mutable { object.reset(); });
}

void finishBackgroundWork() {
  poolOf(Lane::exports).waitForDone();
  QThreadPool::globalInstance()->waitForDone();
  QCoreApplication::sendPostedEvents(QCoreApplication::instance(), QEvent::MetaCall);
  QThreadPool::globalInstance()->waitForDone();  // an undelivered result may have been the last owner of a run
}

}  // namespace fieldscope::ui
