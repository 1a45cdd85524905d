#pragma once

#include <memory>

#include "tests/ui/workbench.h"

namespace fieldscope::test {

/// A suite in which each test starts with the dam break example open in a window of its own.
class ExampleSuite : public QObject {
  Q_OBJECT

 protected:
  Workbench& bench() const { return *bench_; }
  const User& user() const { return bench_->user; }

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void init() {
    bench_ = std::make_unique<Workbench>();
    bench_->openExample();
  }

  void cleanup() { bench_.reset(); }

 private:
  std::unique_ptr<Workbench> bench_;
};

}  // namespace fieldscope::test
