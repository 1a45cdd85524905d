#include "engine/piv/results/series.h"

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/piv/method/overview.h"
#include "engine/run/result_folder.h"

namespace fieldscope::piv {
namespace {

constexpr std::array extensions{".vti", ".csv", ".dat"};  // in the order of SeriesFormat

}  // namespace

Series::Series(const Settings& settings, const Recording& recording, const Geometry& geometry,
               const RunContext& context)
    : settings_(settings),
      recording_(recording),
      geometry_(geometry),
      context_(context),
      pairs_(context.own_items(recording.pairs)),
      statistics_(geometry.nodes()),
      profile_sums_(geometry.voxels.extent.z) {}

Series::Figures Series::figures_of(std::span<const Node> nodes) {
  Figures sums{};
  for (const Node& node : nodes) {
    sums.replaced_share += node.flag == Flag::outlier || node.flag == Flag::no_signal ? 1 : 0;
    if (node.flag != Flag::valid) continue;
    sums = {sums.valid_share + 1, sums.replaced_share, sums.correlation + node.correlation,
            sums.mean_shift + length(node.shift.as<double>())};
  }
  const auto all = static_cast<double>(nodes.size());
  const double valid = std::max(sums.valid_share, 1.0);
  return {sums.valid_share / all, sums.replaced_share / all, sums.correlation / valid, sums.mean_shift / valid};
}

std::string Series::file_of(std::size_t pair) const {
  return fmt::format("pairs/{:06}{}", number_of(pair), extensions.at(static_cast<int>(settings_.series_format)));
}

std::vector<std::string> Series::files_of(Part pairs) const {
  std::vector<std::string> names(settings_.series_format == SeriesFormat::none ? 0 : pairs.count);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = file_of(pairs.first + i);
  return names;
}

void Series::add(const Analyser& analyser) {
  const std::size_t pair = done();
  last_ = analyser.field()->nodes.download();
  std::ranges::transform(profile_sums_, depth_profile(*analyser.volume()), profile_sums_.begin(), std::plus<>{});
  statistics_.add(last_);
  figures_.push_back(figures_of(last_));
  if (recording_.pairs == 1 || settings_.series_format == SeriesFormat::none) return;

  if (!std::exchange(claimed_, true)) context_.results.claim_all(files_of({0, pairs_.count}));
  wait_for_files(8);
  writing_.push_back(std::async(
      std::launch::async, [file = context_.results.claim(file_of(pair)), lattice = geometry_.nodes(), nodes = last_,
                           factor = scale()] { write_lattice_file(file, flow_of(lattice, nodes, factor)); }));
}

void Series::wait_for_files(std::size_t most_left) {
  while (writing_.size() > most_left) {
    std::future<void> oldest = std::move(writing_.front());
    writing_.pop_front();
    oldest.get();
  }
}

LatticeData Series::result() const {
  return recording_.pairs == 1 ? flow_of(geometry_.nodes(), last_, scale()) : statistics_.result(scale());
}

std::vector<Plot> Series::plots() const {
  std::vector<Plot> all{{"Brightness along Z",
                         fmt::format("Z ({})", settings_.calibration.unit_name()),
                         "Mean brightness",
                         {},
                         {{"First exposure"}}}};
  for (std::size_t z = 0; z < profile_sums_.size() && done() > 0; ++z)
    all.back().append(geometry_.voxels.at({0, 0, static_cast<double>(z)}).z,
                      std::array{profile_sums_[z] / static_cast<double>(done())});
  if (recording_.pairs == 1) return all;
  all.push_back({"Pairs", "Pair", "%", {}, {{"Valid vectors"}, {"Correlation"}}});
  for (auto number = static_cast<double>(number_of(0)); const Figures& pair : figures_)
    all.back().append(number++, std::array{100 * pair.valid_share, 100 * pair.correlation});
  return all;
}

void Series::save(Archive& checkpoint) {
  wait_for_files(0);
  statistics_.save(checkpoint);
  checkpoint.put("figures", figures_);
  checkpoint.put("profile", profile_sums_);
}

void Series::restore(const Archive& checkpoint) {
  const std::size_t count = checkpoint.get<Figures>("figures").size();
  // A single pair is done again, for the window to show its volume. So is a series that has lost a file.
  if (recording_.pairs == 1 || count > pairs_.count) return;
  const auto is_there = [&](const std::string& name) { return exists(context_.results.path() / name); };
  if (std::ranges::all_of(files_of({0, count}), is_there)) add_saved(checkpoint);
}

std::vector<std::string> Series::add_saved(const Archive& checkpoint) {
  const std::vector figures = checkpoint.get<Figures>("figures");
  const Part added{done(), figures.size()};
  if (added.end() > pairs_.count) throw InputError("the parts hold more pairs than the series has");
  figures_.append_range(figures);
  statistics_.add_saved(checkpoint);
  std::ranges::transform(profile_sums_, checkpoint.get<double>("profile", profile_sums_.size()), profile_sums_.begin(),
                         std::plus<>{});
  return files_of(added);
}

void Series::write_tables() const {
  std::string table = "z,mean brightness\n";
  for (std::size_t z = 0; z < profile_sums_.size(); ++z)
    table += fmt::format("{:.7g},{:.6g}\n", geometry_.voxels.at({0, 0, static_cast<double>(z)}).z,
                         profile_sums_[z] / static_cast<double>(done()));
  write_file(context_.results.claim("z_profile.csv"), table);
  if (recording_.pairs == 1) return;

  table = "pair,images of the first camera,valid share,replaced share,correlation,mean shift (voxels)\n";
  std::vector<TimedFile> members;
  for (std::size_t pair = 0; const Figures& f : figures_) {
    table += fmt::format("{},{},{:.5f},{:.5f},{:.4f},{:.4f}\n", number_of(pair),
                         csv_text(recording_.describe(pairs_.first + pair, 0)), f.valid_share, f.replaced_share,
                         f.correlation, f.mean_shift);
    if (settings_.series_format == SeriesFormat::vtk)
      members.push_back({static_cast<double>(number_of(pair)), file_of(pair)});
    ++pair;
  }
  write_file(context_.results.claim("pairs.csv"), table);
  if (!members.empty()) write_vtk_series(context_.results.claim("pairs.pvd"), members);
}

Value Series::write_results() {
  wait_for_files(0);
  Value summary = Value::Table{{"pairs", done()},
                               {"vectors", geometry_.nodes().extent.size()},
                               {"voxel", geometry_.voxels.spacing.x},
                               {"length_unit", settings_.calibration.unit_name()}};
  if (done() == 0) return summary;
  const LatticeData data = result();
  std::vector<std::filesystem::path> files;
  files.reserve(extensions.size());
  for (const std::string extension : extensions)
    files.push_back(context_.results.claim((recording_.pairs == 1 ? "vectors" : "statistics") + extension));
  parallel_for(files.size(), [&](std::size_t i) { write_lattice_file(files[i], data); }, 1);
  write_tables();

  for (const auto& [key, member] : {std::pair{"valid_share", &Figures::valid_share},
                                    {"replaced_share", &Figures::replaced_share},
                                    {"correlation", &Figures::correlation},
                                    {"mean_shift", &Figures::mean_shift}}) {
    double sum = 0;
    for (const Figures& pair : figures_) sum += pair.*member;
    summary.edit(key) = sum / static_cast<double>(done());
  }
  const double valid = summary["valid_share"].number();
  context_.log.note(
      fmt::format("{:.1f}% of the vectors are valid, and {:.1f}% were replaced. The mean shift is {:.2f} voxels.",
                  100 * valid, 100 * summary["replaced_share"].number(), summary["mean_shift"].number()));
  if (const auto poor = std::ranges::count_if(figures_, [](const Figures& pair) { return pair.valid_share < 0.5; });
      poor > 0) {
    context_.log.warn(
        fmt::format("In {} of {} pairs, under half of the vectors are valid. Check the images, their pairing, the "
                    "calibration, the window and the largest shift.",
                    poor, done()));
  }
  return summary;
}

}  // namespace fieldscope::piv
