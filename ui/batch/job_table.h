#pragma once

#include <QAbstractTableModel>
#include <map>
#include <memory>

#include "engine/batch/queue.h"
#include "engine/batch/summary.h"

namespace fieldscope::ui {

/// A batch's summary, with the progress of the jobs that run here.
class JobTable : public QAbstractTableModel {
 public:
  /// The cells as they are to be sorted.
  static constexpr int sortRole = Qt::UserRole;

  /// Null until one is shown.
  const std::shared_ptr<const BatchSummary>& summary() const { return summary_; }
  void show(std::shared_ptr<const BatchSummary> summary, std::map<std::size_t, Queue::Activity> activity);

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  QString textOf(const QModelIndex& index) const;

  std::shared_ptr<const BatchSummary> summary_;
  std::map<std::size_t, Queue::Activity> activity_;
};

}  // namespace fieldscope::ui
