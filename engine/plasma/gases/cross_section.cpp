#include "engine/plasma/gases/cross_section.h"

#include <array>

#include <fmt/format.h>

namespace fieldscope::plasma {

double CrossSection::at(double energy) const {
  return is_inelastic() && (energy <= threshold || energy < table.front().time) ? 0 : value_at(table, energy);
}

std::string label_for(Reaction reaction, double threshold) {
  constexpr std::array names{"elastic", "elastic", "excitation", "ionisation", "attachment", "isotropic", "backward"};
  const char* name = names.at(static_cast<std::size_t>(reaction));
  return threshold == 0 ? name : fmt::format("{} at {:g} eV", name, threshold);
}

}  // namespace fieldscope::plasma
