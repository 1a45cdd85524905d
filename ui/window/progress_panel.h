#pragma once

#include <QWidget>

class QFormLayout;
class QLabel;
class QProgressBar;

namespace fieldscope {
struct RunStatus;
}

namespace fieldscope::ui {

class Session;

/// Says how a session's run is going, or before a run whether the case is ready.
class ProgressPanel : public QWidget {
 public:
  explicit ProgressPanel(Session& session);

  void refresh();
  /// What the preview has read and assumed. It can be long, so the owner places it.
  QWidget* notes() const;

 private:
  enum Fact { position, rate, elapsed, timeLeft, memory };

  void showRun(const RunStatus& status);
  void showSetUp();
  void showFact(Fact fact, const std::string& text);

  Session& session_;
  QLabel* stage_;
  QProgressBar* bar_;
  QFormLayout* facts_;
  QLabel* notes_;
};

}  // namespace fieldscope::ui
