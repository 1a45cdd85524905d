// Measures how many solver frames the window shows each second, what that costs the solver, and how fast it pans.

#include <QCommandLineParser>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <array>
#include <iostream>
#include <numbers>
#include <vector>

#include <fmt/format.h>

#include "engine/base/statistics.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/solvers.h"
#include "tests/live_bench/cycles.h"
#include "tests/live_bench/waiting.h"
#include "ui/viewport/viewport.h"
#include "ui/window/application.h"
#include "ui/window/case_page.h"
#include "ui/window/main_window.h"

namespace fieldscope {
namespace {

constexpr std::array main_benchmarks{"hydro2d", "unwrap-4mpx", "piv-series", "plasma-mcc", "fracture-lattice"};
constexpr double warm_up_seconds = 1;
constexpr double timed_seconds = 5;

struct Trial {
  double speed = 0;  ///< work a second
  double frame_rate = 0;
  double longest_stall = 0;  ///< s
};

/// Times a run after a warm-up, and then stops it.
Trial follow(Run& run, const int& frames_shown) {
  struct Reading {
    double seconds;
    double work;
    int frames;
  };
  std::vector<Reading> readings;
  Stopwatch running;
  const double stall = wait_until([&] {
    const RunStatus status = run.status();
    const bool advanced = readings.empty() || status.progress.work > readings.back().work;
    if (status.state == RunState::preparing) running.restart();
    if (running.seconds() > warm_up_seconds + timed_seconds) {
      run.stop();
    } else if (status.state == RunState::running && running.seconds() > warm_up_seconds && advanced) {
      readings.push_back({status.seconds_elapsed, status.progress.work, frames_shown});
    }
    return status.ended();
  });
  if (run.status().state == RunState::failed) throw RunError(run.status().failure.message);
  if (readings.size() < 10) throw RunError("the run was too short to measure");
  const Reading first = readings.front();
  const Reading last = readings.back();
  const double seconds = last.seconds - first.seconds;
  return {(last.work - first.work) / seconds, (last.frames - first.frames) / seconds, stall};
}

Trial without_window(const Case& the_case, Device device) {
  const ScratchFolder scratch;
  Run run(solver_for(the_case), the_case, {scratch / "results", device});
  return follow(run, 0);
}

Trial in_window(ui::CasePage& page) {
  int frames_shown = 0;
  const QObject counter;
  QObject::connect(&page.viewport(), &ui::Viewport::frameShown, &counter, [&] { ++frames_shown; });
  page.session().start();
  const Trial trial = follow(dynamic_cast<Run&>(*page.session().source()), frames_shown);
  wait_until([&] { return !page.session().running() && page.viewport().upToDate(); });
  std::filesystem::remove_all(page.session().resultFolder());
  return trial;
}

struct Figures {
  double frame_rate;
  double percent_lost;
  double longest_stall;
};

ui::CasePage& open_in(ui::MainWindow& window, const Case& the_case) {
  exit_on_failure(window);
  window.resize(1280, 800);
  window.show();
  window.open(the_case.file());
  const double opening = wait_until([&] { return window.page() && window.page()->viewport().upToDate(); });
  const bool interop = window.page()->viewport().picture().transfer == ui::Transfer::interop;
  std::cerr << fmt::format("{}: {}; longest stall while the window and OpenGL start: {:.0f} ms\n",
                           the_case.schema().solver, interop ? "interop" : "host copy", 1000 * opening);
  return *window.page();
}

/// Pans in a circle while zooming from the whole scene to a hundredth of its width and back. Returns how many freshly
/// sampled pictures reach the screen each second.
double roam(ui::Viewport& viewport) {
  int pictures = 0;
  const QObject counter;
  QObject::connect(&viewport, &ui::Viewport::pictureChanged, &counter, [&] { ++pictures; });
  const Stopwatch roaming;
  const double stall = wait_until([&] {
    const double turn = 2 * std::numbers::pi * roaming.seconds() / timed_seconds;
    viewport.view().moveCamera([&](ui::Camera& camera) {
      camera.fit();
      camera.zoom(std::pow(10, 1 - std::cos(turn)), viewport.rect().center());
      camera.pan({}, 150 * QPointF(std::cos(3 * turn), std::sin(3 * turn)));
    });
    return roaming.seconds() > timed_seconds;
  });
  std::cerr << fmt::format("panning {}: {:.1f} frames/s, longest stall {:.0f} ms\n",
                           viewport.picture().subject()->field.key, pictures / timed_seconds, 1000 * stall);
  return pictures / timed_seconds;
}

/// The lower rate, of the largest scene's fringes and of its result.
double measure_panning(Device device) {
  const ScratchFolder scratch;
  ui::MainWindow window(device.id());
  ui::CasePage& page = open_in(window, create_benchmark_case("unwrap", scratch.path(), device));
  const double on_fringes = roam(page.viewport());
  page.session().start();
  const auto& run = dynamic_cast<Run&>(*page.session().source());
  std::size_t most_bytes = 0;
  const double stall = wait_until([&] {
    most_bytes = std::max(most_bytes, device.total_memory() - device.free_memory());
    return !page.session().running() && page.viewport().upToDate();
  });
  std::cerr << fmt::format("unwrap: {:.2f} s, at most {} in use on the device, longest stall {:.0f} ms\n",
                           run.status().seconds_elapsed, format_bytes(most_bytes), 1000 * stall);
  return std::min(on_fringes, roam(page.viewport()));
}

/// Makes a benchmark outlast the trial.
void lengthen(Case& the_case) {
  if (the_case.schema().solver == "fracture") the_case.set("analysis.end", 10 * the_case.get("analysis.end").number());
  if (the_case.schema().solver == "unwrap") {
    for (int pair = 0; pair < 400; ++pair)
      create_hard_link(the_case.locate("interferogram.tif"), the_case.locate(fmt::format("pair-{:03}.tif", pair)));
    the_case.set("input.interferogram", "pair-*.tif");
  }
  write_case(the_case);
}

Figures measure(const char* name, Device device, int repeats) {
  const ScratchFolder scratch;
  Case the_case = create_benchmark_case(name, scratch.path(), device);
  lengthen(the_case);
  ui::MainWindow window(device.id());
  ui::CasePage& page = open_in(window, the_case);

  std::vector<double> frame_rates;
  std::vector<double> losses;
  double longest_stall = 0;
  for (int i = 0; i < repeats; ++i) {
    const Trial alone = without_window(the_case, device);
    const Trial watched = in_window(page);
    frame_rates.push_back(watched.frame_rate);
    losses.push_back(100 * (1 - watched.speed / alone.speed));
    longest_stall = std::max(longest_stall, watched.longest_stall);
    std::cerr << fmt::format("{}: {:.3g}/s alone, {:.3g}/s at {:.1f} frames/s, longest stall {:.0f} ms\n", name,
                             alone.speed, watched.speed, watched.frame_rate, 1000 * watched.longest_stall);
  }
  return {median(frame_rates), median(losses), longest_stall};
}

QJsonObject entry_for(Device device, const char* name, double value, const char* unit) {
  return {{"name", name}, {"device", device.name().c_str()}, {"value", value}, {"unit", unit}};
}

void report_cycles(const std::string& request, int cycles) {
  const Endurance found = measure_cycles(request, cycles);
  const auto entry = std::bind_front(entry_for, select_device(request));
  std::cout << QJsonDocument(QJsonArray{entry("window-start", found.start_seconds, "s"),
                                        entry("host-growth", found.host_growth, "bytes a cycle"),
                                        entry("device-growth", found.device_growth, "bytes a cycle")})
                   .toJson()
                   .toStdString();
}

void report(Device device, int repeats, const QString& only) {
  std::vector<Figures> all;
  all.reserve(main_benchmarks.size());
  for (const char* name : main_benchmarks) {
    if (QString(name).startsWith(only)) all.push_back(measure(name, device, repeats));
  }
  if (all.empty()) throw InputError("no benchmark begins with " + only.toStdString());
  const auto entry = std::bind_front(entry_for, device);
  QJsonArray worst{
      entry("live", std::ranges::min(all, {}, &Figures::frame_rate).frame_rate, "frames/s"),
      entry("live-cost", std::ranges::max(all, {}, &Figures::percent_lost).percent_lost, "% of solver speed lost"),
      entry("live-stall", 1000 * std::ranges::max(all, {}, &Figures::longest_stall).longest_stall, "ms")};
  if (only.isEmpty()) worst.append(entry("live-pan", measure_panning(device), "frames/s"));
  std::cout << QJsonDocument(worst).toJson().toStdString();
}

}  // namespace
}  // namespace fieldscope

int main(int argc, char** argv) {
  const fieldscope::ScratchFolder settings;
  for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(folder, settings.path().c_str());
  const fieldscope::ui::Application application(argc, argv);
  QCommandLineParser command;
  command.addHelpOption();
  command.addOptions({{"device", "auto, cpu or cuda[:N]", "device", "auto"},
                      {"repeats", "How many pairs of runs to take the median of", "count", "3"},
                      {"only", "The start of the name of one benchmark", "name"},
                      {"cycles", "Instead, open, run and close so many cases, and measure memory", "count"}});
  command.process(application);
  try {
    if (command.isSet("cycles")) {
      fieldscope::report_cycles(command.value("device").toStdString(), std::max(1, command.value("cycles").toInt()));
      return 0;
    }
    fieldscope::report(fieldscope::select_device(command.value("device").toStdString()),
                       std::max(1, command.value("repeats").toInt()), command.value("only"));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
