#include "engine/batch/summary.h"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

constexpr std::size_t most_named_jobs = 20;

void add_numbers(const Value& value, const std::string& name, Value::Table& numbers) {
  if (value.is_number()) {
    numbers.emplace_back(name, value);
  } else if (value.is_table()) {
    for (const auto& [key, member] : value.table()) add_numbers(member, member_path(name, key), numbers);
  } else if (value.is_list()) {
    for (std::size_t i = 0; const Value& item : value.list()) add_numbers(item, record_path(name, i++), numbers);
  }
}

Value figures_in(const JobReport& report) {
  Value::Table numbers;
  add_numbers(report.summary["results"], "", numbers);
  if (const Value& seconds = report.summary["timings"]["total_seconds"]; seconds.is_number())
    numbers.emplace_back("seconds", seconds);
  return numbers;
}

/// Measures that differ among the first `alike` jobs come first, and then counts that do.
std::vector<std::string> names_of(const std::vector<Value>& figures, std::size_t alike) {
  std::vector<std::string> names;
  for (const Value& of_job : figures) {
    for (const auto& [name, number] : of_job.table()) {
      if (!std::ranges::contains(names, name)) names.push_back(name);
    }
  }
  const auto rank = [&](const std::string& name) {
    auto numbers = figures | std::views::take(alike) |
                   std::views::transform([&](const Value& of_job) { return of_job[name]; }) |
                   std::views::filter(&Value::is_number);
    if (name == "seconds" || std::ranges::adjacent_find(numbers, std::not_equal_to{}) == numbers.end()) return 2;
    return std::ranges::all_of(numbers, &Value::is_integer) ? 1 : 0;
  };
  std::map<std::string, int> ranks;
  for (const std::string& name : names) ranks[name] = rank(name);
  std::ranges::stable_sort(names, {}, [&](const std::string& name) { return ranks[name]; });
  return names;
}

Value::List inputs_of(const Batch& batch, const BatchJob& job) {
  if (batch.swept_keys().empty()) return {batch.describe(job)};
  Value::List cells;
  for (const auto& [key, value] : std::views::zip(batch.swept_keys(), job.values))
    cells.push_back(value.is_number() ? value : batch.base_case().parameter(key).format(value));
  return cells;
}

std::string cell_text(const Value& cell) {
  if (cell.is_number()) return csv_number(cell.number());
  return cell.is_null() ? "" : csv_text(cell.text());
}

}  // namespace

BatchSummary::BatchSummary(const Batch& batch, const BatchSummary* earlier) {
  std::vector<Value> figures;
  for (const BatchJob& job : batch.jobs()) {
    const std::size_t index = reports_.size();
    const bool known =
        earlier != nullptr && index < earlier->reports_.size() && earlier->reports_[index].state == JobState::finished;
    figures.push_back(figures_in(reports_.emplace_back(known ? earlier->reports_[index] : report_on(batch, job))));
  }
  figures_ = names_of(figures, batch.jobs().size() - (batch.jobs().back().merges ? 1 : 0));

  headings_ = {"job"};
  headings_.append_range(batch.swept_keys().empty() ? std::vector<std::string>{"part"} : batch.swept_keys());
  headings_.emplace_back("status");
  first_figure_ = headings_.size();
  headings_.append_range(figures_);
  headings_.insert(headings_.end(), {"device", "message"});
  for (const auto& [job, report, numbers] : std::views::zip(batch.jobs(), reports_, figures)) {
    Value::List& row = rows_.emplace_back(Value::List{job.name});
    row.append_range(inputs_of(batch, job));
    row.emplace_back(name_of(report.state));
    for (const std::string& name : figures_) row.push_back(numbers[name]);
    row.insert(row.end(), {report.summary["device"], report.message});
  }
  lay_out_plots(batch);
}

void BatchSummary::lay_out_plots(const Batch& batch) {
  const std::vector<std::string>& keys = batch.swept_keys();
  const auto is_numeric = [&](std::size_t key) {
    return std::ranges::all_of(batch.jobs(), [&](const BatchJob& job) { return job.values[key].is_number(); });
  };
  std::size_t along = 0;
  while (along < keys.size() && !is_numeric(along)) ++along;
  x_label_ = keys.empty() ? "First pair" : "Job";
  if (along < keys.size()) {
    const std::string& unit = batch.base_case().parameter(keys[along]).unit;
    x_label_ = keys[along] + (unit.empty() ? "" : " (" + unit + ")");
  }
  for (const BatchJob& job : batch.jobs()) {
    if (job.merges) break;
    Place place{static_cast<double>((job.part ? job.part->first : places_.size()) + 1)};
    if (!job.part && batch.jobs().size() <= most_named_jobs) place.curve = batch.describe(job);
    if (along < keys.size()) {
      std::vector<std::string> others;
      for (std::size_t key = 0; key < keys.size(); ++key) {
        if (key != along) others.push_back(batch.describe(keys[key], job.values[key]));
      }
      place = {job.values[along].number(), joined(others)};
    }
    places_.push_back(std::move(place));
  }
}

std::size_t BatchSummary::count(JobState state) const { return std::ranges::count(reports_, state, &JobReport::state); }

std::string BatchSummary::tally() const {
  using enum JobState;
  std::vector<std::string> counts;
  for (const JobState state : {finished, failed, running, stopped, waiting}) {
    if (count(state) > 0) counts.push_back(fmt::format("{} {}", format_count(count(state)), name_of(state)));
  }
  return joined(counts);
}

std::string BatchSummary::csv() const {
  const auto line_of = [](const auto& cells) {
    return joined(std::vector(std::from_range, cells | std::views::transform(cell_text)), ",") + '\n';
  };
  std::string text = line_of(headings_);
  for (const Value::List& row : rows_) text += line_of(row);
  return text;
}

Plot BatchSummary::plot(const std::string& figure) const {
  const auto found = std::ranges::find(figures_, figure);
  if (found == figures_.end()) {
    throw InputError(figures_.empty() ? "no job has finished yet"
                                      : fmt::format("the jobs have no figure '{}', but {}", figure, joined(figures_)));
  }
  const std::size_t column = first_figure_ + (found - figures_.begin());
  Plot plot{.title = figure, .x_label = x_label_, .y_label = figure};
  std::ranges::transform(places_, std::back_inserter(plot.x), &Place::x);
  std::ranges::sort(plot.x);
  plot.x.erase(std::ranges::unique(plot.x).begin(), plot.x.end());
  plot.logarithmic_x = plot.x.front() > 0 && plot.x[plot.x.size() / 2] < 0.2 * plot.x.back();
  for (const auto& [place, row] : std::views::zip(places_, rows_)) {
    const std::string name = place.curve.empty() ? figure : place.curve;
    if (!std::ranges::contains(plot.curves, name, &Curve::name))
      plot.curves.push_back({name, std::vector(plot.x.size(), std::numeric_limits<double>::quiet_NaN())});
    const auto at = std::ranges::lower_bound(plot.x, place.x) - plot.x.begin();
    if (row[column].is_number()) std::ranges::find(plot.curves, name, &Curve::name)->y[at] = row[column].number();
  }
  return plot;
}

void write_batch_summary(const Batch& batch) {
  const std::optional lock = FileLock::take(result_files::inside(batch.folder(), "jobs/summary.lock"), 60);
  write_file(result_files::inside(batch.folder(), "summary.csv"), BatchSummary(batch.reread()).csv());
}

}  // namespace fieldscope
