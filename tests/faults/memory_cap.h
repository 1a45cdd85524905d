#pragma once

#include <QFile>
#include <QRegularExpression>

#include <sys/resource.h>

namespace fieldscope::test {

/// While it lives, this process can take only so much more memory.
class MemoryCap {
 public:
  explicit MemoryCap(double bytes) {
    getrlimit(RLIMIT_DATA, &usual_);
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly)) throw std::runtime_error("the process has no status");
    const double used =
        1024 * QRegularExpression(R"(VmData:\s*(\d+))").match(QString(status.readAll())).captured(1).toDouble();
    const rlimit capped{static_cast<rlim_t>(used + bytes), usual_.rlim_max};
    setrlimit(RLIMIT_DATA, &capped);
  }
  ~MemoryCap() { setrlimit(RLIMIT_DATA, &usual_); }
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;

 private:
  rlimit usual_{};
};

}  // namespace fieldscope::test
