#include "ui/batch/job_table.h"

#include "ui/common/strings.h"
#include "ui/common/theme.h"

namespace fieldscope::ui {

void JobTable::show(std::shared_ptr<const BatchSummary> summary, std::map<std::size_t, Queue::Activity> activity) {
  const bool sameShape =
      summary_ && summary_->headings() == summary->headings() && summary_->rows().size() == summary->rows().size();
  if (!sameShape) beginResetModel();
  summary_ = std::move(summary);
  activity_ = std::move(activity);
  if (sameShape) {
    emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
  } else {
    endResetModel();
  }
}

int JobTable::rowCount(const QModelIndex& parent) const {
  return summary_ && !parent.isValid() ? static_cast<int>(summary_->rows().size()) : 0;
}

int JobTable::columnCount(const QModelIndex& parent) const {
  return summary_ && !parent.isValid() ? static_cast<int>(summary_->headings().size()) : 0;
}

QString JobTable::textOf(const QModelIndex& index) const {
  const auto running = activity_.find(index.row());
  if (running != activity_.end() && summary_->headings()[index.column()] == "status") {
    const Queue::Activity& activity = running->second;
    return QString("%1% on %2").arg(qRound(100 * activity.status.progress.fraction)).arg(toQt(activity.device.id()));
  }
  const Value& cell = summary_->rows()[index.row()][index.column()];
  if (cell.is_number()) return QString::number(cell.number(), 'g', cell.is_integer() ? 9 : 5);
  return cell.is_text() ? toQt(cell.text()) : QString();
}

QVariant JobTable::data(const QModelIndex& index, int role) const {
  const Value& cell = summary_->rows()[index.row()][index.column()];
  const JobReport& report = summary_->reports()[index.row()];
  switch (role) {
    case Qt::DisplayRole: return textOf(index);
    case sortRole: return cell.is_number() ? QVariant(cell.number()) : textOf(index);
    case Qt::ToolTipRole: return plainTip(toQt(report.message));
    case Qt::ForegroundRole:
      if (report.state == JobState::failed) return themeColour("error");
      return report.state == JobState::waiting ? themeColour("muted") : QVariant();
    default: return {};
  }
}

QVariant JobTable::headerData(int section, Qt::Orientation orientation, int role) const {
  return role == Qt::DisplayRole && orientation == Qt::Horizontal ? toQt(summary_->headings()[section]) : QVariant();
}

}  // namespace fieldscope::ui
