#include "ui/batch/batch_window.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QSplitter>
#include <QTableView>
#include <QToolBar>
#include <algorithm>

#include "engine/batch/input_check.h"
#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/export/file_offers.h"
#include "ui/plots/chart_panel.h"
#include "ui/plots/plot_widget.h"
#include "ui/window/banner.h"

namespace fieldscope::ui {
namespace {

constexpr int ownQueuePeriod = 300;  // ms
constexpr int othersPeriod = 3000;

}  // namespace

BatchWindow::BatchWindow(QWidget* parent, std::shared_ptr<const Batch> batch)
    : QWidget(parent, Qt::Window),
      batch_(std::move(batch)),
      banner_(new Banner),
      table_(new QTableView),
      figure_(steadyComboBox()),
      plot_(new PlotWidget),
      tally_(plainLabel({})),
      message_(paragraph({}, "help")),
      progress_(new QProgressBar) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(toQt(batch_->folder().filename()) + " – Fieldscope");
  auto* panes = new QSplitter(Qt::Vertical);
  panes->setHandleWidth(1);
  panes->setChildrenCollapsible(false);
  panes->addWidget(makeTable());
  panes->addWidget(makePlot());
  panes->setSizes({300, 300});
  QBoxLayout* layout = column(this, 0, 0);
  layout->addWidget(makeToolBar());
  layout->addWidget(banner_);
  layout->addWidget(panes, 1);
  resize(QSize(1000, 680).boundedTo(parent->size()));
  addAction("Close", QKeySequence("Ctrl+W"), this, &QWidget::close);
  poll_.setSingleShot(true);
  poll_.callOnTimeout(this, [this] { reading_.request(); });
  reading_.request();
  showState();
}

QToolBar* BatchWindow::makeToolBar() {
  auto* bar = new QToolBar;
  setRole(bar, "main");
  bar->setIconSize({18, 18});
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  run_ = addCommand(bar, {"run", "Run", "Do the jobs that have not finished", {"Ctrl+R"}}, [this] { start(); });
  run_->setIcon(iconNamed("run", QPalette::HighlightedText));
  setRole(bar->widgetForAction(run_), "primary");
  stop_ = addCommand(bar, {"stop", "Stop", "End the running jobs, and keep their checkpoints", {"Ctrl+."}},
                     [this] { queue_->stop(); });
  devices_ = addMenuButton(*bar, {"chip", "Devices", "Each runs one job at a time"})->menu();
  offerDevices(*devices_);
  bar->addSeparator();
  open_ =
      addCommand(bar, {"results", "Open the result", "Show the chosen job, or the merged series, in the main window"},
                 [this] { openSelected(); });
  tally_->setObjectName("tally");
  progress_->setTextVisible(false);
  progress_->setFixedWidth(160);
  auto* state = new QWidget;
  state->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  QBoxLayout* layout = row(state, 4, 10);
  layout->addStretch();
  layout->addWidget(tally_);
  layout->addWidget(progress_);
  bar->addWidget(state);
  return bar;
}

void BatchWindow::offerDevices(QMenu& menu) {
  const auto survey = [] {
    QList<std::pair<Device, QString>> named;
    for (const Device device : available_devices()) named.append({device, toQt(device.id() + ": " + device.name())});
    return named;
  };
  const auto fill = [&menu](const QList<std::pair<Device, QString>>& named) {
    for (const auto& [device, name] : named) {
      QAction* action = menu.addAction(plainTitle(name));
      action->setData(device.cuda_index);
      action->setCheckable(true);
      action->setChecked(std::ranges::contains(batch_devices(), device));
    }
  };
  inBackground(&menu, survey, fill, std::bind_front(&BatchWindow::report, this));
}

QWidget* BatchWindow::makeTable() {
  sorted_.setSourceModel(&jobs_);
  sorted_.setSortRole(JobTable::sortRole);
  table_->setObjectName("jobs");
  table_->setModel(&sorted_);
  table_->setFrameShape(QFrame::NoFrame);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table_->setWordWrap(false);
  table_->setShowGrid(false);
  table_->sortByColumn(0, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
  table_->horizontalHeader()->setStretchLastSection(true);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setMaximumSectionSize(360);
  table_->horizontalHeader()->setResizeContentsPrecision(50);
  connect(table_, &QTableView::activated, this, &BatchWindow::openSelected);
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &BatchWindow::showState);
  message_->setObjectName("job message");
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* pane = new QWidget;
  QBoxLayout* layout = column(pane, 0, 0);
  layout->addWidget(table_, 1);
  layout->addWidget(message_);
  return pane;
}

QWidget* BatchWindow::makePlot() {
  auto* panel = new ChartPanel(plot_);
  auto* offers = new FileOffers(this, [this] { return batch_->case_of({}).moved_to(batch_->folder() / "plot"); });
  connect(panel, &ChartPanel::figureRequested, this,
          [=, this] { offers->exportChart(figure_->currentText(), *plot_); });
  connect(panel, &ChartPanel::tableRequested, this, [=, this] { offers->exportTable(figure_->currentText(), *plot_); });
  connect(offers, &FileOffers::failed, this, &BatchWindow::report);
  plot_->setObjectName("batch plot");
  figure_->setObjectName("plotted figure");
  figure_->setMinimumWidth(280);
  connect(figure_, &QComboBox::activated, this, &BatchWindow::showPlot);
  QLabel* exported = paragraph({}, "muted");
  connect(offers, &FileOffers::announced, exported, &QLabel::setText);
  QBoxLayout* choice = row(nullptr, 6, 8);
  choice->addWidget(plainLabel("Plot"));
  choice->addWidget(figure_);
  choice->addWidget(exported, 1);
  auto* pane = new QWidget;
  QBoxLayout* layout = column(pane, 0, 0);
  layout->addLayout(choice);
  layout->addWidget(panel, 1);
  return pane;
}

