#include "ui/window/run_controls.h"

#include <QComboBox>
#include <QToolBar>

#include "ui/common/widgets.h"
#include "ui/window/device_box.h"
#include "ui/window/session.h"

namespace fieldscope::ui {

void addRunControls(QToolBar& bar, Session& session) {
  QAction* run = addCommand(&bar, {"run", "Run", "Run from the beginning, into a new result folder", {"Ctrl+R"}},
                            [&session] { session.start(); });
  QAction* pause = addCommand(&bar, {"pause", "Pause", "Hold the run", {"Ctrl+P"}}, [&session] { session.pause(); });
  QAction* resume = addCommand(&bar, {"resume", "Resume", "Go on from where the run was paused or stopped", {"Ctrl+P"}},
                               [&session] { session.resume(); });
  QAction* stop = addCommand(&bar, {"stop", "Stop", "End the run, and keep its results and a checkpoint", {"Ctrl+."}},
                             [&session] { session.stop(); });
  run->setIcon(iconNamed("run", QPalette::HighlightedText));
  setRole(bar.widgetForAction(run), "primary");
  for (QAction* action : {pause, resume}) setRole(bar.widgetForAction(action), "alternate");
  for (QAction* action : {run, pause, resume, stop}) action->setPriority(QAction::HighPriority);
  bar.addWidget(deviceBox(session));

  const auto refresh = [=, &session] {
    const bool canResume = session.paused() || session.resumable();
    run->setEnabled(!session.running());
    pause->setVisible(!canResume);
    pause->setEnabled(session.running());
    resume->setVisible(canResume);
    stop->setEnabled(session.running() || !session.preview().stage().empty());
  };
  QObject::connect(&session, &Session::stateChanged, &bar, refresh);
  refresh();
}

}  // namespace fieldscope::ui
