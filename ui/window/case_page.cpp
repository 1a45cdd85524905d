#include "ui/window/case_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDesktopServices>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QToolBar>
#include <QUrl>

#include "ui/common/dialogs.h"
#include "ui/common/fitting_bar.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/setup/case_form.h"
#include "ui/setup/problem_list.h"
#include "ui/viewport/layer_panel.h"
#include "ui/viewport/viewport.h"
#include "ui/window/draw_controls.h"
#include "ui/window/export_commands.h"
#include "ui/window/instrument_tabs.h"
#include "ui/window/output_tabs.h"
#include "ui/window/progress_panel.h"
#include "ui/window/run_controls.h"
#include "ui/window/view_area.h"
#include "ui/window/view_keeper.h"

namespace fieldscope::ui {
namespace {

constexpr int progressPeriod = 800;  // ms at most; frames bring it forward

/// The pane at `growing` takes up changes of size. Sizes that the user drags to are remembered under `name`.
QSplitter* split(const QString& name, Qt::Orientation orientation, const QWidgetList& panes, const QList<int>& sizes,
                 int growing) {
  auto* splitter = new QSplitter(orientation);
  splitter->setObjectName(name);
  splitter->setHandleWidth(1);
  for (QWidget* pane : panes) splitter->addWidget(pane);
  splitter->setStretchFactor(growing, 1);
  splitter->setCollapsible(growing, false);
  splitter->setSizes(sizes);
  splitter->restoreState(QSettings().value("layout/" + name).toByteArray());
  QObject::connect(splitter, &QSplitter::splitterMoved, splitter, [splitter, name] {
    // A pane that came back collapsed would be hard to find.
    if (!splitter->sizes().contains(0)) QSettings().setValue("layout/" + name, splitter->saveState());
  });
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
      autosave_(session_.document(), opened.autosave),
      form_(new CaseForm(session_.document())),
      area_(new ViewArea(session_)),
      viewport_(&area_->viewport()),
      exports_(new ExportCommands(session_, *viewport_, this)),
      progress_(new ProgressPanel(session_)),
      problems_(new ProblemList),
      output_(new OutputTabs) {
  QBoxLayout* layout = column(this, 0, 0);
  layout->addWidget(makeToolBar());
  layout->addWidget(makePanes(), 1);
  connectSession();
  connectView();
  showState();
}

// The widgets refer to the session, which as a member would go before them.
CasePage::~CasePage() { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

QToolBar* CasePage::makeToolBar() {
  auto* bar = new FittingBar;
  setRole(bar, "main");
  bar->setIconSize({18, 18});
  addCommand(bar, {"open", "Open", "Open a case, a data file or a result (Ctrl+O)"}, [this] { emit openRequested(); });
  addCommand(bar, {"save", "Save", "Save the case", {"Ctrl+S"}}, [this] { save(); });
  addCommand(bar, {"save-as", "Save as", "Save the case under another name", {"Ctrl+Shift+S"}}, [this] { saveAs(); });
  addHistory(*bar);
  for (QAction* action : bar->actions()) action->setPriority(QAction::LowPriority);  // shows the icon alone
  bar->addSeparator();
  addDrawControls(*bar, session_, viewport_->view());
  bar->addSeparator();
  addRunControls(*bar, session_);
  addCommand(bar, {"batch", "Batch", "Run a sweep, or a series in parts, as a batch of jobs", {"Ctrl+Shift+R"}},
             [this] { emit batchRequested(); });
  bar->addSeparator();
  exports_->addTo(*bar);
  bar->addSeparator();
  results_ = addCommand(bar, {"results", "Results", "Open the result folder"},
                        [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(toQt(session_.resultFolder()))); });
  return bar;
}

void CasePage::addHistory(QToolBar& bar) {
  Document& document = session_.document();
  QAction* undo = addCommand(&bar, {"undo", "Undo", "Undo the last edit", {"Ctrl+Z"}}, [&] { document.undo(); });
  QAction* redo = addCommand(&bar, {"redo", "Redo", "Redo the edit", {"Ctrl+Shift+Z"}}, [&] { document.redo(); });
  for (QAction* action : {undo, redo}) action->setEnabled(false);
  connect(&document, &Document::edited, &bar, [&document, undo, redo] {
    undo->setEnabled(document.canUndo());
    redo->setEnabled(document.canRedo());
  });
}

QWidget* CasePage::makePanes() {
  QWidget* middle = split("rows", Qt::Vertical, {area_, output_}, {500, 205}, 0);
  QWidget* side = scrolling(
      stacked({progress_, problems_, area_->sidePanel(), new LayerPanel(*viewport_), progress_->notes(), new QWidget}));
  form_->setMinimumWidth(280);
  side->setMinimumWidth(220);
  return split("columns", Qt::Horizontal, {form_, middle, side}, {325, 600, 255}, 1);
}

void CasePage::connectSession() {
  connect(&session_, &Session::stateChanged, this, &CasePage::showState);
  connect(&session_, &Session::logged, output_, &OutputTabs::log);
  connect(&session_, &Session::problemsFound, form_, &CaseForm::setDataProblems);
  connect(&session_, &Session::runStarted, form_, [this] { form_->setDataProblems({}); });
  connect(&session_, &Session::failed, this, [this](const Failure& failure) {
    if (!session_.document().problems().empty()) form_->reveal(session_.document().problems().front().key);
    emit failed(failure);
  });
  connect(problems_, &ProblemList::chosen, form_, &CaseForm::reveal);
  connect(&autosave_, &Autosave::failed, this, &CasePage::failed);
  connect(area_, &ViewArea::failed, this, &CasePage::failed);
  connect(area_, &ViewArea::figureRequested, exports_, &ExportCommands::exportView);
  connect(area_, &ViewArea::datasetRequested, exports_, &ExportCommands::exportDataset);
  connect(exports_, &ExportCommands::failed, this, &CasePage::failed);
  connect(exports_, &ExportCommands::announced, this, &CasePage::announced);

  // Any repaint makes Qt compose the whole window again, which is slow in software. So progress rides on a frame.
  connect(&progressDue_, &QTimer::timeout, this, &CasePage::showProgress);
  connect(viewport_, &Viewport::pictureChanged, this, [this] {
    if (progressDue_.isActive() && progressDue_.remainingTime() < progressPeriod - 250) showProgress();
  });
}

void CasePage::showState() {
  problems_->list(session_.document().content(),
                  session_.showsPreview() ? session_.preview().problems() : std::vector<Problem>());
  results_->setEnabled(!session_.resultFolder().empty());
  showProgress();
}

void CasePage::showProgress() {
  const bool playing = session_.running() && !session_.paused();
  progress_->refresh();
  // A run that is still preparing has no plots yet, and the tabs should not come and go.
  if (const auto& source = session_.source(); source && source->scene()) output_->setPlots(source->plots());
  playing ? progressDue_.start(progressPeriod) : progressDue_.stop();
}

void CasePage::save(const Continuation& then) {
  Document& document = session_.document();
  const auto overwrite = [&document, then] { document.saveAs(document.content().file(), then); };
  if (!document.hasFile()) {
    saveAs(then);
  } else if (document.fileChanged()) {
    ask(this,
        toQt(document.content().file().filename()) +
            " has been changed by another program since it was opened here. If you overwrite it, those changes are "
            "lost.",
        {{"Save under another name", [this, then] { saveAs(then); }}, {"Overwrite", overwrite}});
  } else {
    overwrite();
  }
}

void CasePage::saveAs(const Continuation& then) {
  chooseNewFile(this, "Save the case", session_.document().content().file(),
                [this, then](const std::filesystem::path& file) { session_.document().saveAs(file, then); });
}

void CasePage::connectView() {
  View& view = viewport_->view();
  connect(new ViewKeeper(session_, view, this), &ViewKeeper::failed, this, &CasePage::failed);
  addInstrumentTabs(*output_, session_, *area_);
  exports_->serve(*output_);
}

QString CasePage::title() {
  const Case& content = session_.document().content();
  const Value& given = content.values()["title"];
  return given.is_text() && !given.text().empty() ? toQt(given.text()) : toQt(content.file().filename());
}

void CasePage::abandon() {
  session_.stop();
  autosave_.discard();
}

void CasePage::confirmLeaving(const Continuation& leave) {
  const Continuation confirmEdits = [this, leave] {
    if (!session_.document().modified()) {
      leave();
      return;
    }
    ask(this, "Save the changes to " + toQt(session_.document().content().file().filename()) + "?",
        {{"Save", [this, leave] { save(leave); }}, {"Discard", leave}});
  };
  const Continuation confirmVideo = [this, confirmEdits] {
    if (exports_->recording()) {
      ask(this, "The video is not finished. If you close the case now, none of it is saved.",
          {{"Give up the video", confirmEdits}});
    } else {
      confirmEdits();
    }
  };
  if (session_.running()) {
    ask(this, "The run has not ended. If you stop it, its results so far are kept, and you can resume it later.",
        {{"Stop the run", confirmVideo}});
  } else {
    confirmVideo();
  }
}

}  // namespace fieldscope::ui
