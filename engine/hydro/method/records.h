#pragma once

#include <vector>

#include "engine/compute/buffer.h"
#include "engine/hydro/method/clock_kernel.h"
#include "engine/hydro/method/shallow_water.h"

namespace fieldscope::hydro {

/// The memory behind a `Recorder`.
class Records {
 public:
  Records(const Executor& exec, const Model& model, const Tiling& tiling)
      : gauge_cells_(exec, tiling.renumber(model.gauge_cells)),
        first_sides_(exec, first_sides(model)),
        sides_(exec, section_sides(model, tiling)),
        times_(exec, ShallowWater::most_steps_at_once),
        states_(exec, times_.size() * model.gauge_cells.size()),
        discharges_(exec, times_.size() * model.sections.size()) {}

  Recorder view() {
    return {static_cast<int>(gauge_cells_.size()),
            gauge_cells_.data(),
            static_cast<int>(sections()),
            first_sides_.data(),
            sides_.data(),
            times_.data(),
            states_.data(),
            discharges_.data()};
  }

  GaugeRecords download(std::size_t steps) const {
    if (gauge_cells_.size() + sections() == 0) return {};
    const Executor& exec = times_.executor();
    return {times_.download(exec, steps), states_.download(exec, steps * gauge_cells_.size()),
            discharges_.download(exec, steps * sections())};
  }

 private:
  std::size_t sections() const { return first_sides_.size() - 1; }

  static std::vector<std::int32_t> first_sides(const Model& model) {
    std::vector<std::int32_t> first{0};
    for (const Section& section : model.sections)
      first.push_back(first.back() + static_cast<std::int32_t>(section.sides.size()));
    return first;
  }

  static std::vector<Index> section_sides(const Model& model, const Tiling& tiling) {
    std::vector<Index> sides;
    for (const Section& section : model.sections) {
      for (const auto [cell, side] : section.sides)
        sides.push_back(side * std::ssize(model.bed) + tiling.renumbered[cell]);
    }
    return sides;
  }

  Buffer<std::int32_t> gauge_cells_;
  Buffer<std::int32_t> first_sides_;
  Buffer<Index> sides_;
  Buffer<double> times_;
  Buffer<Conserved<double>> states_;
  Buffer<double> discharges_;
};

}  // namespace fieldscope::hydro
