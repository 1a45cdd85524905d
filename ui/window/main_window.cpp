#include "ui/window/main_window.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QOpenGLWidget>
#include <QPixmapCache>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "ui/batch/batch_dialog.h"
#include "ui/batch/batch_window.h"
#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/viewport/viewport.h"
#include "ui/window/banner.h"
#include "ui/window/case_page.h"
#include "ui/window/case_tabs.h"
#include "ui/window/diagnostics.h"
#include "ui/window/graphics.h"
#include "ui/window/manual.h"
#include "ui/window/recent_files.h"
#include "ui/window/start_page.h"

namespace fieldscope::ui {
namespace {

constexpr int messageTime = 6000;  // ms
constexpr auto geometryKey = "layout/window";

std::vector<std::filesystem::path> droppedFiles(const QDropEvent& event) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) files.push_back(toPath(url.toLocalFile()));
  }
  return files;
}

std::filesystem::path lastFolder() { return toPath(recentFiles().value(0)).parent_path(); }

void addThemeMenu(QToolBar& bar) {
  QMenu* menu = addMenuButton(bar, {"theme", "Theme", "Light or dark colours"})->menu();
  auto* group = new QActionGroup(menu);
  const auto offer = [&](Theme theme, const QString& name) {
    QAction* action = group->addAction(menu->addAction(name, menu, [theme] { chooseTheme(theme); }));
    action->setCheckable(true);
    action->setChecked(theme == chosenTheme());
  };
  offer(Theme::system, "As the system");
  offer(Theme::light, "Light");
  offer(Theme::dark, "Dark");
}

}  // namespace

MainWindow::MainWindow(std::string device)
    : device_(std::move(device)),
      tabs_(new CaseTabs),
      pages_(new QStackedWidget),
      banner_(new Banner),
      transfer_(plainLabel({}, "muted")),
      cpuOnly_(new QToolButton) {
  setCentralWidget(new QWidget);
  QBoxLayout* layout = column(centralWidget(), 0, 0);
  layout->addWidget(tabs_);
  layout->addWidget(banner_);
  layout->addWidget(pages_, 1);
  if (graphics().problem.isEmpty()) {
    pages_->addWidget(makeStartPage());
    // Qt closes and reopens a window that gets its first OpenGL widget after it was shown.
    (new QOpenGLWidget(this))->hide();
  } else {
    pages_->addWidget(diagnosticsPanel());
  }

  addCommands();
  fillStatusBar();
  connect(tabs_, &CaseTabs::currentChanged, this, &MainWindow::showCurrent);
  connect(tabs_, &CaseTabs::closeRequested, this, [this](CasePage* closing) { closeCase(closing); });
  connect(this, &MainWindow::failed, this, [this](const Failure& failure) { banner_->report(failure.message); });
  setAcceptDrops(true);
  resize(QSize(1280, 830).boundedTo(screen()->availableSize() - QSize(0, 40)));
  restoreGeometry(QSettings().value(geometryKey).toByteArray());
  showCurrent();
}

// The pages' last signals would reach members that are gone.
MainWindow::~MainWindow() {
  tabs_->disconnect(this);
  for (CasePage* each : std::vector(tabs_->pages())) {
    tabs_->remove(each);
    delete each;
  }
}

CasePage* MainWindow::page() const { return tabs_->current(); }

QWidget* MainWindow::makeStartPage() {
  auto* start = new StartPage;
  connect(start, &StartPage::openRequested, this, &MainWindow::chooseAndOpen);
  connect(start, &StartPage::openFolderRequested, this, &MainWindow::chooseAndOpenFolder);
  connect(start, &StartPage::recentChosen, this, [this](const QString& path) { open(toPath(path)); });
  connect(start, &StartPage::recoveryChosen, this,
          [this](const UnsavedCase& unsaved) { load("the unsaved case", std::bind_front(openUnsaved, unsaved)); });
  connect(start, &StartPage::exampleChosen, this,
          [this](const std::string& name) { load("the example", std::bind_front(openExample, name), true); });
  connect(start, &StartPage::newCaseChosen, this, [this](const SolverType* solver) {
    load("a new case", [solver](Device device) { return openNewCase(*solver, device); });
  });
  return start;
}

