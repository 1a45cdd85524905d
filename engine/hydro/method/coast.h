#pragma once

#include <vector>

#include "engine/compute/buffer.h"
#include "engine/hydro/method/round_kernel.h"

namespace fieldscope::hydro {

/// The memory behind a `Coast` and its weather.
template <class Real, int Sides>
class CoastBuffers {
 public:
  CoastBuffers(const Executor& exec, const Model& model, const Tiling& tiling)
      : model_(model),
        top_level_(tiling.top_level()),
        levels_(exec, tiling.levels),
        earlier_(exec, 3 * levels_.size()),
        passed_(exec, Sides * levels_.size()),
        withheld_(exec, 2 * levels_.size()),
        coriolis_(exec, levels_.size()),
        stress_(exec, 2 * levels_.size()),
        acceleration_(exec, 2 * levels_.size()),
        barometer_(exec, levels_.size()),
        frames_(exec, numbered(model.weather.times)),
        air_(exec, model.weather.air),
        places_(exec, tiling.in_order<Point>(model.weather.places)) {
    coriolis_.upload(tiling.in_order<Real>(model.coriolis));
  }

  Coast<Real> view() {
    return {top_level_,           levels_.data(),   earlier_.data(),
            passed_.data(),       withheld_.data(), model_.layering.count() > 0,
            model_.drag_law,      coriolis_.data(), stress_.data(),
            acceleration_.data(), barometer_.data()};
  }

  DeviceWeather weather() const {
    const Weather& weather = model_.weather;
    return {frames_.data(),
            static_cast<int>(frames_.size()),
            weather.columns,
            weather.rows,
            air_.data(),
            places_.data(),
            weather.wind_drag.value_or(0),
            model_.density,
            {model_.weather_from(), model_.ramp}};
  }

  const Buffer<std::int32_t>& levels() const { return levels_; }
  /// All else is set anew in each round.
  auto& earlier() { return earlier_; }
  const auto& earlier() const { return earlier_; }

 private:
  static Series numbered(const std::vector<double>& times) {
    Series frames;
    for (const double time : times) frames.push_back({time, static_cast<double>(frames.size())});
    return frames;
  }

  const Model& model_;
  int top_level_;
  Buffer<std::int32_t> levels_;
  Buffer<Real> earlier_;
  Buffer<Real> passed_;
  Buffer<Real> withheld_;
  Buffer<Real> coriolis_;
  Buffer<Real> stress_;
  Buffer<Real> acceleration_;
  Buffer<Real> barometer_;
  Buffer<SeriesPoint> frames_;
  Buffer<Air> air_;
  Buffer<Point> places_;
};

}  // namespace fieldscope::hydro
