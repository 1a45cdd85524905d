#pragma once

#include <QSortFilterProxyModel>
#include <QTimer>
#include <QWidget>
#include <memory>
#include <optional>

#include "ui/batch/job_table.h"
#include "ui/common/single_job.h"

class QComboBox;
class QLabel;
class QMenu;
class QProgressBar;
class QTableView;
class QToolBar;

namespace fieldscope::ui {

class Banner;
class PlotWidget;

/// Lists and plots the jobs of a batch, wherever they run, and runs those that are left. It deletes itself when closed.
class BatchWindow : public QWidget {
  Q_OBJECT

 public:
  BatchWindow(QWidget* parent, std::shared_ptr<const Batch> batch);

  const std::filesystem::path& folder() const { return batch_->folder(); }
  bool running() const { return queue_ || starting_; }
  void start();
  /// Asks first, if jobs are running.
  void closeAnd(const Continuation& then);

 signals:
  void resultChosen(const std::filesystem::path& folder);

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  QToolBar* makeToolBar();
  QWidget* makeTable();
  QWidget* makePlot();
  void offerDevices(QMenu& menu);
  void refresh();
  void showSummary(const std::shared_ptr<const BatchSummary>& summary);
  void showPlot();
  void showState();
  /// That of the selected row, or else the merged series.
  std::optional<std::size_t> chosenJob() const;
  void openSelected();
  void report(const Failure& failure);

  std::shared_ptr<const Batch> batch_;
  std::shared_ptr<Queue> queue_;
  bool starting_ = false;
  JobTable jobs_;
  QSortFilterProxyModel sorted_;
  QTimer poll_;
  SingleJob reading_{[this] { refresh(); }};
  Banner* banner_;
  QTableView* table_;
  QComboBox* figure_;
  PlotWidget* plot_;
  QLabel* tally_;
  QLabel* message_;
  QProgressBar* progress_;
  QMenu* devices_ = nullptr;
  QAction* run_ = nullptr;
  QAction* stop_ = nullptr;
  QAction* open_ = nullptr;
};

}  // namespace fieldscope::ui
