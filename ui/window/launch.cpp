#include "ui/window/launch.h"

#include <QGuiApplication>
#include <QTimer>
#include <algorithm>
#include <iostream>

#include "engine/base/errors.h"
#include "engine/base/interrupts.h"
#include "engine/base/text.h"
#include "engine/io/video.h"
#include "ui/common/strings.h"
#include "ui/export/figure_renderer.h"
#include "ui/export/shown_dataset.h"
#include "ui/export/video.h"
#include "ui/viewport/viewport.h"
#include "ui/window/case_page.h"
#include "ui/window/main_window.h"
#include "ui/window/output_tabs.h"

namespace fieldscope::ui {
namespace {

void finish(ExitCode code) { QCoreApplication::exit(static_cast<int>(code)); }

void exitWith(const Failure& failure) {
  std::cerr << "fieldscope: " << failure.message.toStdString() << '\n';
  finish(failure.badInput ? ExitCode::bad_input : ExitCode::failed);
}

bool wantsTable(const LaunchOptions& options) {
  return !options.plot.empty() && lower_case(options.figure.extension().string()) == ".csv";
}

bool wantsVideo(const LaunchOptions& options) {
  const std::string extension = lower_case(options.figure.extension().string());
  return options.plot.empty() && !extension.empty() && std::ranges::contains(videoExtensions(), extension.substr(1));
}

void succeed() { finish(ExitCode::done); }

void exportView(CasePage& page, const LaunchOptions& options) {
  const auto inBackground = [&](const std::function<void()>& write) {
    startJob(
        &page,
        [write]() -> Continuation {
          write();
          return succeed;
        },
        exitWith);
  };
  if (options.dataset) {
    const ShownDataset dataset = datasetOf(page.viewport());
    dataset.write ? inBackground(std::bind_front(dataset.write, options.figure))
                  : exitWith({"the view shows no values", true});
  } else if (wantsVideo(options)) {
    inBackground(std::bind_front(videoOf(page.viewport(), page.session().resultFolder()), options.figure,
                                 options.figureOptions, [](double /*done*/) {
                                   if (interrupted()) throw RunError("interrupted");
                                 }));
  } else {
    exportFigure(&page, figureOf(page.viewport()), options.figureOptions, options.figure, succeed, exitWith);
  }
}

/// Returns whether there is no more to wait for.
bool exportPlot(CasePage& page, const LaunchOptions& options) {
  const auto charts = page.findChild<OutputTabs*>()->charts();
  const auto found = charts.find(toQt(options.plot));
  if (found != charts.end() && found->second->isBusy()) return false;
  if (found == charts.end() || found->second->isEmpty()) {
    QStringList titles;
    for (const auto& [title, chart] : charts) {
      if (!chart->isEmpty()) titles << title;
    }
    exitWith({"there is no plot '" + toQt(options.plot) +
                  "' with values. There are: " + (titles.empty() ? "none" : titles.join(", ")),
              true});
  } else if (wantsTable(options)) {
    exportText(&page, found->second->csv(), options.figure, succeed, exitWith);
  } else {
    exportFigure(&page, found->second->figure(), options.figureOptions, options.figure, succeed, exitWith);
  }
  return true;
}

/// Throws an InputError for a figure that could not be saved at the end.
void checkRequest(const LaunchOptions& options) {
  if (const auto folder = options.figure.parent_path(); !folder.empty() && !std::filesystem::is_directory(folder))
    throw InputError("there is no folder " + folder.string() + " for the figure");
  if (options.figure.empty() || wantsTable(options) || options.dataset) return;
  if (wantsVideo(options)) const VideoWriter trial(options.figure);
  checkFigure(wantsVideo(options) ? "frame.png" : options.figure, options.figureOptions);
}

/// Saves the figure and exits if the page has come to rest. Returns whether there is no more to wait for.
bool finishFigure(CasePage& page, const LaunchOptions& options) {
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
    if (!options.plot.empty()) return exportPlot(page, options);
    exportView(page, options);
  } else {
    return false;
  }
  return true;
}

}  // namespace

ExitCode launch(const LaunchOptions& options) {
  try {
    checkRequest(options);
  } catch (const InputError& error) {
    std::cerr << "fieldscope: " << error.what() << '\n';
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
      figureDue = !finishFigure(*window.page(), options);
    }
  });
  watch.start(100);

  window.show();
  if (!options.path.empty()) window.open(options.path);
  return static_cast<ExitCode>(QCoreApplication::exec());
}

}  // namespace fieldscope::ui
