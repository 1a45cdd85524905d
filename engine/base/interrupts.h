#pragma once

namespace fieldscope {

/// For a program's main function. From now on the first SIGINT or SIGTERM is only noted, so that a run can write its
/// checkpoint, and a second one ends the program.
void catch_interrupts();

bool interrupted();

}  // namespace fieldscope