void MainWindow::addCommands() {
  QToolBar& tools = tabs_->tools();
  addThemeMenu(tools);
  addCommand(&tools, {"manual", "Manual", "Read about this solver and the window", {"F1"}}, [this] { showManual(); });
  addCommand(&tools, {"info", "Diagnostics", "The version, the graphics driver and the devices"}, [this] {
    showDiagnostics(this);
  })->setPriority(QAction::LowPriority);
  addAction("Open", QKeySequence("Ctrl+O"), this, &MainWindow::chooseAndOpen);
  addAction("Open folder", QKeySequence("Ctrl+Shift+O"), this, &MainWindow::chooseAndOpenFolder);
  addAction("Full screen", QKeySequence("F11"), this, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  addAction("Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::fillStatusBar() {
  transfer_->setObjectName("transfer");
  cpuOnly_->setObjectName("CPU only");
  connect(cpuOnly_, &QToolButton::clicked, this, [this] { showDiagnostics(this); });
  statusBar()->addPermanentWidget(cpuOnly_);
  statusBar()->addPermanentWidget(transfer_);
  statusBar()->setSizeGripEnabled(false);
  const auto explain = [this](const QString& reason) {
    whyNoCuda_ = reason;
    showStatus();
  };
  inBackground(
      this, [] { return toQt(why_no_cuda()); }, explain,
      [explain](const Failure& failure) { explain(failure.message); });
}

void MainWindow::chooseAndOpen() {
  chooseFiles(this, "Open a case or data files", lastFolder(), openableExtensions(), HowMany::several,
              std::bind_front(&MainWindow::openAll, this));
}

void MainWindow::chooseAndOpenFolder() {
  chooseFolder(this, "Open a result or a folder of data", lastFolder(), std::bind_front(&MainWindow::open, this));
}

void MainWindow::open(const std::filesystem::path& path) {
  if (const std::optional batch = batchAt(path)) {
    openBatch(*batch, false);
  } else {
    load(toQt(path.filename()), std::bind_front(openPath, path));
  }
}

void MainWindow::openBatch(const std::filesystem::path& folder, bool run) {
  const auto show = [this, run](const std::shared_ptr<const Batch>& batch) {
    const std::vector open = batchWindows();
    const auto same = std::ranges::find(open, batch->folder(), &BatchWindow::folder);
    BatchWindow* shown = same != open.end() ? *same : new BatchWindow(this, batch);
    connect(shown, &BatchWindow::resultChosen, this, &MainWindow::bringUp, Qt::UniqueConnection);
    shown->show();
    shown->activateWindow();
    if (addsToRecent_) addRecentFile(batch->folder());
    if (run) shown->start();
  };
  inBackground(
      this, [folder] { return std::make_shared<const Batch>(folder); }, show,
      [this](const Failure& failure) { emit failed(failure); });
}

void MainWindow::bringUp(const std::filesystem::path& path) {
  open(path);
  raise();
  activateWindow();
}

std::vector<BatchWindow*> MainWindow::batchWindows() const {
  QList<BatchWindow*> all = findChildren<BatchWindow*>(Qt::FindDirectChildrenOnly);
  all.removeIf([](const BatchWindow* each) { return each->isHidden(); });  // closed, and about to be deleted
  return {all.begin(), all.end()};
}

void MainWindow::openAll(const std::vector<std::filesystem::path>& paths) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& path : paths) isCaseOrResult(path) ? open(path) : files.push_back(path);
  if (files.size() == 1) {
    open(files.front());
  } else if (!files.empty()) {
    load(QString("%1 files").arg(files.size()), std::bind_front(openDataFiles, files));
  }
}

void MainWindow::load(const QString& name, const std::function<Opened(Device)>& read, bool run) {
  const auto finish = [this] {
    unsetCursor();
    statusBar()->clearMessage();
  };
  banner_->hide();
  statusBar()->showMessage("Opening " + name + "…");
  setCursor(Qt::BusyCursor);
  inBackground(
      this,
      [read, device = device_, problem = graphics().problem] {
        if (!problem.isEmpty()) throw RunError(problem.toStdString());
        return read(select_device(device));
      },
      [this, finish, run](const Opened& result) {
        finish();
        const CasePage* same = pageOf(result);
        same ? tabs_->setCurrent(same) : addCase(result);
        if (addsToRecent_ && !result.origin.empty()) addRecentFile(result.origin);
        emit caseOpened();
        if (run) page()->session().start();
      },
      [this, finish](const Failure& failure) {
        finish();
        emit failed(failure);
      });
}

