#include "engine/run/run_settings.h"

namespace fieldscope {
namespace {

void declare(Binder& bind, RunSettings& settings, const Binder::Declarations& own) {
  bind.add("title", settings.title,
           {.label = "Title", .help = "A name for the case, which its results carry.", .free_on_resume = true});
  own(bind);
  bind.group("checkpoint", {.label = "Checkpoints", .advanced = true}, [&](Binder& group) {
    group.add("every_seconds", settings.checkpoint_seconds,
              {.label = "Every",
               .unit = "s",
               .help = "Wall-clock time between checkpoints. One is also written when a run stops or ends.",
               .above = 0,
               .free_on_resume = true});
  });
}

}  // namespace

RunSettings read_run_settings(const Case& the_case) {
  RunSettings settings;
  Binder::read(the_case, [&](Binder& bind) { declare(bind, settings, [](Binder&) {}); });
  return settings;
}

Schema solver_schema(std::string solver, const Binder::Declarations& own) {
  RunSettings defaults;
  return Binder::describe(std::move(solver), [&](Binder& bind) { declare(bind, defaults, own); });
}

}  // namespace fieldscope
