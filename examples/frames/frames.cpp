// Runs a shallow-water case, and prints for each saved frame how much water lies east of x = 0.
#include <exception>
#include <print>
#include <ranges>

#include <engine/run/run.h>
#include <engine/run/saved_frames.h>
#include <engine/solvers.h>

using namespace fieldscope;

int main(int argc, char** argv) try {
  if (argc != 3) throw InputError("usage: frames CASE RESULT_DIR");
  const Case the_case = load_case(argv[1]);
  const RunOptions options{.folder = argv[2], .device = select_device("auto")};

  const Run run(solver_for(the_case), the_case, options);
  const RunStatus status = run.wait();
  if (status.state != RunState::finished) throw RunError(status.failure.message);

  const SavedFrames frames(options.folder, Device::cpu());
  const Mesh& mesh = *frames.scene()->mesh_of("depth");
  std::println("time,volume");
  for (const std::size_t index : std::views::iota(0UZ, count_saved_frames(options.folder))) {
    const Frame frame = frames.read(index);
    const std::vector<float> depths = frame.find("depth")->download();
    double volume = 0;
    for (const auto& [cell, depth] : std::views::zip(mesh.cells, depths)) {
      if (mesh.centroid(cell).x > 0 && depth > 0) volume += mesh.area(cell) * depth;  // NaN is no value
    }
    std::println("{:g},{:g}", frame.time, volume);
  }
} catch (const std::exception& error) {
  std::println(stderr, "frames: {}", error.what());
  return 1;
}