CasePage* MainWindow::pageOf(const Opened& opened) const {
  const auto found = std::ranges::find_if(tabs_->pages(), [&](CasePage* each) {
    const Document& document = each->session().document();
    std::error_code missing;
    return document.hasFile() && equivalent(document.content().file(), opened.content.file(), missing);
  });
  return opened.hasFile && opened.autosave.empty() && found != tabs_->pages().end() ? *found : nullptr;
}

void MainWindow::addCase(const Opened& opened) {
  auto* added = new CasePage(opened);
  pages_->addWidget(added);
  tabs_->add(added);
  added->viewport().setFocus();
  if (opened.autosave.empty() && tabs_->pages().size() == 1 && !unsavedCases().empty())
    statusBar()->showMessage("Changes that were never saved can be recovered under Home.", messageTime);

  Session& session = added->session();
  connect(added, &CasePage::openRequested, this, &MainWindow::chooseAndOpen);
  connect(added, &CasePage::batchRequested, this, [this, &session] {
    auto* dialog = new BatchDialog(this, session.document().content());
    connect(dialog, &BatchDialog::created, this, [this](const std::filesystem::path& made) { openBatch(made, true); });
    dialog->open();
  });
  connect(added, &CasePage::failed, this, [this, added](const Failure& failure) {
    emit failed(added == page() ? failure : Failure{added->title() + ": " + failure.message, failure.badInput});
  });
  connect(added, &CasePage::announced, this,
          [this](const QString& text) { statusBar()->showMessage(text, messageTime); });
  connect(&added->viewport(), &Viewport::pictureChanged, this, &MainWindow::showStatus);
  connect(&session, &Session::runStarted, banner_, &QWidget::hide);
  connect(&session, &Session::stateChanged, this, [this, added] {
    if (added != page()) return;
    device_ = added->session().device().id();
    showTitle();
  });
  connect(&session.document(), &Document::edited, banner_, &QWidget::hide);
  connect(&session.document(), &Document::saved, this, [this, &session] {
    addRecentFile(session.document().content().file());
    statusBar()->showMessage("Saved " + toQt(session.document().content().file()), messageTime);
  });
}

void MainWindow::closeCase(CasePage* closing, const Continuation& then) {
  if (closing->session().running() || closing->session().document().modified()) tabs_->setCurrent(closing);
  closing->confirmLeaving([this, closing, then] {
    closing->abandon();
    tabs_->remove(closing);
    pages_->removeWidget(closing);
    closing->deleteLater();  // one of its own dialogs may have led here
    QPixmapCache::clear();   // of its icons and arrows
    banner_->hide();
    showCurrent();
    if (then) then();
  });
}

void MainWindow::showManual() {
  if (!manual_) manual_ = new Manual(this);
  manual_->showPage(page() ? toQt(page()->session().document().content().schema().solver) : "window");
}

void MainWindow::showCurrent() {
  pages_->setCurrentWidget(page() ? page() : pages_->widget(0));
  showTitle();
  showStatus();
}

void MainWindow::showTitle() {
  QStringList parts;
  if (page()) parts = {page()->title(), toQt(page()->session().document().content().file().filename())};
  parts.removeDuplicates();
  setWindowTitle(page() ? parts.join(" – ") + "[*] – Fieldscope" : "Fieldscope[*]");
  setWindowModified(page() && page()->session().document().modified());
}

void MainWindow::showStatus() {
  const bool interop = page() && page()->viewport().picture().transfer == Transfer::interop;
  showText(transfer_, !page() ? "" : QString("Display: ") + (interop ? "CUDA–OpenGL interop" : "host copy"));
  cpuOnly_->setText(page() ? "CPU only" : "CPU only: " + whyNoCuda_);  // beside a case, readings need the room
  cpuOnly_->setToolTip(plainTip("CUDA cannot be used: " + whyNoCuda_));
  cpuOnly_->setVisible(!whyNoCuda_.isEmpty());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  QSettings().setValue(geometryKey, saveGeometry());
  const std::vector batches = batchWindows();
  if (tabs_->pages().empty() && batches.empty()) return;
  event->ignore();
  const Continuation goOn = [this] { QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection); };
  batches.empty() ? closeCase(page() ? page() : tabs_->pages().back(), goOn) : batches.front()->closeAnd(goOn);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedFiles(*event).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) { openAll(droppedFiles(*event)); }

}  // namespace fieldscope::ui
