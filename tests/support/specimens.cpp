#include "tests/support/specimens.h"

#include <cmath>

#include "engine/run/frame_archive.h"

namespace fieldscope::test {

Case fracture_case(std::string_view lines) { return case_of("fracture", lines); }

Outcome::Outcome(Case the_case, Device device) {
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch / "results";
  the_case.set("output.vtk", false);
  the_case.set("output.frames", 1);
  const RunStatus status = run_to_end(the_case, folder, device);
  if (status.state != RunState::finished) throw RunError(status.failure.key + ": " + status.failure.message);
  figures_ = read_summary(folder)["results"];
  history_ = std::make_shared<Table>(folder / "history.csv");
  const Archive constants = Archive::read(folder / result_files::scene);
  const Scene scene = load_scene(constants);
  load_fields(constants, scene, fields_);
  load_fields(Archive::read(folder / result_files::last_view), scene, fields_);
}

std::vector<double> Outcome::history(const std::string& column) const { return cells_of(*history_, column); }

double Outcome::when(const std::string& x, double level, const std::string& y) const {
  const std::vector xs = history(x);
  const std::vector ys = history(y);
  for (std::size_t row = 1; row < xs.size(); ++row) {
    if (xs[row] >= level) return std::lerp(ys[row - 1], ys[row], (level - xs[row - 1]) / (xs[row] - xs[row - 1]));
  }
  return NAN;
}

Point3 Outcome::position(std::size_t particle) const {
  return {field("position_x")[particle], field("position_y")[particle], field("position_z")[particle]};
}

std::vector<Point3> Outcome::damaged(double least) const {
  std::vector<Point3> found;
  for (std::size_t i = 0; i < field("damage").size(); ++i) {
    if (field("damage")[i] > least) found.push_back(position(i));
  }
  return found;
}

}  // namespace fieldscope::test
