#pragma once

#include <string>

#include "engine/case/binder.h"

namespace fieldscope {

/// The parameters that every solver has.
struct RunSettings {
  std::string title;
  double checkpoint_seconds = 300;
};

RunSettings read_run_settings(const Case& the_case);

/// A solver's own parameters, with those of `RunSettings`.
Schema solver_schema(std::string solver, const Binder::Declarations& own);

}  // namespace fieldscope
