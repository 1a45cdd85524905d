#include "ui/window/launch.h"

#include <QGuiApplication>
#include <QTimer>
#include <iostream>

#include "engine/base/interrupts.h"
#include "ui/common/strings.h"
#include "ui/export/figure.h"
#include "ui/viewport/viewport.h"
#include "ui/window/case_page.h"
#include "ui/window/main_window.h"

namespace fieldscope::ui {
namespace {

void finish(ExitCode code) { QCoreApplication::exit(static_cast<int>(code)); }

void exitWith(const Failure& failure) {
  std::cerr << "fieldscope: " << failure.message.toStdString() << '\n';
  finish(failure.badInput ? ExitCode::bad_input : ExitCode::failed);
}

/// Saves the figure and exits if the page has come to rest. Returns whether there is no more to wait for.
bool finishFigure(CasePage& page, const std::filesystem::path& file) {
  Session& session = page.session();
  if (session.running() || (session.showsPreview() && session.preview().pending())) return false;
  if (const auto& status = session.status(); status && status->state == RunState::stopped) {
    finish(ExitCode::interrupted);
  } else if (!session.source() || (session.showsPreview() && !session.preview().preview().problems.empty())) {
    QStringList problems;
    for (const Problem& problem : session.preview().preview().problems) {
      problems.append(toQt(session.document().content().explain(problem)));
    }
    exitWith({problems.join('\n'), true});
  } else if (page.viewport().upToDate()) {
    exportFigure(page.viewport(), file, [] { finish(ExitCode::done); }, exitWith);
  } else {
    return false;
  }
  return true;
}

}  // namespace

ExitCode launch(const LaunchOptions& options) {
  if (const auto folder = options.figure.parent_path(); !folder.empty() && !std::filesystem::is_directory(folder)) {
    std::cerr << "fieldscope: there is no folder " << folder << " for the figure\n";
    return ExitCode::bad_input;
  }
  MainWindow window(options.device);
  bool figureDue = !options.figure.empty();
  if (figureDue) {
    QGuiApplication::setQuitOnLastWindowClosed(false);
    QObject::connect(&window, &MainWindow::failed, exitWith);
  }
  if (options.run) {
    const auto start = [&window] { window.page()->session().start(); };
    QObject::connect(&window, &MainWindow::caseOpened, &window, start, Qt::SingleShotConnection);
  }

  catch_interrupts();
  QTimer watch;
  watch.callOnTimeout([&] {
    if (interrupted() || (figureDue && !window.isVisible())) {
      finish(ExitCode::interrupted);
    } else if (figureDue && window.page()) {
      figureDue = !finishFigure(*window.page(), options.figure);
    }
  });
  watch.start(100);

  window.show();
  if (!options.path.empty()) window.open(options.path);
  return static_cast<ExitCode>(QCoreApplication::exec());
}

}  // namespace fieldscope::ui
