#include "engine/batch/batch.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/io/file_lock.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/solvers.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

constexpr int batch_format = 1;
constexpr const char* plan_file = "batch.json";
constexpr const char* jobs_folder = "jobs";

InputError damaged_plan(const fs::path& folder, const InputError& cause) {
  return InputError(fmt::format("{} is damaged: {}", (folder / plan_file).string(), cause.what()));
}

Value read_plan(const fs::path& folder) {
  if (!is_batch_folder(folder)) throw InputError(folder.string() + " holds no batch");
  Value plan;
  try {
    plan = from_json(read_text(folder / plan_file));
  } catch (const InputError& error) {
    throw damaged_plan(folder, error);
  }
  if (plan["format"].is_integer() && plan["format"].number() > batch_format)
    throw InputError(folder.string() + " was written by a newer Fieldscope");
  if (plan["format"] != batch_format) throw InputError(folder.string() + " holds no batch of Fieldscope's");
  return plan;
}

Case stored_case(const fs::path& folder) {
  read_plan(folder);
  return load_case(folder / result_files::resolved_case);
}

Case with_values(Case the_case, std::span<const std::string> keys, const Value::List& values) {
  for (const auto& [key, value] : std::views::zip(keys, values)) the_case.set(key, value);
  return the_case;
}

std::vector<std::string> keys_of(const Case& the_case, const std::vector<Sweep>& sweeps) {
  std::vector<std::string> keys;
  for (std::set<std::string> seen; const Sweep& sweep : sweeps) {
    if (!seen.insert(path_text(follow_path(the_case.schema().root, the_case.values(), sweep.key))).second)
      throw InputError(sweep.key + " is swept twice", sweep.key);
    keys.push_back(sweep.key);
  }
  return keys;
}

/// Patterns become lists, so that all jobs see the same files. `Case::resolved` would do that too, but would drop the
/// values that only apply with a swept choice.
Case with_files_listed(const Case& the_case) {
  const Case resolved = the_case.resolved();
  Case listed = the_case;
  the_case.for_each([&](const std::string& key, const Parameter& parameter, const Value& /*value*/) {
    if (parameter.kind == ParameterKind::files) listed.set(key, resolved.given(key));
  });
  return listed;
}

/// The key of a value that differs, or empty. The order of keys does not matter.
std::string first_difference(const Value& a, const Value& b, const std::string& key = {}) {
  if (a.is_list() && b.is_list() && a.list().size() == b.list().size()) {
    for (std::size_t i = 0; i < a.list().size(); ++i) {
      if (std::string found = first_difference(a.list()[i], b.list()[i], record_path(key, i)); !found.empty())
        return found;
    }
    return {};
  }
  if (!a.is_table() || !b.is_table()) return a == b ? "" : key;
  for (const Value* side : {&a, &b}) {
    for (const auto& [name, member] : side->table()) {
      if (std::string found = first_difference(a[name], b[name], member_path(key, name)); !found.empty()) return found;
    }
  }
  return {};
}

}  // namespace

std::vector<Part> BatchPlan::parts_of(std::size_t items) const {
  const std::size_t size = items_per_job.value_or(std::ceil(std::sqrt(items)));
  require_few_enough(std::ceil(static_cast<double>(items) / static_cast<double>(size)));
  std::vector<Part> parts;
  for (std::size_t first = 0; first < items; first += size) parts.push_back({first, std::min(size, items - first)});
  return parts;
}

Batch::Batch(const fs::path& folder) : Batch(weakly_canonical(absolute(folder)), stored_case(folder)) { read_jobs(); }

Batch Batch::reread() const {
  Batch batch(folder_, case_);
  batch.read_jobs();
  return batch;
}

void Batch::read_jobs() {
  const Value plan = read_plan(folder_);
  const auto count = [&](const char* key) {
    if (!plan[key].is_integer() || plan[key].number() < 1) throw InputError(fmt::format("{} is no count", key));
    return static_cast<std::size_t>(plan[key].number());
  };
  try {
    for (const Value& key : plan["keys"].list()) keys_.push_back(key.text());
    for (const Value& values : plan["jobs"].list()) {
      if (values.list().size() != keys_.size()) throw InputError("a job's values do not match the keys");
      add_job(values.list(), {});
    }
    if (keys_.empty()) divide(count("items"), {.items_per_job = count("items_per_job")});
    if (jobs_.empty()) throw InputError("it has no jobs");
  } catch (const InputError& error) {
    throw damaged_plan(folder_, error);
  }
}

Batch Batch::create(const Case& the_case, const BatchPlan& plan, const fs::path& folder) {
  if (plan.items_per_job && !plan.sweeps.empty())
    throw InputError("a batch either sweeps or divides a series; each job of a sweep does the whole series");
  const fs::path place = weakly_canonical(absolute(folder));
  Batch wanted(place, the_case);
  if (plan.sweeps.empty()) {
    the_case.require_valid();
    const std::size_t items = solver_for(the_case).count_items(the_case);
    if (items < 2) throw InputError("this case is no series or stack, so a batch of it needs a key to sweep");
    wanted.divide(items, plan);
  } else {
    wanted.sweep(plan.sweeps, the_case);
  }
  wanted.case_ = with_files_listed(the_case).moved_to(place / result_files::resolved_case);

  std::error_code error;
  create_directories(place, error);
  if (error) throw InputError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
  const std::optional lock = FileLock::take(place, 60);
  if (!lock) throw InputError("another program is writing to " + folder.string());
  if (is_batch_folder(place)) {
    Batch batch(place);
    batch.require_same_plan(wanted, plan.items_per_job.has_value());
    if (batch.add_jobs_of(wanted)) batch.write();
    return batch;
  }
  if (holds_anything(place))
    throw InputError(folder.string() + " holds other files; choose an empty or new folder for the batch");
  write_case(wanted.case_);
  wanted.write();
  return wanted;
}