void BatchWindow::start() {
  if (running()) return;
  std::vector<Device> chosen;
  for (const QAction* action : devices_->actions()) {
    if (action->isChecked()) chosen.push_back({action->data().toInt()});
  }
  banner_->hide();
  starting_ = true;
  const auto begin = [folder = batch_->folder(), chosen] {
    const Batch batch(folder);
    require_unchanged_input(batch);
    return releasedInBackground(std::make_shared<Queue>(batch, chosen.empty() ? batch_devices() : chosen));
  };
  const auto begun = [this](const std::shared_ptr<Queue>& made) {
    queue_ = made;
    starting_ = false;
    reading_.request();
  };
  inBackground(this, begin, begun, [this](const Failure& failure) {
    starting_ = false;
    report(failure);
  });
  showState();
}

void BatchWindow::refresh() {
  const bool ended = queue_ && queue_->wait(0);  // before the folder is read, so that this reading is the last word
  const auto read = [batch = batch_, earlier = queue_ && !ended ? jobs_.summary() : nullptr] {
    const auto current = earlier ? batch : std::make_shared<const Batch>(batch->reread());
    return std::pair{current, std::make_shared<const BatchSummary>(*current, earlier.get())};
  };
  const auto done = [this, ended](const auto& reading) {
    const auto& [current, summary] = reading;
    batch_ = current;
    if (ended && queue_->has_failures() && summary->count(JobState::failed) == 0) {
      const std::vector entries = queue_->log().entries();
      banner_->report(toQt(std::ranges::find(entries, Severity::error, &LogEntry::severity)->text));
    }
    if (ended) queue_.reset();
    showSummary(summary);
    poll_.start(queue_ ? ownQueuePeriod : othersPeriod);
  };
  reading_.start(read, done, std::bind_front(&BatchWindow::report, this));
}

void BatchWindow::showSummary(const std::shared_ptr<const BatchSummary>& summary) {
  const bool newColumns = !jobs_.summary() || jobs_.summary()->headings() != summary->headings();
  jobs_.show(summary, queue_ ? queue_->activity() : std::map<std::size_t, Queue::Activity>{});
  if (newColumns) {
    table_->resizeColumnsToContents();
    const int status = static_cast<int>(std::ranges::find(summary->headings(), "status") - summary->headings().begin());
    table_->setColumnWidth(status, fontMetrics().horizontalAdvance("100% on cuda:0") + 24);
    const QString picked = figure_->currentIndex() > 0 ? figure_->currentText() : QString();
    figure_->clear();
    for (const std::string& figure : summary->figures()) figure_->addItem(toQt(figure));
    figure_->setCurrentIndex(std::max(0, figure_->findText(picked)));
  }
  showPlot();
  showState();
}

void BatchWindow::showPlot() {
  if (figure_->count() == 0) {
    plot_->setNotice("The key figures are plotted here as jobs finish.");
  } else {
    plot_->setPlot(jobs_.summary()->plot(figure_->currentText().toStdString()));
  }
}

void BatchWindow::showState() {
  const BatchSummary* summary = jobs_.summary().get();
  const std::size_t finished = summary ? summary->count(JobState::finished) : 0;
  run_->setEnabled(!running() && finished < batch_->jobs().size());
  stop_->setEnabled(queue_ != nullptr);
  devices_->setEnabled(!running());
  progress_->setRange(0, static_cast<int>(batch_->jobs().size()));
  progress_->setValue(static_cast<int>(finished));
  tally_->setText(summary ? toQt(summary->tally()) : QString());
  const std::optional<std::size_t> job = chosenJob();
  const JobState state = job ? summary->reports()[*job].state : JobState::waiting;
  open_->setEnabled(state != JobState::waiting && state != JobState::failed);
  showText(message_, job ? toQt(summary->reports()[*job].message) : QString());
}

std::optional<std::size_t> BatchWindow::chosenJob() const {
  const QModelIndexList rows = table_->selectionModel()->selectedRows();
  if (!rows.isEmpty()) return sorted_.mapToSource(rows.front()).row();
  if (jobs_.summary() && batch_->jobs().back().merges) return batch_->jobs().size() - 1;
  return {};
}

void BatchWindow::openSelected() {
  const std::optional<std::size_t> job = chosenJob();
  if (job && open_->isEnabled()) emit resultChosen(batch_->results_of(batch_->jobs()[*job]));
}

void BatchWindow::report(const Failure& failure) {
  banner_->report(failure.message);
  showState();
}

void BatchWindow::closeAnd(const Continuation& then) {
  const auto leave = [this, then] {
    reading_.abandon();
    poll_.stop();
    queue_.reset();
    starting_ = false;
    close();
    if (then) then();
  };
  if (!running()) {
    leave();
    return;
  }
  raise();
  ask(this,
      "The batch has not ended. If you stop it, its finished jobs and checkpoints are kept, and it can go on later.",
      {{"Stop the batch", leave}});
}

void BatchWindow::closeEvent(QCloseEvent* event) {
  if (!running()) return;
  event->ignore();
  closeAnd({});
}

}  // namespace fieldscope::ui
