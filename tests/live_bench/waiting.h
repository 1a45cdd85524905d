#pragma once

#include <QEventLoop>
#include <QTimer>
#include <algorithm>
#include <functional>
#include <iostream>

#include "engine/base/stopwatch.h"
#include "ui/window/main_window.h"

namespace fieldscope {

/// Turns the event loop until `done`, and returns the longest time in s for which it did not turn.
inline double wait_until(const std::function<bool()>& done) {
  QEventLoop loop;
  QTimer beat;
  Stopwatch since_beat;
  double longest = 0;
  beat.setTimerType(Qt::PreciseTimer);
  beat.callOnTimeout([&] {
    longest = std::max(longest, since_beat.seconds());
    since_beat.restart();
    if (done()) loop.quit();
  });
  beat.start(4);
  loop.exec();
  return longest;
}

inline void exit_on_failure(ui::MainWindow& window) {
  QObject::connect(&window, &ui::MainWindow::failed, [](const ui::Failure& failure) {
    std::cerr << failure.message.toStdString() << '\n';
    std::_Exit(1);
  });
}

}  // namespace fieldscope
