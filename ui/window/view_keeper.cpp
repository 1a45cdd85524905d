#include "ui/window/view_keeper.h"

#include <QCoreApplication>

#include "engine/base/errors.h"
#include "engine/io/files.h"
#include "ui/common/strings.h"
#include "ui/export/file_writer.h"
#include "ui/export/view_file.h"
#include "ui/window/session.h"

namespace fieldscope::ui {
namespace {

constexpr std::size_t largestFile = 1 << 20;

// The user has not asked for this write, and may be looking at a folder that is not theirs.
void ignore(const Failure& /*failure*/) {}

}  // namespace

ViewKeeper::ViewKeeper(Session& session, View& view, QObject* parent)
    : QObject(parent), session_(session), view_(view), file_(viewFileOf(session.document().content().file())) {
  restore();
  current_ = kept_ = writeView(view_.state());
  due_.setSingleShot(true);
  due_.setInterval(1000);
  due_.callOnTimeout(this, [this] { write(ignore); });
  connect(&view_, &View::sceneChanged, this, [this] {
    if (current_ == kept_) kept_ = writeView(view_.state());  // the camera has moved, but not by the user
  });
  connect(&view_, &View::changed, this, &ViewKeeper::follow);
  connect(&session_, &Session::runStarted, this, &ViewKeeper::follow);
  connect(&session_.document(), &Document::saved, this, [this] {
    follow();
    if (file_ != unreadable_) write([this](const Failure& failure) { emit failed(failure); });
  });
}

ViewKeeper::~ViewKeeper() {
  if (due_.isActive()) write(ignore);
}

void ViewKeeper::restore() {
  std::error_code ignored;
  if (!exists(file_, ignored)) return;
  try {
    ViewState state = readView(QByteArray::fromStdString(read_text(file_, largestFile)));
    state.camera.setScreenSize(view_.camera().screenSize());
    view_.restore(std::move(state));
  } catch (const InputError& error) {
    unreadable_ = file_;
    QTimer::singleShot(0, this,
                       [this, failure = Failure{toQt(file_) + ": " + error.what(), true}] { emit failed(failure); });
  }
}

void ViewKeeper::follow() {
  file_ = viewFileOf(session_.document().content().file());
  current_ = writeView(view_.state());
  const bool hasPlace = session_.document().hasFile() || !session_.resultFolder().empty();
  current_ != kept_ && hasPlace && file_ != unreadable_ ? due_.start() : due_.stop();
}

void ViewKeeper::write(const FailureHandler& onFailure) {
  due_.stop();
  kept_ = current_;
  writeInBackground(this, textWriter(current_.toStdString()), file_, [] {}, onFailure, Lane::prompt);
}

}  // namespace fieldscope::ui
