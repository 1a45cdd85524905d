#include "engine/base/date.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <regex>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace fieldscope {
namespace {

constexpr double seconds_per_day = 86400;

/// From a number or an English name. Zero if it is neither.
int month_of(const std::string& word) {
  constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
  if (parse_number(word)) return std::stoi(word);
  const auto* found = std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

struct Day {
  std::chrono::year_month_day date;
  std::string rest;
};

std::optional<Day> leading_day(const std::string& text, DateOrder order) {
  struct Form {
    std::regex pattern;
    int year, month, day;  // groups
  };
  static const std::array forms{
      Form{std::regex(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))"), 1, 2, 3},
      Form{std::regex(R"((\d{4})(\d\d)(\d\d)(?=t| \d\d:))"), 1, 2, 3},
      Form{std::regex(R"((\d\d?)\.(\d\d?)\.(\d{4}))"), 3, 2, 1},
      Form{std::regex(R"((\d\d?)[- ]([a-z]{3,9})[- ](\d{4}))"), 3, 2, 1},
      Form{std::regex(R"(([a-z]{3,9}) (\d\d?),? (\d{4}))"), 3, 1, 2},
      Form{std::regex(R"((\d\d?)[-/](\d\d?)[-/](\d{4}))"), 3, 2, 1},
  };
  for (const Form& form : forms) {
    std::smatch parts;
    if (!std::regex_search(text, parts, form.pattern, std::regex_constants::match_continuous)) continue;
    int month = month_of(parts.str(form.month));
    int day = std::stoi(parts.str(form.day));
    if (&form == &forms.back() && order == DateOrder::month_first) std::swap(month, day);
    return Day{std::chrono::year(std::stoi(parts.str(form.year))) / month / day, parts.suffix()};
  }
  return {};
}

/// The seconds from midnight in UTC.
std::optional<double> time_of_day(const std::string& text) {
  static const std::regex form(R"((?:(?:t|,? +)(\d\d?)(?::?(\d\d)(?::?(\d\d?(?:\.\d+)?))?)? *([ap]m)?)?)"
                               R"( *(?:z|utc|gmt)? *(?:([-+])(\d\d?):?(\d\d)?)?)");
  std::smatch parts;
  if (!std::regex_match(text, parts, form)) return {};
  const auto number = [&](int group) { return parse_number(parts.str(group)).value_or(0); };
  double hour = number(1);
  if (parts[4].matched && hour > 12) return {};
  if (parts[4].matched) hour = std::fmod(hour, 12) + (parts[4] == "pm" ? 12 : 0);
  const double local = hour * 3600 + number(2) * 60 + number(3);
  if (local > seconds_per_day || number(2) >= 60 || number(3) >= 61 || number(6) > 14) return {};
  return local - (parts[5] == "-" ? -1 : 1) * (number(6) * 3600 + number(7) * 60);
}

}  // namespace

std::optional<Date> parse_date(std::string_view text, DateOrder order) {
  constexpr std::size_t longest = 64;
  const std::optional<Day> day = text.size() > longest ? std::nullopt : leading_day(lower_case(trimmed(text)), order);
  if (!day || !day->date.ok()) return {};
  const std::optional<double> time = time_of_day(day->rest);
  if (!time) return {};
  return Date{static_cast<double>(std::chrono::sys_days(day->date).time_since_epoch().count()) * seconds_per_day +
              *time};
}

bool is_date(std::string_view text) {
  return parse_date(text, DateOrder::day_first) || parse_date(text, DateOrder::month_first);
}

Date read_date(std::string_view text) {
  const std::optional<Date> one = parse_date(text, DateOrder::day_first);
  const std::optional<Date> other = parse_date(text, DateOrder::month_first);
  if (one && other && one->seconds != other->seconds)
    throw InputError(fmt::format("'{}' may begin with the day or the month; write dates like 2024-03-31 06:00", text));
  if (one) return *one;
  if (other) return *other;
  throw InputError(fmt::format("'{}' is not a date like 2024-03-31 06:00, in UTC or with an offset like -05:00", text));
}

std::string format_date(Date date) {
  const std::chrono::sys_seconds moment{std::chrono::seconds(std::llround(date.seconds))};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day day(midnight);
  const std::chrono::hh_mm_ss time(moment - midnight);
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()), time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

}  // namespace fieldscope
