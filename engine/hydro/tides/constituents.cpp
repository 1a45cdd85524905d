#include "engine/hydro/tides/constituents.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <sstream>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/hydro/tides/astronomy.h"

namespace fieldscope::hydro {
namespace {

/// A line of the tidal potential, with the argument V = multiples · (T, s, h, p, p₁) + offset.
struct Line {
  std::string_view name;
  std::array<int, 5> multiples;
  int offset;  ///< degrees
  Family family;
};

using enum Family;

constexpr std::array lines{
    Line{"SA", {0, 0, 1, 0, 0}, 0, solar},     Line{"SSA", {0, 0, 2, 0, 0}, 0, solar},
    Line{"MSM", {0, 1, -2, 1, 0}, 0, mm},      Line{"MM", {0, 1, 0, -1, 0}, 0, mm},
    Line{"MF", {0, 2, 0, 0, 0}, 0, mf},        Line{"MTM", {0, 3, 0, -1, 0}, 0, mf},
    Line{"MSQM", {0, 4, -2, 0, 0}, 0, mf},     Line{"2Q1", {1, -4, 1, 2, 0}, 90, o1},
    Line{"SIG1", {1, -4, 3, 0, 0}, 90, o1},    Line{"Q1", {1, -3, 1, 1, 0}, 90, o1},
    Line{"RHO", {1, -3, 3, -1, 0}, 90, o1},    Line{"O1", {1, -2, 1, 0, 0}, 90, o1},
    Line{"M1", {1, -1, 1, 1, 0}, -90, m1},     Line{"NO1", {1, -1, 1, 1, 0}, -90, no1},
    Line{"CHI1", {1, -1, 3, -1, 0}, -90, j1},  Line{"PI1", {1, 0, -2, 0, 1}, 90, solar},
    Line{"P1", {1, 0, -1, 0, 0}, 90, solar},   Line{"S1", {1, 0, 0, 0, 0}, 0, solar},
    Line{"K1", {1, 0, 1, 0, 0}, -90, k1},      Line{"PSI1", {1, 0, 2, 0, -1}, -90, solar},
    Line{"PHI1", {1, 0, 3, 0, 0}, -90, solar}, Line{"THE1", {1, 1, -1, 1, 0}, -90, j1},
    Line{"J1", {1, 1, 1, -1, 0}, -90, j1},     Line{"OO1", {1, 2, 1, 0, 0}, -90, oo1},
    Line{"UPS1", {1, 3, 1, -1, 0}, -90, oo1},  Line{"EPS2", {2, -5, 4, 1, 0}, 0, m2},
    Line{"2N2", {2, -4, 2, 2, 0}, 0, m2},      Line{"MU2", {2, -4, 4, 0, 0}, 0, m2},
    Line{"N2", {2, -3, 2, 1, 0}, 0, m2},       Line{"NU2", {2, -3, 4, -1, 0}, 0, m2},
    Line{"M2", {2, -2, 2, 0, 0}, 0, m2},       Line{"LAM2", {2, -1, 0, 1, 0}, 180, m2},
    Line{"L2", {2, -1, 2, -1, 0}, 180, l2},    Line{"T2", {2, 0, -1, 0, 1}, 0, solar},
    Line{"S2", {2, 0, 0, 0, 0}, 0, solar},     Line{"R2", {2, 0, 1, 0, -1}, 180, solar},
    Line{"K2", {2, 0, 2, 0, 0}, 0, k2},        Line{"ETA2", {2, 1, 2, -1, 0}, 0, eta2},
    Line{"M3", {3, -3, 3, 0, 0}, 0, m3},
};

struct Term {
  int times = 0;
  std::string_view line;
};

/// A constituent as a sum of lines.
struct Recipe {
  std::string_view name;
  std::vector<Term> terms;
};

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> all = [] {
    std::vector<Recipe> made{
        {"MSF", {{1, "S2"}, {-1, "M2"}}},
        {"SO1", {{1, "S2"}, {-1, "O1"}}},
        {"MNS2", {{1, "M2"}, {1, "N2"}, {-1, "S2"}}},
        {"MKS2", {{1, "M2"}, {1, "K2"}, {-1, "S2"}}},
        {"MSN2", {{1, "M2"}, {1, "S2"}, {-1, "N2"}}},
        {"2SM2", {{2, "S2"}, {-1, "M2"}}},
        {"2MK3", {{2, "M2"}, {-1, "K1"}}},
        {"MO3", {{1, "M2"}, {1, "O1"}}},
        {"SO3", {{1, "S2"}, {1, "O1"}}},
        {"MK3", {{1, "M2"}, {1, "K1"}}},
        {"SK3", {{1, "S2"}, {1, "K1"}}},
        {"N4", {{2, "N2"}}},
        {"MN4", {{1, "M2"}, {1, "N2"}}},
        {"M4", {{2, "M2"}}},
        {"SN4", {{1, "S2"}, {1, "N2"}}},
        {"MS4", {{1, "M2"}, {1, "S2"}}},
        {"MK4", {{1, "M2"}, {1, "K2"}}},
        {"S4", {{2, "S2"}}},
        {"SK4", {{1, "S2"}, {1, "K2"}}},
        {"2MK5", {{2, "M2"}, {1, "K1"}}},
        {"2MN6", {{2, "M2"}, {1, "N2"}}},
        {"M6", {{3, "M2"}}},
        {"2MS6", {{2, "M2"}, {1, "S2"}}},
        {"2MK6", {{2, "M2"}, {1, "K2"}}},
        {"2SM6", {{2, "S2"}, {1, "M2"}}},
        {"S6", {{3, "S2"}}},
        {"M8", {{4, "M2"}}},
    };
    for (const Line& line : lines) made.push_back({line.name, {{1, line.name}}});
    return made;
  }();
  return all;
}

const Recipe* find_recipe(std::string_view spelling) {
  constexpr std::array<std::array<std::string_view, 2>, 22> aliases{{
      {"rho1", "rho"},    {"ρ1", "rho"},      {"lambda2", "lam2"}, {"lamda2", "lam2"}, {"lda2", "lam2"},
      {"la2", "lam2"},    {"labda2", "lam2"}, {"λ2", "lam2"},      {"\u03bc2", "mu2"}, {"\u00b52", "mu2"},
      {"mi2", "mu2"},     {"ν2", "nu2"},      {"ni2", "nu2"},      {"sigma1", "sig1"}, {"sgm", "sig1"},
      {"σ1", "sig1"},     {"ε2", "eps2"},     {"ep2", "eps2"},     {"e2", "eps2"},     {"epsilon2", "eps2"},
      {"theta1", "the1"}, {"mfm", "mtm"},
  }};
  std::string name = lower_case(trimmed(spelling));
  for (const auto& [alias, usual] : aliases) {
    if (name == alias) name = usual;
  }
  const auto found =
      std::ranges::find_if(recipes(), [&](const Recipe& recipe) { return lower_case(recipe.name) == name; });
  return found == recipes().end() ? nullptr : &*found;
}

const Line& line_of(const Term& term) { return *std::ranges::find(lines, term.line, &Line::name); }

double combined(const Line& line, const MeanAngles& angles) {
  return std::inner_product(angles.begin(), angles.end(), line.multiples.begin(), 0.0);
}

}  // namespace

