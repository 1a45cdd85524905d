#include "engine/fracture/method/lattice.h"

#include <algorithm>
#include <optional>
#include <span>

namespace fieldscope::fracture {
namespace {

/// Steps that several bonds must agree on. One that no bond has asked for is zero.
class CommonSteps {
 public:
  explicit CommonSteps(std::size_t count) : steps_(count) {}

  bool allows(std::size_t k, std::int32_t step) const { return steps_[k].value_or(step) == step; }
  void ask(std::size_t k, std::int32_t step) { steps_[k] = step; }
  void write_to(std::span<std::int32_t> steps) const {
    std::ranges::transform(steps_, steps.begin(), [](std::optional<std::int32_t> step) { return step.value_or(0); });
  }

  /// Takes in all bonds of a row, or none if one disagrees.
  bool take(std::span<const Link> row) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (row[k].stiffness != 0 && !allows(k, row[k].step)) return false;
    }
    for (std::size_t k = 0; k < row.size(); ++k) {
      if (row[k].stiffness != 0) ask(k, row[k].step);
    }
    return true;
  }

 private:
  std::vector<std::optional<std::int32_t>> steps_;
};

/// How far back and ahead of its particles a sweep reads.
struct Stretch {
  std::int64_t back = 0;
  std::int64_t ahead = 0;

  static Stretch of(std::span<const std::int32_t> steps) {
    const auto [least, most] = std::ranges::minmax(steps);
    return {std::min(least, 0), std::max(most, 0)};
  }
  bool stays_within(std::int64_t first, std::int64_t last, const Model& model) const {
    return first + back >= 0 && last + ahead < std::ssize(model.places);
  }
};

}  // namespace

Lines Lines::of(const Model& model, std::span<const Link> links) {
  constexpr int reach = UsualStencil::reach;
  const UsualStencil stencil = model.dimension == 3 ? UsualStencil(-reach, reach) : UsualStencil(0, 0);
  const std::span slots = std::span(stencil.members).first(stencil.size);
  const Bonds& bonds = model.bonds;
  const std::size_t length = bonds.stencil.size();
  if (length < slots.size() || length >= slots.size() + slots_at_once ||
      !std::ranges::equal(slots, std::span(bonds.stencil).first(slots.size()), {}, &UsualStencil::Slot::offset))
    return {};

  std::vector<std::optional<Stretch>> stretches(links.size() / length);
  // A sweep may look one line beyond the last.
  Lines lines{std::vector<Line>(stretches.size() * stencil.lines + 1), std::vector<std::int32_t>(bonds.rows.size())};
  std::vector<std::int32_t> steps(stencil.lines);
  for (std::size_t row = 0; row < stretches.size(); ++row) {
    const std::span own = std::span(lines.all).subspan(row * steps.size(), steps.size());
    CommonSteps common(steps.size());
    bool is_regular = true;
    for (std::size_t index = row * length; const auto [offset, line, place] : slots) {
      const Link link = links[index++];
      if (link.stiffness == 0) continue;
      own[line].stiffnesses.at(place) = link.stiffness;
      own[line].step = link.step - offset.x;
      is_regular = is_regular && common.allows(line, own[line].step);
      common.ask(line, own[line].step);
    }
    common.write_to(steps);
    if (is_regular) stretches[row] = Stretch::of(steps);
  }
  for (std::int64_t i = 0; i < std::ssize(bonds.rows); ++i) {
    const auto row = static_cast<std::int32_t>(bonds.rows[i].first / std::ssize(bonds.stencil));
    const std::optional<Stretch>& stretch = stretches[row];
    lines.row_of[i] = stretch && stretch->stays_within(i - reach, i + reach, model) ? row : irregular;
  }
  return lines;
}

Bundles Bundles::of(const Model& model) {
  const Bonds& bonds = model.bonds;
  const auto count = static_cast<std::int32_t>(bonds.stencil.empty() ? 0 : bonds.rows.size());
  Bundles bundles;
  std::vector<std::int32_t> steps(bonds.stencil.size());
  for (std::int32_t first = 0, end = 0; first < count; first = end) {
    CommonSteps common(steps.size());
    const auto joins = [&](std::int32_t i) {
      return (i > first && bonds.rows[i].first == bonds.rows[i - 1].first) ||
             common.take({&bonds.links[bonds.rows[i].first], steps.size()});
    };
    while (end < std::min(first + lanes, count) && joins(end)) ++end;
    common.write_to(steps);
    if (bundles.steps.empty() || !std::ranges::equal(steps, std::span(bundles.steps).last(steps.size())))
      bundles.steps.append_range(steps);
    const bool fits = Stretch::of(steps).stays_within(first, first + lanes - 1, model);
    bundles.all.push_back({first, end - first, fits ? std::ssize(bundles.steps) - std::ssize(steps) : irregular});
  }
  return bundles;
}

}  // namespace fieldscope::fracture
