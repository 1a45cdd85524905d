#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "engine/base/date.h"
#include "engine/base/series.h"

namespace fieldscope {

/// What to do with a row whose value is empty, or a mark such as NaN or -9999.
enum class Gaps { refuse, skip };

/// A time and a value in `si_unit`. Of several columns of values, it is the one headed `quantity`, or by a usual name
/// for that. Dates become seconds from `start`. Cycles, a stress intensity in Pa√m or an energy in eV may stand for
/// the time.
Series read_series(const std::filesystem::path& file, std::string_view si_unit, std::string_view quantity = {},
                   std::optional<Date> start = {}, Gaps gaps = Gaps::refuse);

/// Likewise against a depth in metres, which is the column headed so, or the first if there is no header.
Series read_profile(const std::filesystem::path& file, std::string_view quantity);

}  // namespace fieldscope
