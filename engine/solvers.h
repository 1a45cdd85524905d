#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "engine/run/solver.h"

namespace fieldscope {

std::span<const SolverType* const> solver_types();
/// By the name that case files use.
const SolverType& solver_named(std::string_view name);
const SolverType& solver_for(const Case& the_case);

/// Reads a case file of any solver.
Case load_case(const std::filesystem::path& file);

/// A new, unsaved case around a data file, named after it. Throws an InputError if no solver takes the file.
Case case_for_data(const std::filesystem::path& data_file);
/// One case around one or more data files, if the same solver takes each for a parameter of kind `files`.
Case case_for_data(std::span<const std::filesystem::path> data_files);
/// The usual extensions of all solvers' data files, without the dot.
std::vector<std::string> data_extensions();

/// Writes `folder/case.toml` and its data. Throws an InputError rather than overwrite a file.
Case create_example(std::string_view name, const std::filesystem::path& folder);

/// Writes a benchmark's case, at its size for `device`, in the same way.
Case create_benchmark_case(std::string_view name, const std::filesystem::path& folder, Device device);

Benchmark benchmark_named(std::string_view name);

}  // namespace fieldscope
