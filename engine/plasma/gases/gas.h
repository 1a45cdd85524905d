#pragma once

#include <map>

#include "engine/base/log.h"
#include "engine/plasma/gases/cross_section.h"
#include "engine/plasma/settings.h"

namespace fieldscope::plasma {

/// One consistent set of cross sections.
struct GasProperties {
  double mass = 0;
  double opal_width = 0;  ///< eV, or zero if it is not known
  std::vector<CrossSection> electrons;
  std::map<std::string, std::vector<CrossSection>> ions;  ///< by `plain_name`
  std::string own_ion;                                    ///< likewise
};

/// "Ar+" for "Ar^+"
std::string plain_name(std::string ion);

/// Reads and chooses the set. `key` is the gas's path in the case, and `density` is in m⁻³.
GasProperties load_gas(const GasSettings& gas, const std::string& key, double density, std::vector<LogEntry>& notes);

}  // namespace fieldscope::plasma
