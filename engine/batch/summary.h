#pragma once

#include <string>
#include <vector>

#include "engine/batch/job_report.h"
#include "engine/run/plot.h"

namespace fieldscope {

/// The jobs of a batch as a table: their values, their states, and the key figures of those that have finished.
class BatchSummary {
 public:
  /// Reads the folder. The jobs that had finished in `earlier` are not read again.
  explicit BatchSummary(const Batch& batch, const BatchSummary* earlier = nullptr);

  const std::vector<JobReport>& reports() const { return reports_; }
  std::size_t count(JobState state) const;
  /// "7 finished, 1 failed, 4 waiting"
  std::string tally() const;

  const std::vector<std::string>& headings() const { return headings_; }
  /// One for each job, of numbers, text and nulls.
  const std::vector<Value::List>& rows() const { return rows_; }
  std::string csv() const;

  /// The headings of the key figures, with those first that differ between the jobs.
  const std::vector<std::string>& figures() const { return figures_; }
  /// A figure over the first swept key that is a number, with a curve for each value of the others. Failing such a
  /// key it is over the job's number, or its first pair. Throws an InputError if there is no such figure.
  Plot plot(const std::string& figure) const;

 private:
  /// Where a job lies in every plot.
  struct Place {
    double x;
    std::string curve;
  };

  void lay_out_plots(const Batch& batch);

  std::vector<JobReport> reports_;
  std::vector<std::string> headings_;
  std::vector<Value::List> rows_;
  std::vector<std::string> figures_;
  std::size_t first_figure_ = 0;  ///< its column
  std::string x_label_;
  std::vector<Place> places_;
};

/// Brings summary.csv up to date.
void write_batch_summary(const Batch& batch);

}  // namespace fieldscope
