#include "engine/hydro/builtin/benchmarks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <span>

#include <fmt/format.h>

#include "engine/base/noise.h"
#include "engine/base/text.h"
#include "engine/hydro/setup/settings.h"
#include "engine/hydro/solver_type.h"
#include "engine/io/files.h"
#include "engine/io/table.h"
#include "engine/run/job.h"

namespace fieldscope::hydro {
namespace {

constexpr double square_size = 4;
constexpr double inner_depth = 10;
constexpr double outer_depth = 5;
constexpr double manning = 0.03;
constexpr double gravity = 9.81;

/// A circular dam, half as wide as its square basin, is removed.
struct DamBreak {
  int squares;

  static DamBreak of(const Case& the_case) {
    return {static_cast<int>(4 * read_settings(the_case).initial_zones.at(0).region.radius / square_size)};
  }

  double width() const { return squares * square_size; }
  double radius() const { return width() / 4; }
  /// The bore has not reached the walls by then.
  double check_time() const { return width() / 50; }
  /// In the rarefaction, and behind the bore.
  std::array<double, 3> gauge_radii() const { return {0.1 * width(), 0.25 * width(), 0.35 * width()}; }
};

Mesh jittered_mesh(int squares, double size) {
  const double half = squares * size / 2;
  Mesh mesh = grid_mesh({{-half, -half}, {half, half}}, squares, squares, true);
  for (std::int64_t node = 0; node < std::ssize(mesh.nodes); ++node) {
    Point& p = mesh.nodes[node];
    if (std::max(std::abs(p.x), std::abs(p.y)) < half)
      p = p + Point{lattice_noise(node, 0), lattice_noise(node, 1)} * (0.15 * size);
  }
  return mesh;
}

/// Flat triangles in Gmsh's binary format 2.2.
void write_gmsh(const std::filesystem::path& file, const Mesh& mesh) {
  std::string bytes = "$MeshFormat\n2.2 1 8\n";
  const auto add = [&](auto... values) { (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...); };
  add(1);
  bytes += fmt::format("\n$EndMeshFormat\n$Nodes\n{}\n", mesh.nodes.size());
  for (int number = 0; const Point node : mesh.nodes) add(++number, node.x, node.y, 0.0);
  bytes += fmt::format("\n$EndNodes\n$Elements\n{}\n", mesh.cells.size());
  add(2, static_cast<int>(mesh.cells.size()), 0);
  for (int number = 0; const Cell& cell : mesh.cells)
    add(++number, cell.nodes[0] + 1, cell.nodes[1] + 1, cell.nodes[2] + 1);
  write_file(file, bytes += "\n$EndElements\n");
}

std::string write_dam_break(const std::filesystem::path& folder, const DamBreak& dam, double end,
                            std::string_view precision) {
  write_gmsh(folder / "basin.msh", jittered_mesh(dam.squares, square_size));
  std::string text = fmt::format(
      "format = 1\nsolver = \"hydro\"\ntitle = \"Circular dam break\"\ninput.terrain = \"basin.msh\"\ntime.end = {0}\n"
      "friction.manning = {1}\nnumerics.precision = \"{2}\"\noutput = {{ interval = {0}, gauge_interval = {3} }}\n"
      "initial.level = {4}\ninitial.zones = [{{ region = {{ centre = [0, 0], radius = {5} }}, level = {6} }}]\n",
      end, manning, precision, dam.check_time() / 2, outer_depth, dam.radius(), inner_depth);
  for (const double r : dam.gauge_radii())
    text += fmt::format("[[gauges]]\nname = \"r = {:.0f} m\"\nposition = [{}, {}]\n", r, 0.8 * r, 0.6 * r);
  return text;
}

/// The depth against the radius at `check_time`, from the radial equations by Lax and Friedrichs on a very fine grid.
Series radial_reference(const DamBreak& dam) {
  constexpr int points = 4000;
  constexpr int steps = 4000;
  const double dr = dam.width() / 2 / points;
  const double dt = dam.check_time() / steps;
  std::vector<Point> state(points);  // depth and discharge
  for (int i = 0; i < points; ++i) state[i].x = (i + 0.5) * dr < dam.radius() ? inner_depth : outer_depth;
  const auto flux = [](Point s) { return Point{s.y, s.y * s.y / s.x + gravity / 2 * s.x * s.x}; };
  std::vector<Point> next = state;
  for (int step = 0; step < steps; ++step, state.swap(next)) {
    for (int i = 1; i + 1 < points; ++i) {
      const Point mean = (state[i - 1] + state[i + 1]) * 0.5;
      const double u = mean.y / mean.x;
      const Point loss = Point{mean.y, mean.y * u} * (1 / ((i + 0.5) * dr)) +
                         Point{0, gravity * manning * manning * u * std::abs(u) / std::cbrt(mean.x)};
      next[i] = mean - (flux(state[i + 1]) - flux(state[i - 1])) * (dt / (2 * dr)) - loss * dt;
    }
  }
  Series profile;
  for (int i = 0; i < points; ++i) profile.push_back({(i + 0.5) * dr, state[i].x});
  return profile;
}

/// The largest relative error of the gauges at `check_time`. Throws if it is more than the cell size explains.
double checked_error(const DamBreak& dam, const Plot& levels) {
  const Series reference = radial_reference(dam);
  double worst = 0;
  for (std::size_t gauge = 0; gauge < levels.curves.size(); ++gauge) {
    worst = std::max(worst, std::abs(levels.curves[gauge].y.at(2) / value_at(reference, dam.gauge_radii()[gauge]) - 1));
  }
  if (!(worst < 0.002 + 2.0 / dam.squares))
    throw RunError(fmt::format("the depth is {:.2f}% off the radial solution", 100 * worst));
  return worst;
}

/// Goes on from `progress`, which it updates.
double median_rate(Job& job, Progress& progress) {
  std::vector<double> rates;
  while (rates.size() < 7 && !progress.done) {
    const double work_before = progress.work;
    const Stopwatch window;
    while (window.seconds() < 0.2 && !progress.done) progress = job.advance();
    rates.push_back((progress.work - work_before) / window.seconds());
  }
  std::ranges::sort(rates);
  return rates.at(rates.size() / 2);
}

Measurement measure(const Case& the_case, Device device, bool per_step) {
  const DamBreak dam = DamBreak::of(the_case);
  const ScratchFolder scratch;
  Log log;
  Job job(solver_type(), the_case, {scratch / "results", device}, log, [](const std::string&) {});
  Progress progress = job.advance();
  while (progress.time < dam.check_time()) progress = job.advance();  // also the warm-up
  const double error = checked_error(dam, job.plots().front());

  const double rate = median_rate(job, progress);
  const double cells = 2.0 * dam.squares * dam.squares;
  return {per_step ? 1e6 * cells / rate : rate, per_step ? "µs a step" : "cell steps/s",
          fmt::format("{} triangles, CFL {}, {:.1f} s in {:.0f} steps, depth within {:.2f}% of the radial solution",
                      format_count(static_cast<std::size_t>(cells)), the_case.get("numerics.cfl").number(),
                      progress.time, progress.work / cells, 100 * error)};
}

Benchmark benchmark(std::string name, std::string_view precision, bool small) {
  const auto dam_for = [small](Device device) {
    if (small) return DamBreak{114};
    return DamBreak{device.is_cuda() ? 1448 : 354};
  };
  return {std::move(name),
          [=](const std::filesystem::path& folder, Device device) {
            return write_dam_break(folder, dam_for(device), small ? 30'000 : 900, precision);
          },
          [=](const Case& the_case, Device device) { return measure(the_case, device, small); }};
}

/// Kato and Phillips's wind mixes a stratified sea, in a basin too wide for its walls to matter in the middle.
struct MixedLayer {
  static constexpr double depth = 100;
  static constexpr double square = 400;
  static constexpr double surface_salinity = 35;
  static constexpr double salinity_gradient = 0.0034;
  static constexpr double frequency = 0.005;  // of that gradient at 15 °C
  static constexpr double friction_velocity = 0.01;
  static constexpr double check_time = 20'000;
  static constexpr int layers = 20;

  static int squares(Device device) { return device.is_cuda() ? 500 : 70; }

  static std::string write(const std::filesystem::path& folder, Device device) {
    write_gmsh(folder / "basin.msh", jittered_mesh(squares(device), square));
    return fmt::format(
        "format = 1\nsolver = \"hydro\"\ntitle = \"Mixed layer\"\ninput.terrain = \"basin.msh\"\n"
        "time = {{ end = 60000, ramp = 0 }}\noutput = {{ interval = 60000, gauge_interval = {} }}\ninitial.level = {}\n"
        "layers.count = {}\nsalinity.initial = [[0, {}], [{}, {}]]\nweather = {{ wind_east = 10, wind_north = 0, "
        "wind_drag = {} }}\n"
        "gauges = [{{ name = \"middle\", position = [0, 0] }}]\n",
        check_time / 2, depth, layers, surface_salinity, depth, surface_salinity + depth * salinity_gradient,
        friction_velocity * friction_velocity * 1025 / (1.225 * 100));
  }

  /// The mixed layer ends where the gauge's last profile is steepest, which is known to a layer's thickness.
  static double checked_ratio(const Table& profiles) {
    const std::vector salinities = profiles.numbers(profiles.columns() - 1);
    const std::span column = std::span(salinities).last(layers);
    const int steepest =
        std::ranges::max(std::views::iota(1, layers), {}, [&](int level) { return column[level - 1] - column[level]; });
    const double ratio =
        depth * (layers - steepest) / layers / (1.05 * friction_velocity * std::sqrt(check_time / frequency));
    if (!(std::abs(ratio - 1) < 0.25))
      throw RunError(fmt::format("the mixed layer is {:.2f} times as deep as it should be", ratio));
    return ratio;
  }

  static Measurement measure(const Case& the_case, Device device) {
    const ScratchFolder scratch;
    Log log;
    Job job(solver_type(), the_case, {scratch / "results", device}, log, [](const std::string&) {});
    Progress progress = job.advance();
    while (progress.time < check_time) progress = job.advance();
    const double ratio = checked_ratio(Table(scratch / "results/gauge_layers.csv"));
    const double rate = median_rate(job, progress);
    job.finish();
    const Value results = read_summary(scratch / "results")["results"];
    return {rate, "prism steps/s",
            fmt::format("{} triangles by {} layers, {:.1f} surface steps to one of the layers, salt conserved to "
                        "{:.0e}, mixed layer {:.2f} of Kato and Phillips's",
                        format_count(static_cast<std::size_t>(results["cells"].number())), layers,
                        results["steps"].number() / results["layers"]["steps"].number(),
                        std::abs(results["layers"]["tracers"]["salinity"]["relative_error"].number()), ratio)};
  }
};

}  // namespace

std::vector<Benchmark> benchmarks() {
  return {benchmark("hydro2d", "double", false),
          benchmark("hydro2d-single", "single", false),
          benchmark("hydro2d-small", "double", true),
          {"hydro3d", MixedLayer::write, MixedLayer::measure}};
}

}  // namespace fieldscope::hydro
