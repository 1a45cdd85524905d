#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/files.h"
#include "engine/io/raster.h"
#include "engine/io/table.h"
#include "engine/run/run.h"

namespace fieldscope::test {

/// A scratch folder with a terrain and a case in it.
class Site : public ScratchFolder {
 public:
  /// The terrain.tif is a beach of 41 by 21 pixels of 5 m, from (0, 0) to (200, 100), with the bed at x / 40 - 3.
  Site();

  std::filesystem::path write(const std::string& name, std::string_view contents) const;
  /// A hydro case with these lines after its format and solver.
  Case with_case(std::string_view lines) const;
  /// A wave runs up the beach for 40 s, past gauges named "sea" and "land".
  Case wave_case() const;
};

/// A case of a solver, with these lines after its format.
Case case_of(const std::string& solver, std::string_view lines);
/// A case of tests/cases.
Case stored_case(const std::string& name);
/// The case with each `KEY=VALUE` applied.
Case changed(Case the_case, const std::vector<std::string>& assignments);

RunStatus run_to_end(const Case& the_case, const std::filesystem::path& folder, Device device,
                     Existing existing = Existing::refuse);

/// The files in which two result folders differ, but for the case, the summary, the checkpoint, and the first and last
/// view.
std::string differing_results(const std::filesystem::path& first, const std::filesystem::path& second);

/// Throws if the table has no such column.
std::size_t index_of(const Table& table, std::string_view name);
/// Empty cells are NaN.
std::vector<double> cells_of(const Table& table, std::string_view lower_case_name);
std::vector<double> column(const std::filesystem::path& table, std::string_view lower_case_name);
/// The number in one column of the row that begins with `row_name`.
double cell_of(const std::filesystem::path& table, std::string_view row_name, std::string_view lower_case_name);

}  // namespace fieldscope::test
