#include "ui/window/case_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDesktopServices>
#include <QScrollArea>
#include <QSplitter>
#include <QToolBar>
#include <QUrl>

#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/export/figure.h"
#include "ui/plots/section_panel.h"
#include "ui/setup/case_form.h"
#include "ui/viewport/layer_panel.h"
#include "ui/viewport/view_bar.h"
#include "ui/viewport/viewport.h"
#include "ui/window/output_tabs.h"
#include "ui/window/progress_panel.h"
#include "ui/window/run_controls.h"

namespace fieldscope::ui {
namespace {

constexpr int progressPeriod = 800;  // ms at most; frames bring it forward

/// The pane at `growing` takes up changes of size.
QSplitter* split(Qt::Orientation orientation, const QWidgetList& panes, const QList<int>& sizes, int growing) {
  auto* splitter = new QSplitter(orientation);
  splitter->setHandleWidth(1);
  for (QWidget* pane : panes) splitter->addWidget(pane);
  splitter->setStretchFactor(growing, 1);
  splitter->setCollapsible(growing, false);
  splitter->setSizes(sizes);
  return splitter;
}

QWidget* stacked(const QWidgetList& parts) {
  auto* stack = new QWidget;
  QBoxLayout* layout = column(stack, 0, 0);
  for (QWidget* part : parts) layout->addWidget(part, part == parts.back() ? 1 : 0);
  return stack;
}

}  // namespace

CasePage::CasePage(const Opened& opened)
    : session_(opened),
      form_(new CaseForm(session_.document())),
      viewport_(new Viewport),
      progress_(new ProgressPanel(session_)),
      output_(new OutputTabs) {
  QBoxLayout* layout = column(this, 0, 0);
  layout->addWidget(makeToolBar());
  layout->addWidget(makePanes(), 1);
  connectSession();
  connectSection();
  viewport_->attach(session_.document().sketch());
  viewport_->setSource(session_.source());
  showState();
}

// The widgets refer to the session, which as a member would go before them.
CasePage::~CasePage() { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

QToolBar* CasePage::makeToolBar() {
  auto* bar = new QToolBar;
  setRole(bar, "main");
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  bar->setIconSize({18, 18});
  addCommand(bar, {"home", "Home", "Close the case", {"Ctrl+W"}}, [this] { emit homeRequested(); });
  addCommand(bar, {"open", "Open", "Open a case, a data file or a result (Ctrl+O)"}, [this] { emit openRequested(); });
  addCommand(bar, {"save", "Save", "Save the case", {"Ctrl+S"}}, [this] { save(); });
  addCommand(bar, {"save-as", "Save as", "Save the case under another name", {"Ctrl+Shift+S"}}, [this] { saveAs(); });
  addHistory(*bar);
  bar->addSeparator();
  addRunControls(*bar, session_);
  bar->addSeparator();
  export_ =
      addCommand(bar, {"image", "Export view", "Save the view as a PNG", {"Ctrl+Shift+E"}}, [this] { exportView(); });
  product_ =
      addCommand(bar, {"mesh", "Export", "Save it without a run, for other programs"}, [this] { exportProduct(); });
  product_->setVisible(false);
  results_ = addCommand(bar, {"results", "Results", "Open the result folder"},
                        [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(toQt(session_.resultFolder()))); });
  return bar;
}

void CasePage::addHistory(QToolBar& bar) {
  Document& document = session_.document();
  QAction* undo = addCommand(&bar, {"undo", "Undo", "Undo the last edit", {"Ctrl+Z"}}, [&] { document.undo(); });
  QAction* redo = addCommand(&bar, {"redo", "Redo", "Redo the edit", {"Ctrl+Shift+Z"}}, [&] { document.redo(); });
  for (QAction* action : {undo, redo}) {
    action->setPriority(QAction::LowPriority);  // shows the icon alone
    action->setEnabled(false);
  }
  connect(&document, &Document::edited, &bar, [&document, undo, redo] {
    undo->setEnabled(document.canUndo());
    redo->setEnabled(document.canRedo());
  });
}

QWidget* CasePage::makePanes() {
  auto* bar = new ViewBar(viewport_->view());
  bar->offerSections(session_.document().sketch());
  QWidget* view = stacked({bar, viewport_});
  QWidget* middle = split(Qt::Vertical, {view, output_}, {500, 205}, 0);
  QWidget* side = scrolling(stacked({progress_, new LayerPanel(*viewport_), progress_->notes(), new QWidget}));
  form_->setMinimumWidth(280);
  side->setMinimumWidth(220);
  return split(Qt::Horizontal, {form_, middle, side}, {325, 600, 255}, 1);
}

void CasePage::connectSession() {
  connect(&session_, &Session::sourceChanged, this, [this] { viewport_->setSource(session_.source()); });
  connect(&session_, &Session::stateChanged, this, &CasePage::showState);
  connect(&session_, &Session::logged, output_, &OutputTabs::log);
  connect(&session_, &Session::problemsFound, form_, &CaseForm::setDataProblems);
  connect(&session_, &Session::runStarted, form_, [this] { form_->setDataProblems({}); });
  connect(&session_, &Session::failed, this, [this](const Failure& failure) {
    if (!session_.document().problems().empty()) form_->reveal(session_.document().problems().front().key);
    emit failed(failure);
  });
  connect(viewport_, &Viewport::failed, this, &CasePage::failed);

  // Any repaint makes Qt compose the whole window again, which is slow in software. So progress rides on a frame.
  connect(&progressDue_, &QTimer::timeout, this, &CasePage::showProgress);
  connect(viewport_, &Viewport::pictureChanged, this, [this] {
    export_->setEnabled(true);
    if (progressDue_.isActive() && progressDue_.remainingTime() < progressPeriod - 250) showProgress();
  });
}

void CasePage::showState() {
  const bool waiting = session_.running() || session_.preview().pending() || session_.source();
  viewport_->setPlaceholder(waiting ? "Reading the data…"
                                    : "The set-up appears here as soon as the case's data can be read.");
  export_->setEnabled(viewport_->picture().scene != nullptr);
  const std::optional<Export>& product = session_.preview().preview().product;
  if (product) {
    product_->setText("Export " + toQt(product->name));
    product_->setVisible(true);
  }
  product_->setEnabled(product && !session_.preview().pending());
  results_->setEnabled(!session_.resultFolder().empty());
  showProgress();
}

void CasePage::showProgress() {
  const bool playing = session_.running() && !session_.paused();
  viewport_->view().setPlaying(playing);
  progress_->refresh();
  // A run that is still preparing has no plots yet, and the tabs should not come and go.
  if (const auto& source = session_.source(); source && source->scene()) output_->setPlots(source->plots());
  playing ? progressDue_.start(progressPeriod) : progressDue_.stop();
}

void CasePage::save(const Continuation& then) {
  Document& document = session_.document();
  document.hasFile() ? document.saveAs(document.content().file(), then) : saveAs(then);
}

void CasePage::saveAs(const Continuation& then) {
  chooseNewFile(this, "Save the case", session_.document().content().file(),
                [this, then](const std::filesystem::path& file) { session_.document().saveAs(file, then); });
}

void CasePage::connectSection() {
  View& view = viewport_->view();
  auto* panel = new SectionPanel(*viewport_, session_.document().sketch());
  const auto follow = [this, panel, &view] { output_->showSection(panel, !view.sectionLine().empty()); };
  connect(&view, &View::sectionLineChanged, panel, follow);
  follow();
  connect(panel, &SectionPanel::exportRequested, this, [this](const QImage& figure) {
    exportPicture("Export the section", "-section.png", [figure] { return figure; });
  });
}

void CasePage::exportView() {
  exportPicture("Export the view", ".png", [this] { return viewport_->grabFigure(); });
}

void CasePage::exportPicture(const QString& title, const std::string& ending, const std::function<QImage()>& grab) {
  std::filesystem::path suggestion = session_.document().content().file();
  chooseNewFile(this, title, suggestion.replace_extension() += ending, [this, grab](const std::filesystem::path& file) {
    exportFigure(
        this, grab(), file, [this, file] { emit announced("Exported " + toQt(file)); },
        [this](const Failure& failure) { emit failed(failure); });
  });
}

void CasePage::exportProduct() {
  const std::optional<Export>& product = session_.preview().preview().product;
  if (!product) return;
  const auto save = [this, write = product->write](const std::filesystem::path& file) {
    const auto job = [this, write, file]() -> Continuation {
      write(file);
      return [this, file] { emit announced("Exported " + toQt(file)); };
    };
    startJob(this, job, [this](const Failure& failure) { emit failed(failure); });
  };
  std::filesystem::path suggestion = session_.document().content().file();
  chooseNewFile(this, "Export the " + toQt(product->name), suggestion.replace_extension(product->extensions.front()),
                save, product->extensions);
}

void CasePage::confirmLeaving(const Continuation& leave) {
  const auto confirmEdits = [this, leave] {
    if (!session_.document().modified()) {
      leave();
      return;
    }
    ask(this, "Save the changes to " + toQt(session_.document().content().file().filename()) + "?",
        {{"Save", [this, leave] { save(leave); }}, {"Discard", leave}});
  };
  if (session_.running()) {
    ask(this, "The run has not ended. If you stop it, its results so far are kept, and you can resume it later.",
        {{"Stop the run", confirmEdits}});
  } else {
    confirmEdits();
  }
}

}  // namespace fieldscope::ui
