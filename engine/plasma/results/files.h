#pragma once

#include "engine/plasma/results/reading.h"
#include "engine/run/background_writer.h"
#include "engine/run/result_folder.h"

namespace fieldscope::plasma {

/// Has `writer` write this moment as openPMD. The plasma must have been sampled.
void write_frame(const Setup& setup, const Plasma& plasma, ResultFolder& results, BackgroundWriter& writer);

/// Writes the averages over an interval, and returns their key figures.
Value::Table write_averages(const Setup& setup, const Plasma& plasma, const Interval& interval, ResultFolder& results,
                            Log& log);

/// Writes the profiles and distributions of this moment, for a run that has no averages.
void write_moment(const Setup& setup, const Plasma& plasma, ResultFolder& results);

}  // namespace fieldscope::plasma
