#include "engine/unwrap/results/stack_check.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/run/result_folder.h"

namespace fieldscope::unwrap {
namespace {

double missed_share(std::span<const Closure> closures) {
  Index missed = 0;
  Index labelled = 0;
  for (const Closure& closure : closures) {
    missed += closure.missed_pixels();
    labelled += closure.pixels();
  }
  return static_cast<double>(missed) / static_cast<double>(std::max<Index>(labelled, 1));
}

}  // namespace

std::vector<Triplet> triplets_of(const Stack& stack) {
  std::vector<std::optional<Dates>> dates;
  std::ranges::transform(stack.pairs, std::back_inserter(dates), &Pair::dates);
  return triplets_of(dates);
}

StackCheck::StackCheck(const Stack& stack, bool correct, PairWriter& writer, std::vector<Correction> earlier)
    : stack_(stack),
      correct_(correct),
      writer_(writer),
      triplets_(triplets_of(stack)),
      corrections_(std::move(earlier)),
      misses_(stack.grid.size(), no_value) {}

double StackCheck::fraction() const {
  return ((first_pass_ ? 0 : 1) + static_cast<double>(next_) / static_cast<double>(triplets_.size())) / 2;
}

UnwrappedPair StackCheck::read(std::size_t pair) const {
  UnwrappedPair unwrapped{writer_.files().read(stack_.pairs[pair], products::unwrapped),
                          writer_.files().read(stack_.pairs[pair], products::components)};
  std::vector<Correction> undoing;
  for (const Correction& made : corrections_) {
    if (first_pass_ && made.pair == pair) undoing.push_back({pair, made.component, -made.cycles});
  }
  if (!undoing.empty()) apply_corrections(undoing, {stack_.grid.rows, stack_.grid.columns}, unwrapped);
  return unwrapped;
}

void StackCheck::step(Frame& last_pair) {
  if (!pending_.empty()) {
    correct_next_pair(last_pair);
  } else if (next_ < triplets_.size()) {
    const Triplet& triplet = triplets_[next_++];
    const std::array pairs{read(triplet.pairs[0]), read(triplet.pairs[1]), read(triplet.pairs[2])};
    (first_pass_ ? before_ : after_).push_back(measure_closure(triplet, pairs, misses_));
  } else {
    end_first_pass();
  }
}

void StackCheck::end_first_pass() {
  first_pass_ = false;
  if (correct_) pending_ = find_corrections(before_, corrections_);
  if (pending_.empty() && corrections_.empty()) {
    after_ = before_;
  } else {
    next_ = 0;
    std::ranges::fill(misses_, no_value);
  }
}

void StackCheck::correct_next_pair(Frame& last_pair) {
  const std::size_t pair = pending_.front().pair;
  const auto end =
      std::ranges::find_if(pending_, [&](const Correction& correction) { return correction.pair != pair; });
  UnwrappedPair unwrapped = read(pair);
  apply_corrections({pending_.begin(), end}, {stack_.grid.rows, stack_.grid.columns}, unwrapped);
  writer_.rewrite(stack_.pairs[pair], unwrapped, pair + 1 == stack_.pairs.size() ? &last_pair : nullptr);
  corrections_.insert(corrections_.end(), pending_.begin(), end);
  pending_.erase(pending_.begin(), end);
}

Value StackCheck::write(const RunContext& context, Frame& shown) const {
  const Product& map = products::closure_errors;
  const std::string name = fmt::format("{}.tif", map.key);
  GeoTiffHeader header = stack_.header_of(stack_.pairs.front());
  write_geotiff(context.results.claim(name),
                {header.grid, header.placed, header.control_points, {}, map.label, map.unit, map.storage}, misses_);
  shown.fields[map.key] = std::make_shared<Buffer<float>>(context.exec, misses_);
  shown.stored_in[map.key] = name;

  std::string table = "first pair,second pair,spanning pair,labelled pixels,missed before,missed after\n";
  for (std::size_t i = 0; i < triplets_.size(); ++i) {
    for (const std::size_t pair : triplets_[i].pairs) table += csv_text(stack_.pairs[pair].name) + ",";
    table += fmt::format("{},{},{}\n", before_[i].pixels(), before_[i].missed_pixels(), after_[i].missed_pixels());
  }
  write_file(context.results.claim("triplets.csv"), table);
  table = "pair,component,cycles added\n";
  for (const Correction& correction : corrections_)
    table += fmt::format("{},{},{}\n", csv_text(stack_.pairs[correction.pair].name), correction.component,
                         correction.cycles);
  write_file(context.results.claim("corrections.csv"), table);

  context.log.note(fmt::format("In {} triplet{}, {:.3f}% of the labelled pixels miss closure.", triplets_.size(),
                               triplets_.size() == 1 ? "" : "s", 100 * missed_share(after_)));
  if (missed_share(after_) > 0.2)
    context.log.warn("So many pixels miss closure that the stack cannot be trusted. Check its dates, signs and width.");
  if (!corrections_.empty())
    context.log.note(fmt::format("Corrected components: {}. Before that, {:.3f}% missed it.", corrections_.size(),
                                 100 * missed_share(before_)));
  return Value::Table{{"triplets", triplets_.size()},
                      {"missed_share_before", missed_share(before_)},
                      {"missed_share", missed_share(after_)},
                      {"corrected_components", corrections_.size()}};
}

Plot closure_plot(std::span<const Closure> before, std::span<const Closure> after) {
  Plot plot{"Closure", "Triplet", "Pixels that miss it (%)", {}, {{"Before correction"}, {"After correction"}}};
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double corrected = i < after.size() ? 100 * missed_share(after.subspan(i, 1)) : no_value;
    plot.append(static_cast<double>(i + 1), std::array{100 * missed_share(before.subspan(i, 1)), corrected});
  }
  return plot;
}

}  // namespace fieldscope::unwrap
