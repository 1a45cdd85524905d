#include "engine/plasma/results/guard.h"

#include <fmt/format.h>

#include "engine/plasma/setup/resolution.h"

namespace fieldscope::plasma {

Guard::Guard(const Setup& setup, Log& log) : setup_(setup), log_(log) {
  for (const Shortfall& shortfall : shortfalls(setup, {setup.outlooks})) reported_[shortfall.topic] = shortfall.excess;
}

Index2 Guard::block() const {
  const Index2 nodes = setup_.model.domain.nodes;
  return {std::max(8, nodes.x / 48), std::max(8, nodes.y / 48)};
}

std::string Guard::densest_place(const std::vector<std::vector<Outlook>>& places) const {
  const auto density = [](const std::vector<Outlook>& place) {
    return std::ranges::max(place, {}, &Outlook::density).density;
  };
  const auto densest = std::ranges::max_element(places, {}, density);
  const Domain& domain = setup_.model.domain;
  const auto [row, column] =
      std::div(static_cast<int>(densest - places.begin()), (domain.nodes.x + block().x - 1) / block().x);
  return fmt::format("The plasma is densest near ({:.3g}, {:.3g}) m, with {:.2g} m⁻³.",
                     std::min((column + 0.5) * block().x * domain.spacing.x, domain.size().x),
                     std::min((row + 0.5) * block().y * domain.spacing.y, domain.size().y), density(*densest));
}

void Guard::watch_counts(const Plasma& plasma, const Survey& blocks) {
  most_particles_.resize(setup_.model.kinds.size());
  for (int kind = 0; kind < setup_.model.species(); ++kind) {
    const double count = blocks.moments(kind).count;
    double& most = most_particles_[kind] = std::max(most_particles_[kind], count);
    if (count > std::min(most / 20, 1000.0) || std::isnan(most) || most == 0) continue;
    log_.warn(fmt::format(
        "At {:.3g} s: Only {:.0f} of {:.0f} simulated {} are left, too few for any statistics. If they should not be "
        "dying out, lower particles.density.",
        static_cast<double>(plasma.step()) * setup_.model.step, count, most, setup_.settings.species[kind].name));
    most = NAN;
  }
}

void Guard::check(const Plasma& plasma, const Survey& blocks) {
  constexpr double fewest = 50;  // particles that a mean is taken of
  const Model& model = setup_.model;
  std::vector places(blocks.sheet.places, std::vector<Outlook>(model.kinds.size()));
  for (int kind = 0; kind < model.species(); ++kind) {
    const double collision_rate = std::bit_cast<float>(plasma.species(kind).likeliest) / model.kinds[kind].step;
    for (int place = 0; place < blocks.sheet.places; ++place) {
      const Moments moments = blocks.moments(kind, place);
      if (moments.count >= fewest)
        places[place][kind] = {blocks.mean(Sheet::density(kind), place), moments.mean_energy()};
      places[place][kind].collision_rate = collision_rate;
    }
  }
  watch_counts(plasma, blocks);
  for (const Shortfall& shortfall : shortfalls(setup_, places)) {
    const std::string text =
        fmt::format("At {:.3g} s: {}", static_cast<double>(plasma.step()) * model.step, shortfall.text);
    if (shortfall.fatal) throw RunError(fmt::format("{} {}", text, densest_place(places)));
    if (double& reported = reported_[shortfall.topic]; shortfall.excess > 2 * reported) {
      reported = shortfall.excess;
      log_.warn(text);
    }
  }
}

}  // namespace fieldscope::plasma