void Batch::add_job(Value::List values, std::optional<Part> part) {
  require_few_enough(static_cast<double>(jobs_.size() + 1));
  jobs_.push_back({fmt::format("{:04}", jobs_.size() + 1), std::move(values), part});
}

void Batch::divide(std::size_t items, const BatchPlan& plan) {
  for (const Part part : plan.parts_of(items)) add_job({}, part);
  jobs_.push_back({.name = "merged", .merges = true});
}

void Batch::sweep(const std::vector<Sweep>& sweeps, const Case& origin) {
  keys_ = keys_of(origin, sweeps);
  for (Value::List& values : combinations_of(sweeps)) {
    const Case own = with_values(origin, keys_, values);
    try {
      own.require_valid();
    } catch (const InputError& error) {
      throw InputError(fmt::format("with {}: {}", describe({.values = values}), error.what()), error.key());
    }
    for (auto&& [key, value] : std::views::zip(keys_, values)) {
      if (names_file(own.parameter(key), value)) value = own.moved_to(folder_ / result_files::resolved_case).given(key);
    }
    add_job(std::move(values), {});
  }
}

void Batch::require_same_plan(const Batch& wanted, bool parts_matter) const {
  const auto refuse = [&](const std::string& what) {
    throw InputError(fmt::format("{} holds a batch {}; choose another folder", folder_.string(), what));
  };
  if (&wanted.case_.schema() != &case_.schema()) refuse("of another solver");
  if (const std::string key = first_difference(wanted.case_.values(), case_.values()); !key.empty())
    refuse("of another case: " + key + " differs");
  if (wanted.keys_ != keys_) refuse(keys_.empty() ? "that divides a series" : "that sweeps " + joined(keys_));
  if (parts_matter && wanted.jobs_.front().part != jobs_.front().part)
    refuse("whose first job has " + describe(jobs_.front()));
}

bool Batch::add_jobs_of(const Batch& wanted) {
  std::set<std::string> known;
  for (const BatchJob& job : jobs_) known.insert(to_json(job.values));
  const std::size_t before = jobs_.size();
  for (const BatchJob& job : wanted.jobs_) {
    if (!known.contains(to_json(job.values))) add_job(job.values, {});
  }
  return jobs_.size() > before;
}

void Batch::write() const {
  Value plan = Value::Table{{"format", batch_format}};
  if (const std::optional<Part> first = jobs_.front().part) {
    plan.edit("items") = jobs_[jobs_.size() - 2].part.value_or(Part{}).end();
    plan.edit("items_per_job") = first->count;
  } else {
    plan.edit("keys") = Value::List(keys_.begin(), keys_.end());
    for (const BatchJob& job : jobs_) plan.edit("jobs").edit_list().emplace_back(job.values);
  }
  create_directories(folder_ / jobs_folder);
  write_file(folder_ / plan_file, to_json(plan));
}

Case Batch::case_of(const BatchJob& job) const { return with_values(case_, keys_, job.values); }

RunOptions Batch::options_for(const BatchJob& job, Device device) const {
  RunOptions options{.folder = results_of(job), .device = device, .existing = Existing::resume, .part = job.part};
  for (const BatchJob& other : jobs_) {
    if (job.merges && other.part) options.finished_parts.push_back(results_of(other));
  }
  return options;
}

std::string Batch::describe(const BatchJob& job) const {
  if (job.merges) return "all pairs";
  if (job.part && job.part->count == 1) return fmt::format("pair {}", job.part->end());
  if (job.part) return fmt::format("pairs {} to {}", job.part->first + 1, job.part->end());
  std::vector<std::string> settings;
  for (const auto& [key, value] : std::views::zip(keys_, job.values)) settings.push_back(describe(key, value));
  return joined(settings);
}

std::string Batch::describe(const std::string& key, const Value& value) const {
  return fmt::format("{} = {}", key, case_.parameter(key).format(value));
}

fs::path Batch::results_of(const BatchJob& job) const {
  return result_files::inside(folder_, job.merges ? job.name : fmt::format("{}/{}", jobs_folder, job.name));
}

fs::path Batch::log_of(const BatchJob& job) const {
  return result_files::inside(folder_, fmt::format("{}/{}.log", jobs_folder, job.name));
}

fs::path Batch::error_of(const BatchJob& job) const {
  return result_files::inside(folder_, fmt::format("{}/{}.error", jobs_folder, job.name));
}

bool is_batch_folder(const fs::path& folder) {
  std::error_code ignored;
  return is_regular_file(folder / plan_file, ignored);
}

fs::path default_batch_folder(const Case& the_case) {
  return the_case.file().parent_path() / (the_case.file().stem().string() + "-batch");
}

}  // namespace fieldscope
