#pragma once

#include <QApplication>

namespace fieldscope::ui {

/// Sets Qt up for Fieldscope. Its destructor waits until runs that were stopped have written their files.
class Application : public QApplication {
 public:
  Application(int& argc, char** argv);
  ~Application() override;
};

}  // namespace fieldscope::ui
