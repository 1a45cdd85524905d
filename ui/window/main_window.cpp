#include "ui/window/main_window.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMimeData>
#include <QOpenGLWidget>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <utility>

#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/viewport/viewport.h"
#include "ui/window/banner.h"
#include "ui/window/case_page.h"
#include "ui/window/recent_files.h"
#include "ui/window/start_page.h"

namespace fieldscope::ui {
namespace {

constexpr int messageTime = 6000;  // ms

std::vector<std::filesystem::path> droppedFiles(const QDropEvent& event) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) files.push_back(toPath(url.toLocalFile()));
  }
  return files;
}

QString titleOf(const Case& content) {
  const Value& title = content.values()["title"];
  const QString file = toQt(content.file().filename());
  return title.is_text() ? toQt(title.text()) + " – " + file : file;
}

std::filesystem::path lastFolder() { return toPath(recentFiles().value(0)).parent_path(); }

}  // namespace

MainWindow::MainWindow(std::string device)
    : device_(std::move(device)), pages_(new QStackedWidget), banner_(new Banner), transfer_(plainLabel({}, "muted")) {
  setCentralWidget(new QWidget);
  QBoxLayout* layout = column(centralWidget(), 0, 0);
  layout->addWidget(banner_);
  layout->addWidget(pages_, 1);
  pages_->addWidget(makeStartPage());
  // Qt closes and reopens a window that gets its first OpenGL widget after it was shown.
  (new QOpenGLWidget(this))->hide();

  transfer_->setObjectName("transfer");
  statusBar()->addPermanentWidget(transfer_);
  statusBar()->setSizeGripEnabled(false);
  addAction("Open", QKeySequence("Ctrl+O"), this, &MainWindow::chooseAndOpen);
  addAction("Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
  connect(this, &MainWindow::failed, this, [this](const Failure& failure) { banner_->report(failure.message); });
  setAcceptDrops(true);
  resize(QSize(1280, 800).boundedTo(screen()->availableSize() - QSize(0, 40)));
  showTitle();
}

MainWindow::~MainWindow() { delete page_; }

QWidget* MainWindow::makeStartPage() {
  auto* start = new StartPage;
  connect(start, &StartPage::openRequested, this, &MainWindow::chooseAndOpen);
  connect(start, &StartPage::openResultRequested, this,
          [this] { chooseFolder(this, "Open a result", lastFolder(), std::bind_front(&MainWindow::open, this)); });
  connect(start, &StartPage::recentChosen, this, [this](const QString& path) { open(toPath(path)); });
  connect(start, &StartPage::exampleChosen, this,
          [this](const std::string& name) { load("the example", std::bind_front(openExample, name), true); });
  connect(start, &StartPage::newCaseChosen, this, [this](const SolverType* solver) {
    load("a new case", [solver](Device device) { return openNewCase(*solver, device); });
  });
  return start;
}

void MainWindow::chooseAndOpen() {
  chooseFiles(this, "Open a case or data files", lastFolder(), openableExtensions(), HowMany::several,
              std::bind_front(&MainWindow::openAll, this));
}

void MainWindow::open(const std::filesystem::path& path) {
  leaveCase([this, path] { load(toQt(path.filename()), std::bind_front(openPath, path)); });
}

void MainWindow::openAll(const std::vector<std::filesystem::path>& paths) {
  if (paths.size() == 1) {
    open(paths.front());
  } else if (!paths.empty()) {
    leaveCase([this, paths] { load(QString("%1 files").arg(paths.size()), std::bind_front(openDataFiles, paths)); });
  }
}

void MainWindow::load(const QString& name, const std::function<Opened(Device)>& read, bool run) {
  loading_ = std::make_unique<QObject>();
  banner_->hide();
  statusBar()->showMessage("Opening " + name + "…");
  setCursor(Qt::BusyCursor);
  const auto finish = [this] {
    unsetCursor();
    statusBar()->clearMessage();
  };
  inBackground(
      loading_.get(), [read, device = device_] { return read(select_device(device)); },
      [this, finish, run](const Opened& result) {
        finish();
        showCase(result);
        if (run) page_->session().start();
      },
      [this, finish](const Failure& failure) {
        finish();
        emit failed(failure);
      });
}

void MainWindow::showCase(const Opened& opened) {
  closeCase();
  page_ = new CasePage(opened);
  pages_->setCurrentIndex(pages_->addWidget(page_));
  page_->viewport().setFocus();
  if (!opened.origin.empty()) addRecentFile(opened.origin);

  Session& session = page_->session();
  connect(page_, &CasePage::homeRequested, this, [this] { leaveCase([this] { closeCase(); }); });
  connect(page_, &CasePage::openRequested, this, &MainWindow::chooseAndOpen);
  connect(page_, &CasePage::failed, this, &MainWindow::failed);
  connect(page_, &CasePage::announced, this,
          [this](const QString& text) { statusBar()->showMessage(text, messageTime); });
  connect(&page_->viewport(), &Viewport::pictureChanged, this, &MainWindow::showTransfer);
  connect(&session, &Session::runStarted, banner_, &QWidget::hide);
  connect(&session, &Session::stateChanged, this, [this, &session] {
    device_ = session.device().id();
    showTitle();
  });
  connect(&session.document(), &Document::edited, banner_, &QWidget::hide);
  connect(&session.document(), &Document::saved, this, [this, &session] {
    addRecentFile(session.document().content().file());
    statusBar()->showMessage("Saved " + toQt(session.document().content().file()), messageTime);
  });
  showTitle();
  emit caseOpened();
}

void MainWindow::closeCase() {
  if (!page_) return;
  page_->session().stop();
  pages_->removeWidget(page_);
  std::exchange(page_, nullptr)->deleteLater();  // one of its own buttons may have led here
  banner_->hide();
  showTitle();
  showTransfer();
}

void MainWindow::leaveCase(const Continuation& then) { page_ ? page_->confirmLeaving(then) : then(); }

void MainWindow::showTitle() {
  const Document* document = page_ ? &page_->session().document() : nullptr;
  setWindowTitle(document ? titleOf(document->content()) + "[*] – Fieldscope" : "Fieldscope[*]");
  setWindowModified(document && document->modified());
}

void MainWindow::showTransfer() {
  const bool interop = page_ && page_->viewport().picture().transfer == Transfer::interop;
  showText(transfer_, !page_ ? "" : QString("Display: ") + (interop ? "CUDA–OpenGL interop" : "host copy"));
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!page_) return;
  event->ignore();
  leaveCase([this] {
    closeCase();
    QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
  });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedFiles(*event).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) { openAll(droppedFiles(*event)); }

}  // namespace fieldscope::ui
