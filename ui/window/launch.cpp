#include "ui/window/launch.h"

#include <QGuiApplication>
#include <QTimer>
#include <iostream>

#include "engine/base/errors.h"
#include "engine/base/interrupts.h"
#include "engine/case/named_files.h"
#include "ui/common/strings.h"
#include "ui/export/view_file.h"
#include "ui/viewport/viewport.h"
#include "ui/window/case_page.h"
#include "ui/window/main_window.h"

namespace fieldscope::ui {
namespace {

void finish(ExitCode code) { QCoreApplication::exit(static_cast<int>(code)); }

void tellScript(const QString& message) { std::cerr << "fieldscope: " << message.toStdString() << '\n'; }

void exitWith(const Failure& failure) {
  tellScript(failure.message);
  finish(failure.badInput ? ExitCode::bad_input : ExitCode::failed);
}

void requireSoundSetUp(Session& session) {
  const std::vector<Problem>& found = session.preview().preview().problems;
  if (session.source() && (!session.showsPreview() || found.empty())) return;
  QStringList problems;
  for (const Problem& problem : found) problems << toQt(session.document().content().explain(problem));
  throw InputError(problems.join('\n').toStdString());
}

/// Saves what is requested and exits if the page has come to rest. Returns whether there is more to wait for.
bool awaitsExport(CasePage& page, const ExportRequest& request) {
  Session& session = page.session();
  if (session.running() && session.source()->scene()) request.checkRun(page);
  if (session.running() || (session.showsPreview() && session.preview().pending())) return true;
  if (const auto& status = session.status(); status && status->state == RunState::stopped) {
    finish(ExitCode::interrupted);
    return false;
  }
  requireSoundSetUp(session);
  const FileWriter write = page.viewport().upToDate() ? request.writer(page) : nullptr;
  if (!write) return true;
  for (const QString& warning : unknownFields(page.viewport().view().state())) tellScript(warning);
  writeInBackground(&page, write, request.file, [] { finish(ExitCode::done); }, exitWith);
  return false;
}

}  // namespace

ExitCode launch(const LaunchOptions& options) {
  const ExportRequest& request = options.request;
  bool exportDue = !request.file.empty();
  const std::optional batch = options.path.empty() ? std::nullopt : batchAt(options.path);
  try {
    if (exportDue) request.check();
    if (exportDue && batch) {
      if (options.run) throw InputError("run the batch with fieldscope-cli first, and then save its figure");
      request.writer(BatchSummary(Batch(*batch)))(request.file);
      return ExitCode::done;
    }
  } catch (const InputError& error) {
    tellScript(error.what());
    return ExitCode::bad_input;
  } catch (const std::exception& error) {
    tellScript(error.what());
    return ExitCode::failed;
  }
  MainWindow window(options.device);
  if (exportDue) {
    window.keepOutOfRecent();
    QGuiApplication::setQuitOnLastWindowClosed(false);
    QObject::connect(&window, &MainWindow::failed, exitWith);
  }
  const auto attempt = [&exportDue](const Continuation& step) {
    try {
      step();
    } catch (const InputError& error) {
      exportDue = false;
      exitWith({error.what(), true});
    }
  };
  const auto begin = [&] {
    if (exportDue) require_no_input(request.file, window.page()->session().document().content());
    request.checkSavedView(*window.page());
    if (options.run && !batch) window.page()->session().start();
  };
  QObject::connect(&window, &MainWindow::caseOpened, &window, [&] { attempt(begin); }, Qt::SingleShotConnection);

  catch_interrupts();
  QTimer watch;
  watch.callOnTimeout([&] {
    if (interrupted() || (exportDue && !window.isVisible())) {
      finish(ExitCode::interrupted);
    } else if (exportDue && window.page()) {
      attempt([&] { exportDue = awaitsExport(*window.page(), request); });
    }
  });
  watch.start(100);

  window.show();
  if (batch) window.openBatch(*batch, options.run);
  if (!batch && !options.path.empty()) window.open(options.path);
  return static_cast<ExitCode>(QCoreApplication::exec());
}

}  // namespace fieldscope::ui
