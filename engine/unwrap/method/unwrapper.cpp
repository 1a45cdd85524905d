#include "engine/unwrap/method/unwrapper.h"

#include <cmath>

#include "engine/unwrap/method/bridges.h"
#include "engine/unwrap/method/guide.h"
#include "engine/unwrap/method/surface.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

template <class T>
void release(Buffer<T>& buffer) {
  buffer = Buffer<T>(buffer.executor(), 0);
}

}  // namespace

Unwrapper::Unwrapper(const Executor& exec, const Interferogram& input, const MethodOptions& options, bool ring_by_ring)
    : exec_(exec),
      options_(options),
      signal_(upload_signal(exec, input, options.least_coherence)),
      filter_(std::make_unique<GoldsteinFilter>(exec, input.extent, options)),
      one_side_(exec, 0),
      filtered_(exec, 0),
      guide_(exec, 0),
      components_{Buffer<int>(exec, 0), 0} {
  for (const int side : signal_.sides()) plan_guide(side);
  plan(Stage::filtering, [this] {
    if (!signal_.coherence) signal_.coherence = estimate_coherence(signal_, guide_);
    weigh_by_coherence(signal_, guide_);
    filter_.reset();
    release(signal_.samples);
  });

  plan_growth(ring_by_ring);

  plan_rounds(Stage::merging, tuning::first_score, tuning::trusted_score, 12);
  plan(Stage::merging, [this] { components_ = number_groups(*merger_, options_.smallest_component); });

  if (options.bridge) plan(Stage::bridging, [this] { add_bridges(*merger_); });
  plan_rounds(Stage::bridging, tuning::bridge_score, tuning::last_score, 8);
  plan_repeats(Stage::bridging, [this] { return merger_->merge(tuning::last_score, tuning::mainland); });

  plan(Stage::repairing, [this] { level_groups(*merger_); });
  plan(Stage::repairing, [this] {
    solution_ = snap_to_guide(signal_, *merger_, components_);
    merger_.reset();
    growth_.reset();
    release(guide_);
  });
  planned_steps_ = steps_.size();
}

void Unwrapper::step() {
  if (!steps_.front().work()) steps_.pop_front();
}

void Unwrapper::plan(Stage stage, const std::function<void()>& work) {
  plan_repeats(stage, [work] {
    work();
    return false;
  });
}

void Unwrapper::plan_repeats(Stage stage, std::function<bool()> work) { steps_.push_back({stage, std::move(work)}); }

/// Each side of a fault is filtered without the other, which would be smeared into it.
void Unwrapper::plan_guide(int side) {
  const Buffer<Complex>& samples = side == 0 ? signal_.samples : one_side_;
  plan(Stage::filtering, [this, side, &samples] {
    if (side != 0) one_side_ = seen_from(signal_, side);
    filtered_ = filter_->first_estimate(samples, *signal_.residues);
  });
  for (int pass = 0; pass < filter_->passes(); ++pass)
    plan(Stage::filtering, [this, pass, &samples] { filter_->add_pass(pass, samples, filtered_); });
  plan(Stage::filtering, [this, side] {
    release(one_side_);
    if (side < 0) {
      join_sides(signal_, guide_, guide_of(filtered_, signal_.extent));
    } else {
      guide_ = guide_of(filtered_, signal_.extent);
    }
    release(filtered_);
  });
}

/// A tile grows in fast memory from start to end, so to be watched it starts again with more rings each time.
void Unwrapper::plan_growth(bool ring_by_ring) {
  plan_repeats(Stage::growing, [this, rings = ring_by_ring ? 1 : tile_area]() mutable {
    merger_.reset();
    growth_ = grow_regions(signal_, guide_, rings);
    merger_.emplace(signal_, guide_, *growth_);
    grown_pixels_ = growth_->grown_pixels;
    rings += 1 + rings / 5;
    return !growth_->complete;
  });
}

/// The score that a border needs falls by the same factor each round. The last is kept until nothing more merges.
void Unwrapper::plan_rounds(Stage stage, float first_score, float last_score, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const float score =
        first_score * std::pow(last_score / first_score, static_cast<float>(round) / static_cast<float>(rounds));
    plan(stage, [this, score] { merger_->merge(score); });
  }
  plan_repeats(stage, [this, last_score] { return merger_->merge(last_score); });
}

}  // namespace fieldscope::unwrap
