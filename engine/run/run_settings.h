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

/// The same from a function that declares a struct of settings, whose defaults are the parameters'.
template <class Settings>
Schema solver_schema(std::string solver, void (*declare)(Binder&, Settings&)) {
  Settings defaults;
  return solver_schema(std::move(solver), [&](Binder& bind) { declare(bind, defaults); });
}

template <class Settings>
Settings read_declared(const Case& the_case, void (*declare)(Binder&, Settings&)) {
  Settings settings;
  Binder::read(the_case, [&](Binder& bind) { declare(bind, settings); });
  return settings;
}

}  // namespace fieldscope
