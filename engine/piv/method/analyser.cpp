#include "engine/piv/method/analyser.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/piv/method/deformation.h"
#include "engine/piv/method/filters.h"
#include "engine/piv/method/mart.h"
#include "engine/piv/method/overview.h"
#include "engine/piv/method/validation.h"

namespace fieldscope::piv {
namespace {

Windows last_windows(Extent3 voxels, const CorrelationOptions& options) {
  const auto step = static_cast<int>(std::lround(options.window * (1 - options.overlap)));
  if (step < shortest_step)
    throw InputError(fmt::format("this puts vectors {} voxels apart, and {} is the least", step, shortest_step),
                     "correlation.overlap");
  return Windows::within(voxels, options.window, step);
}

/// A predictor needs neither the finest voxels nor the most overlap.
Windows first_windows(Extent3 voxels, const CorrelationOptions& options) {
  if (options.passes == 0) return last_windows(voxels, options);
  const int for_shift = static_cast<int>(3 * options.largest_shift.value_or(0));
  const int side = options.first_window.value_or((std::max({options.window, for_shift, 48}) + 7) / 8 * 8) / 2;
  return Windows::within(voxels, side, side / 2, 2);
}

int reach_in(const Windows& first, const CorrelationOptions& options) {
  const int reach =
      options.largest_shift ? static_cast<int>(std::ceil(*options.largest_shift / first.bin)) : first.side / 3;
  if (reach > (first.side - 3) / 2)
    throw InputError(fmt::format("windows of {} voxels find shifts of at most {}", first.side * first.bin,
                                 (first.side - 3) / 2 * first.bin),
                     "correlation.largest_shift");
  return reach;
}

}  // namespace

AnalysisPlan::AnalysisPlan(Device device, Extent3 voxels, std::span<const Projection> projections,
                           const ReconstructionOptions& mart, const CorrelationOptions& correlation_options,
                           std::size_t memory_limit)
    : bricks{voxels},
      reconstruction(mart),
      correlation(correlation_options),
      last(last_windows(voxels, correlation)),
      first(first_windows(voxels, correlation)),
      first_reach(reach_in(first, correlation)),
      reach((first_reach + 1) * first.bin + 2 * correlation.passes) {
  constexpr std::size_t bytes_per_pixel = 40;  // raw, cleaned and background images, and their filters
  constexpr std::size_t bytes_per_block = 200;
  const Index overhang = last.side / last.step;
  std::size_t other_bytes = FftCorrelator::bytes_for(device, first) + bytes_per_block * (last.nodes.x + overhang) *
                                                                          (last.nodes.y + overhang) *
                                                                          (last.nodes.z + overhang);
  other_bytes += 3 * sizeof(float) * overview_of(voxels).size();
  for (const Projection& projection : projections)
    other_bytes += static_cast<std::size_t>(bytes_per_pixel * projection.size.area() / std::pow(projection.scale, 2)) +
                   sizeof(Footprint) * bricks.count();
  const bool deforms = correlation.passes > 0;
  memory = MemoryPlan::within(memory_limit, bricks, other_bytes, sizeof(int) * (deforms ? 1 : 2),
                              deforms ? std::max(2 * reach + 12, first.side / 2) : first.side);
}

Analyser::Analyser(const Executor& exec, const AnalysisPlan& plan, std::span<const Projection> projections)
    : exec_(exec), plan_(plan), correlator_(exec, plan.first, plan.first_reach) {
  for (const Projection& projection : projections) {
    scales_.push_back(projection.scale);
    footprints_.emplace_back(exec, projection.footprints);
  }
}

void Analyser::begin(Exposures<DeviceImage> images) {
  second_.reset();
  volumes_.clear();
  field_.reset();
  steps_.clear();
  images_ = std::move(images);
  for (std::size_t exposure = 0; exposure < images_.size(); ++exposure) {
    for (std::size_t camera = 0; camera < scales_.size(); ++camera) {
      if (scales_[camera] < 1) images_[exposure][camera] = shrunk(images_[exposure][camera], scales_[camera]);
    }
    steps_.emplace_back(Stage::reconstructing, "first guess", [this, exposure] {
      volumes_.push_back(first_guess(exec_, plan_.bricks, sights(exposure),
                                     static_cast<float>(plan_.reconstruction.faintest), plan_.memory));
    });
  }
  for (int iteration = 0; iteration < plan_.reconstruction.iterations; ++iteration) {
    steps_.emplace_back(Stage::reconstructing, fmt::format("MART iteration {}", iteration + 1), [this] {
      for (std::size_t exposure = 0; exposure < volumes_.size(); ++exposure)
        iterate_mart(volumes_[exposure], sights(exposure), plan_.reconstruction);
    });
  }
  steps_.emplace_back(Stage::correlating, "FFT pass", [this] { predict(); });
  // Coarser cells at first catch what the predictor has missed by a few voxels.
  for (int pass = 0; pass < plan_.correlation.passes; ++pass)
    steps_.emplace_back(Stage::correlating, fmt::format("deformation pass {}", pass + 1),
                        [this, bin = pass < plan_.correlation.passes / 3 ? 2 : 1] { deform(bin); });
  planned_steps_ = steps_.size();
}

void Analyser::step() {
  steps_.front().work();
  last_step_ = steps_.front().name;
  steps_.pop_front();
  if (steps_.empty()) second_.reset();
}

std::vector<Sight> Analyser::sights(std::size_t exposure) const {
  std::vector<Sight> all;
  all.reserve(footprints_.size());
  for (std::size_t camera = 0; camera < footprints_.size(); ++camera)
    all.push_back({images_.at(exposure)[camera].view(), footprints_[camera].data()});
  return all;
}

void Analyser::predict() {
  DenseSlab first(volumes_[0], plan_.first.bin);
  const int slab_rows = plan_.memory.band_rows * brick_side;
  field_ = correlator_.correlate(first, second_.emplace(volumes_[1], plan_.first.bin), slab_rows);
  validate(*field_, static_cast<float>(plan_.correlation.median_threshold), plan_.correlation.passes > 0 ? 2 : 0);
}

void Analyser::deform(int bin) {
  DenseSlab& second = second_ && second_->bin() == bin ? *second_ : second_.emplace(volumes_[1], bin);
  // Only the last pass rejects a weak correlation, which an earlier one may yet improve.
  const auto least_correlation = static_cast<float>(steps_.size() == 1 ? plan_.correlation.least_correlation : 0);
  if (!field_) return;
  field_ = deformed_pass(volumes_[0], second, *field_, plan_.last, plan_.reach, least_correlation);
  validate(*field_, static_cast<float>(plan_.correlation.median_threshold), 0);
}

}  // namespace fieldscope::piv
