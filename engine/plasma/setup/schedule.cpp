#include "engine/plasma/setup/schedule.h"

#include <algorithm>
#include <cmath>

namespace fieldscope::plasma {

Schedule::Schedule(const Setup& setup)
    : last(std::llround(setup.settings.time.end / setup.model.step)),
      frames(std::min<std::int64_t>(setup.settings.output.frames, last)),
      period(setup.frequency > 0 ? 1 / (setup.frequency * setup.model.step) : 0),
      asked_end_(last),
      start_is_given_(setup.settings.average.from) {
  const AverageSettings& average = setup.settings.average;

  const auto steps = static_cast<double>(last);
  const auto in_whole_periods = [&](double span, double longest) {
    return std::llround(period > 0 && period <= longest ? std::max(std::round(span / period), 1.0) * period : span);
  };
  if (average.from >= setup.settings.time.end) throw InputError("must be before time.end", "average.from");
  averaged_from =
      average.from ? std::llround(*average.from / setup.model.step) : last - in_whole_periods(steps / 4, steps);
  averaged_from = std::clamp<std::int64_t>(averaged_from, 0, last - 1);

  // A row costs about two steps. Rows at all phases of a period would look like noise.
  const double usual = std::min(std::ceil(steps / 100), 128 * std::ceil(steps / 128'000));
  row_every =
      setup.settings.output.every ? *setup.settings.output.every : std::max(in_whole_periods(usual, 10 * usual), 1LL);

  for (const int prime : {19, 17, 13, 11}) {
    if (period == 0 || std::llround(period) % prime != 0) sample_every = prime;
  }
  sample_every = average.every.value_or(sample_every);
  end_on_a_period();
}

void Schedule::end_on_a_period() {
  constexpr double slack = 1.5;  // steps
  const auto span = static_cast<double>(asked_end_ - averaged_from);
  const bool is_whole = period == 0 || span < period || std::abs(std::remainder(span, period)) < slack;
  last = is_whole ? asked_end_ : averaged_from + std::llround(std::ceil(span / period) * period);
}

void Schedule::resume_at(std::int64_t now, std::optional<std::int64_t> begun) {
  if (averaged_from > now) return;
  const bool starts_again = !begun || (start_is_given_ && averaged_from > *begun && now < asked_end_);
  averaged_from = starts_again ? now : *begun;
  end_on_a_period();
}

std::int64_t Schedule::next_frame(std::int64_t step) const {
  const std::int64_t frame = ((step + 1) * frames + last - 1) / last;
  return std::min(frame * last / frames, last);
}

}  // namespace fieldscope::plasma
