#include "engine/unwrap/input/reading.h"

#include <algorithm>

#include "engine/base/parallel.h"
#include "engine/unwrap/input/multilook.h"
#include "engine/unwrap/input/values.h"

namespace fieldscope::unwrap {
namespace {

/// Reads some lines of the input grid from each of a pair's files.
struct LineReader {
  const Stack& stack;
  const Pair& pair;
  const InputSettings& settings;
  int first_row;
  int rows;

  PixelWindow window_of(const Source& source) const {
    const PixelWindow whole = stack.window_of(source, pair);
    return {whole.column, whole.row + first_row, whole.columns, rows};
  }

  Interferogram read(Log& log) const {
    Interferogram lines{{rows, stack.input_grid.columns}};
    blaming(pair.secondary ? "input.reference_slc" : "input.interferogram", [&] {
      if (pair.signal.is_complex()) {
        lines.samples = pair.signal.read_complex(window_of(pair.signal));
      } else {
        lines.phase = pair.signal.read_real(window_of(pair.signal));
        interpret_phase(lines.phase, lines.extent.columns, pair.signal, settings, log);
      }
    });
    if (pair.coherence) {
      blaming("input.coherence", [&] {
        lines.coherence = pair.coherence->read_real(window_of(*pair.coherence));
        interpret_coherence(lines.coherence, *pair.coherence);
      });
    }
    if (pair.mask) {
      const HostArray<float> mask = blaming("input.mask", [&] { return pair.mask->read_real(window_of(*pair.mask)); });
      parallel_for(lines.extent.size(), [&](Index i) {
        if (mask[i] == 0 || std::isnan(mask[i])) lines.mask(i);
      });
    }
    return lines;
  }

  HostArray<Complex> read_secondary() const {
    if (!pair.secondary) return {};
    return blaming("input.secondary_slc", [&] { return pair.secondary->read_complex(window_of(*pair.secondary)); });
  }
};

void phase_to_samples(Interferogram& lines) {
  if (lines.phase.empty()) return;
  lines.samples.resize(lines.phase.size());
  parallel_for(lines.extent.size(), [&](Index i) { lines.samples[i] = sample_of(lines.phase[i]); });
}

}  // namespace

Interferogram read_pair(const Stack& stack, const Pair& pair, const InputSettings& settings, Log& log) {
  const Extent looks{settings.looks_down, settings.looks_across};
  if (looks.size() == 1 && !pair.secondary)
    return LineReader{stack, pair, settings, 0, stack.input_grid.rows}.read(log);

  Interferogram result{{stack.grid.rows, stack.grid.columns}};
  result.samples.resize(result.extent.size());
  // Over fewer looks, the coherence of a block says little: over one, it is always 1.
  constexpr int fewest_looks = 8;
  if (pair.coherence || (pair.secondary && looks.size() >= fewest_looks)) result.coherence.resize(result.extent.size());

  // Images can be far larger than the memory. Real values are read whole, for what they mean shows only in all of them.
  const bool in_strips = pair.signal.is_complex() && !pair.coherence;
  const auto strip = static_cast<int>(std::max<Index>((1 << 25) / (looks.size() * stack.grid.columns), 1));
  for (int row = 0, step = in_strips ? strip : stack.grid.rows; row < stack.grid.rows; row += step) {
    const LineReader reader{stack, pair, settings, row * looks.rows,
                            std::min(step, stack.grid.rows - row) * looks.rows};
    Interferogram lines = reader.read(log);
    phase_to_samples(lines);
    multilook(lines, reader.read_secondary(), looks, row, result);
  }
  return result;
}

}  // namespace fieldscope::unwrap
