#pragma once

#include <QFrame>

class QLabel;

namespace fieldscope::ui {

/// Reports a failure across the top of the window, where it interrupts nothing and can be copied.
class Banner : public QFrame {
 public:
  Banner();

  void report(const QString& message);

 private:
  QLabel* message_;
};

}  // namespace fieldscope::ui
