#include "engine/solvers.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/named_files.h"
#include "engine/fracture/solver_type.h"
#include "engine/hydro/solver_type.h"
#include "engine/io/files.h"
#include "engine/piv/solver_type.h"
#include "engine/plasma/solver_type.h"
#include "engine/unwrap/solver_type.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

template <class Item>
Item find_named(std::string_view name, std::vector<Item> (SolverType::*items)() const, std::string_view what) {
  std::vector<std::string> names;
  for (const SolverType* type : solver_types()) {
    for (const Item& item : (type->*items)()) {
      if (names.emplace_back(item.name) == name) return item;
    }
  }
  throw InputError(fmt::format("there is no {} '{}'; choose from {}", what, name, joined(names)));
}

/// Generates elsewhere first, since only then are the names of the files known.
Case create_case(const fs::path& folder, const std::function<std::string(const fs::path&)>& generate) {
  const ScratchFolder scratch;
  write_file(scratch / "case.toml", generate(scratch.path()));
  for (const auto& entry : fs::directory_iterator(scratch.path())) {
    const fs::path target = folder / entry.path().filename();
    if (exists(target)) throw InputError(target.string() + " exists already; choose another folder");
  }
  std::error_code error;
  create_directories(folder, error);
  if (!error) fs::copy(scratch.path(), folder, error);
  if (error) throw InputError(fmt::format("cannot write to {}: {}", folder.string(), error.message()));
  return load_case(folder / "case.toml");
}

std::vector<const SolverType*> solvers_for_folders() { return {&unwrap::solver_type(), &piv::solver_type()}; }

std::vector<const SolverType*> solvers_for_files() {
  std::vector types(solver_types().begin(), solver_types().end());
  std::ranges::stable_sort(types, {}, &SolverType::is_catch_all);
  return types;
}

}  // namespace

std::span<const SolverType* const> solver_types() {
  static const std::array types{
      &hydro::solver_type(),  &unwrap::solver_type(),   &piv::solver_type(),
      &plasma::solver_type(), &fracture::solver_type(),
  };
  return types;
}

const SolverType& solver_named(std::string_view name) {
  std::vector<std::string> names;
  for (const SolverType* type : solver_types()) {
    if (names.emplace_back(type->schema().solver) == name) return *type;
  }
  throw InputError(fmt::format("there is no solver '{}'; choose from {}", name, joined(names)));
}

const SolverType& solver_for(const Case& the_case) { return solver_named(the_case.schema().solver); }

Case load_case(const fs::path& file) {
  std::vector<const Schema*> schemas;
  for (const SolverType* type : solver_types()) schemas.push_back(&type->schema());
  return read_case(file, schemas);
}

Case case_for_data(const fs::path& data_file) {
  const bool folder = is_directory(data_file);
  if (!folder) require_readable(data_file);
  for (const SolverType* type : folder ? solvers_for_folders() : solvers_for_files()) {
    if (const std::optional<Case> found = type->case_for(absolute(data_file))) {
      fs::path file = found->file();
      for (int number = 2; exists(file); ++number)
        file.replace_filename(fmt::format("{}-{}.toml", found->file().stem().string(), number));
      return found->moved_to(file);
    }
  }
  if (folder)
    throw InputError(data_file.string() +
                     " holds no case, no result, no interferograms, and no images with cam1, cam2 and so on in their "
                     "names or folders; open a file in it");
  throw InputError(fmt::format("{} is neither a case nor a data file that Fieldscope reads (.{})", data_file.string(),
                               joined(data_extensions(), ", .")));
}

Case case_for_data(std::span<const fs::path> data_files) {
  Case all = case_for_data(data_files.front());
  std::set<fs::path> named = files_named_by(all);
  for (const fs::path& file : data_files.subspan(1)) {
    if (named.contains(all.locate(absolute(file).string()))) continue;
    const Case other = case_for_data(file);
    named.merge(files_named_by(other));
    if (all.add_files_of(other)) continue;
    throw InputError(fmt::format("{} and {} do not make one case; open them one at a time",
                                 data_files.front().filename().string(), file.filename().string()));
  }
  return all;
}

std::vector<std::string> data_extensions() {
  std::vector<std::string> extensions;
  for (const SolverType* type : solver_types()) {
    for (const std::string& extension : type->data_extensions()) {
      if (std::ranges::count(extensions, extension) == 0) extensions.push_back(extension);
    }
  }
  return extensions;
}

Case create_example(std::string_view name, const fs::path& folder) {
  return create_case(folder, find_named(name, &SolverType::examples, "example").generate);
}

Case create_benchmark_case(std::string_view name, const fs::path& folder, Device device) {
  const Benchmark benchmark = benchmark_named(name);
  return create_case(folder, [&](const fs::path& scratch) { return benchmark.generate(scratch, device); });
}

Benchmark benchmark_named(std::string_view name) { return find_named(name, &SolverType::benchmarks, "benchmark"); }

}  // namespace fieldscope
