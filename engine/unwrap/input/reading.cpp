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
      parallel_for(lines.extent.size(), [&, keeps_zeros = marks_water(*pair.mask)](Index i) {
        if ((mask[i] == 0) != keeps_zeros || std::isnan(mask[i])) lines.mask(i);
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

bool needs_multilook(const Stack& stack, const Pair& pair) { return stack.looks.size() > 1 || pair.secondary; }

/// Images can be far larger than the memory. Real values are read whole, for what they mean shows only in all of them.
bool is_read_in_strips(const Pair& pair) { return pair.signal.is_complex() && !pair.coherence; }

/// Reads four bands of lines, the last at the end of the files, where they may be cut short.
void read_sample(const Stack& stack, const Pair& pair, const InputSettings& settings, Log& log) {
  const Grid& grid = stack.input_grid;
  const int rows = std::max(8, (1 << 16) / grid.columns);
  for (int end = grid.rows; end > 0; end -= std::max(rows, (grid.rows + 3) / 4))
    LineReader{stack, pair, settings, std::max(end - rows, 0), std::min(rows, end)}.read(log);
}

}  // namespace

void check_values(const Stack& stack, const Pair& pair, const InputSettings& settings) {
  Log unheard;
  try {
    read_sample(stack, pair, settings, unheard);
  } catch (const InputError&) {
    // A part of the values can look wrong where the whole does not.
    read_pair(stack, pair, settings, unheard);
  }
}

std::size_t bytes_before_looks(const Stack& stack, const Pair& pair) {
  if (!needs_multilook(stack, pair) || is_read_in_strips(pair)) return 0;
  const std::size_t reals = (pair.signal.is_complex() ? 0 : 1) + (pair.coherence ? 1 : 0) + (pair.mask ? 1 : 0);
  return stack.input_grid.size() * (reals * sizeof(float) + (pair.secondary ? 2 : 1) * sizeof(Complex));
}

Interferogram read_pair(const Stack& stack, const Pair& pair, const InputSettings& settings, Log& log) {
  const Extent looks = stack.looks;
  if (!needs_multilook(stack, pair)) return LineReader{stack, pair, settings, 0, stack.input_grid.rows}.read(log);

  Interferogram result{{stack.grid.rows, stack.grid.columns}};
  result.samples.resize(result.extent.size());
  // Over fewer looks, the coherence of a block says little: over one, it is always 1.
  constexpr int fewest_looks = 8;
  if (pair.coherence || (pair.secondary && looks.size() >= fewest_looks)) result.coherence.resize(result.extent.size());

  const auto strip = static_cast<int>(std::max<Index>((1 << 25) / (looks.size() * stack.grid.columns), 1));
  for (int row = 0, step = is_read_in_strips(pair) ? strip : stack.grid.rows; row < stack.grid.rows; row += step) {
    const LineReader reader{stack, pair, settings, row * looks.rows,
                            std::min(step, stack.grid.rows - row) * looks.rows};
    Interferogram lines = reader.read(log);
    phase_to_samples(lines);
    multilook(lines, reader.read_secondary(), looks, row, result);
  }
  return result;
}

}  // namespace fieldscope::unwrap
