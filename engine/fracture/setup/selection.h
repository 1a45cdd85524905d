#pragma once

#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// What a record's `where` picks. Both throw an InputError for the record if that is nothing.
struct Selection {
  const Particles& particles;
  const BodySettings& body;
  const RegionSettings& where;
  std::string key;

  /// In rising order.
  std::vector<std::int32_t> members() const;
  std::vector<Facet> facets() const;
};

}  // namespace fieldscope::fracture