double Constituent::period() const { return full_turn / speed; }

std::complex<double> Constituent::phasor(std::optional<Date> start) const {
  std::complex<double> product = 1;
  if (!start || !astronomical) return product;
  for (const Term& term : find_recipe(name)->terms) {
    const Line& line = line_of(term);
    const auto [factor, angle] = nodal_correction(line.family, *start);
    product *= std::polar(std::pow(factor, std::abs(term.times)),
                          term.times * (combined(line, mean_angles(*start)) + line.offset * degree + angle));
  }
  return product;
}

std::optional<Constituent> find_constituent(std::string_view name) {
  const Recipe* recipe = find_recipe(name);
  if (recipe == nullptr) return {};
  Constituent found{std::string(recipe->name)};
  for (const Term& term : recipe->terms) found.speed += term.times * combined(line_of(term), mean_rates());
  return found;
}

Constituent constituent_named(std::string_view name) {
  if (std::optional<Constituent> found = find_constituent(name)) return *std::move(found);
  if (lower_case(name) == "z0") throw InputError("Z0 is no wave; leave it out, and give it as the boundary's level");
  std::vector<std::string> known;
  for (const Recipe& recipe : recipes()) known.emplace_back(recipe.name);
  throw InputError(
      fmt::format("'{}' is not a known constituent; the nearest name is {}", name, nearest_word(name, known)));
}

std::vector<std::string> listed_names(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char letter) { return std::string_view(",;[]\"'").contains(letter); }, ' ');
  std::istringstream words(spaced);
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<Constituent> overtides_of(const std::vector<Constituent>& parents) {
  const auto is_parent = [&](std::string_view name) {
    return std::ranges::count(parents, constituent_named(name)) > 0;
  };
  std::vector<Constituent> made;
  for (const std::string_view name : {"M4", "M6", "MS4", "MN4", "MK3", "MO3", "2MS6", "MSF"}) {
    if (!is_parent(name) && std::ranges::all_of(find_recipe(name)->terms, is_parent, &Term::line))
      made.push_back(constituent_named(name));
  }
  return made;
}

}  // namespace fieldscope::hydro
