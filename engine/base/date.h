#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fieldscope {

/// A moment in UTC, without leap seconds.
struct Date {
  double seconds = 0;  ///< since 1970-01-01
};

/// What comes first in a date such as 03/04/2024.
enum class DateOrder { day_first, month_first };

/// Reads 2024-03-01, 2024/03/01, 1.3.2024, 1 Mar 2024, Mar 1, 2024 or 01/03/2024, perhaps with a time of day and an
/// offset from UTC. Nothing if the text is no such date.
std::optional<Date> parse_date(std::string_view text, DateOrder order);

/// In either order.
bool is_date(std::string_view text);

/// Throws an InputError if the text is no date, or may be either of two.
Date read_date(std::string_view text);

/// "2024-03-01 06:00:00"
std::string format_date(Date date);

}  // namespace fieldscope
