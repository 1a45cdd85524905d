#include "tests/support/runs.h"

#include <cmath>
#include <set>

#include "engine/base/text.h"
#include "engine/solvers.h"
#include "tests/support/support.h"

namespace fieldscope::test {

Site::Site() {
  Raster beach{{41, 21, {-2.5, 102.5}, {5, 0}, {0, -5}}};
  for (int pixel = 0; pixel < 41 * 21; ++pixel)
    beach.values.push_back(static_cast<float>(beach.grid.centre(pixel % 41, 0).x / 40 - 3));
  write_geotiff(path() / "terrain.tif", beach);
}

std::filesystem::path Site::write(const std::string& name, std::string_view contents) const {
  write_file(path() / name, contents);
  return path() / name;
}

Case Site::with_case(std::string_view lines) const {
  return load_case(write("case.toml", "format = 1\nsolver = \"hydro\"\n" + std::string(lines)));
}

Case Site::wave_case() const {
  return with_case(R"(
input.terrain = "terrain.tif"
time.end = 40
initial.level = 0
output = { interval = 10, gauge_interval = 0.5 }
boundaries = [{ name = "tide", type = "level", level = [[0, 0], [10, 0.8], [40, 0.6]], where = "west" }]
gauges = [{ name = "sea", position = [52, 51] }, { name = "land", position = [127, 51] }]
)");
}

Case case_of(const std::string& solver, std::string_view lines) {
  static const ScratchFolder folder;
  write_file(folder / "case.toml", "format = 1\nsolver = \"" + solver + "\"\n" + std::string(lines));
  return load_case(folder / "case.toml");
}

Case stored_case(const std::string& name) { return load_case(source_folder() / "tests/cases" / name); }

Case changed(Case the_case, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) the_case.assign(assignment);
  return the_case;
}

RunStatus run_to_end(const Case& the_case, const std::filesystem::path& folder, Device device, Existing existing) {
  return Run(solver_for(the_case), the_case, {folder, device, existing}).wait();
}

std::string differing_results(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::set<std::string> names;
  for (const std::filesystem::path& folder : {first, second}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) names.insert(entry.path().lexically_relative(folder));
    }
  }
  using namespace result_files;
  for (const char* name : {resolved_case, summary, checkpoint, scene, last_view}) names.erase(name);
  std::erase_if(names, [&](const std::string& name) {
    return exists(first / name) && exists(second / name) && read_file(first / name) == read_file(second / name);
  });
  return joined(std::vector(std::from_range, names));
}

std::size_t index_of(const Table& table, std::string_view name) {
  const std::optional<std::size_t> found = table.find({name});
  if (!found) table.fail("no column " + std::string(name));
  return *found;
}

std::vector<double> cells_of(const Table& table, std::string_view lower_case_name) {
  const std::size_t index = index_of(table, lower_case_name);
  std::vector<double> values(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) values[row] = parse_number(table.text(row, index)).value_or(NAN);
  return values;
}

std::vector<double> column(const std::filesystem::path& table, std::string_view lower_case_name) {
  const Table read(table);
  return read.numbers(index_of(read, lower_case_name));
}

double cell_of(const std::filesystem::path& table, std::string_view row_name, std::string_view lower_case_name) {
  const Table read(table);
  for (std::size_t row = 0; row < read.rows(); ++row) {
    if (read.text(row, 0) == row_name)
      return parse_number(read.text(row, index_of(read, lower_case_name))).value_or(NAN);
  }
  read.fail("no row " + std::string(row_name));
}

}  // namespace fieldscope::test
