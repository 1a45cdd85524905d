#include "engine/batch/batch.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/solvers.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

constexpr int batch_format = 1;
constexpr const char* plan_file = "batch.json";
constexpr const char* jobs_folder = "jobs";

Value read_plan(const fs::path& folder) {
  if (!is_batch_folder(folder)) throw InputError(folder.string() + " holds no batch");
  Value plan;
  try {
    plan = from_json(read_text(folder / plan_file));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is damaged: {}", (folder / plan_file).string(), error.what()));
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

/// The swept keys need no values of their own, so the case is judged as its first job.
Case base_of(const Case& the_case, const BatchPlan& plan, const fs::path& folder) {
  Case first = the_case;
  for (const Sweep& sweep : plan.sweeps) first.set(sweep.key, sweep.values.front());
  first.require_valid();
  return the_case.resolved().moved_to(folder / result_files::resolved_case);
}

}  // namespace

std::vector<Part> BatchPlan::parts_of(std::size_t items) const {
  const std::size_t size = items_per_job.value_or(std::ceil(std::sqrt(items)));
  require_few_enough(std::ceil(static_cast<double>(items) / static_cast<double>(size)));
  std::vector<Part> parts;
  for (std::size_t first = 0; first < items; first += size) parts.push_back({first, std::min(size, items - first)});
  return parts;
}

Batch::Batch(const fs::path& folder) : Batch(weakly_canonical(absolute(folder)), stored_case(folder)) {
  const Value plan = read_plan(folder_);
  const auto damaged = [&] { return InputError((folder_ / plan_file).string() + " is damaged"); };
  const auto count = [&](const char* key) {
    if (!plan[key].is_integer() || plan[key].number() < 1) throw damaged();
    return static_cast<std::size_t>(plan[key].number());
  };
  for (const Value& key : plan["keys"].list()) keys_.push_back(key.text());
  for (const Value& values : plan["jobs"].list()) {
    if (values.list().size() != keys_.size()) throw damaged();
    add_job(values.list(), {});
  }
  if (keys_.empty()) divide(count("items"), {.items_per_job = count("items_per_job")});
  if (jobs_.empty()) throw damaged();
}

Batch Batch::create(const Case& the_case, const BatchPlan& plan, const fs::path& folder) {
  if (plan.items_per_job && !plan.sweeps.empty())
    throw InputError("a batch either sweeps or divides a series; each job of a sweep does the whole series");
  const fs::path place = weakly_canonical(absolute(folder));
  const Case base = base_of(the_case, plan, place);
  const bool is_new = !is_batch_folder(place);
  if (is_new && exists(place) && (!is_directory(place) || holds_anything(place)))
    throw InputError(folder.string() + " holds other files; choose an empty or new folder for the batch");
  Batch batch = is_new ? Batch(place, base) : Batch(place);
  if (is_new) batch.keys_ = keys_of(base, plan.sweeps);
  batch.require_same_plan(base, plan);

  if (!plan.sweeps.empty()) {
    batch.add_combinations(plan.sweeps, the_case);
  } else if (is_new) {
    const std::size_t items = solver_for(base).count_items(base);
    if (items < 2) throw InputError("this case is no series or stack, so a batch of it needs a key to sweep");
    batch.divide(items, plan);
  }
  batch.write();
  return batch;
}

void Batch::add_job(Value::List values, std::optional<Part> part) {
  require_few_enough(static_cast<double>(jobs_.size() + 1));
  jobs_.push_back({fmt::format("{:04}", jobs_.size() + 1), std::move(values), part});
}

void Batch::divide(std::size_t items, const BatchPlan& plan) {
  for (const Part part : plan.parts_of(items)) add_job({}, part);
  jobs_.push_back({.name = "merged", .merges = true});
}

void Batch::require_same_plan(const Case& the_case, const BatchPlan& plan) const {
  const auto refuse = [&](const std::string& what) {
    throw InputError(fmt::format("{} holds a batch {}; choose another folder", folder_.string(), what));
  };
  const auto bare_text = [](const Case& each) { return case_text(Case(each.schema(), each.file(), each.values())); };
  if (bare_text(the_case) != bare_text(case_)) refuse("of another case, or of this one before it was changed");
  if (keys_of(the_case, plan.sweeps) != keys_)
    refuse(keys_.empty() ? "that divides a series" : "that sweeps " + joined(keys_));
  if (!plan.items_per_job || jobs_.empty()) return;
  const std::size_t count = jobs_.front().part.value_or(Part{}).count;
  if (jobs_.size() > 2 ? count != plan.items_per_job : count > plan.items_per_job)
    refuse(fmt::format("with {} pairs in a job", count));
}

/// Problems are explained by the lines of `origin`.
void Batch::add_combinations(const std::vector<Sweep>& sweeps, const Case& origin) {
  std::set<std::string> known;
  for (const BatchJob& job : jobs_) known.insert(to_json(job.values));
  for (Value::List& values : combinations_of(sweeps)) {
    if (known.contains(to_json(values))) continue;
    add_job(std::move(values), {});
    try {
      with_values(origin, keys_, jobs_.back().values).require_valid();
    } catch (const InputError& error) {
      throw InputError(fmt::format("with {}: {}", describe(jobs_.back()), error.what()), error.key());
    }
  }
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
  std::error_code error;
  create_directories(folder_ / jobs_folder, error);
  if (error) throw InputError(fmt::format("cannot create {}: {}", folder_.string(), error.message()));
  if (!exists(case_.file())) write_case(case_);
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
