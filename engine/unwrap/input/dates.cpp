#include "engine/unwrap/input/dates.h"

#include <chrono>
#include <regex>
#include <vector>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace fieldscope::unwrap {
namespace {

using namespace std::chrono;

/// A day in one of the forms 20180106, 2018-01-06, 06Jan2018 (SNAP), 2018005 (GMTSAR, from day 0) and 180106 (ROI_PAC).
std::optional<year_month_day> day_of(std::string text) {
  std::erase(text, '-');
  const auto number = [&](std::size_t first, std::size_t digits) { return std::stoi(text.substr(first, digits)); };
  const auto date = [](int y, int m, int d) { return year(y) / m / d; };
  year_month_day found{};
  if (text.size() == 9) {
    const std::size_t name =
        std::string_view("janfebmaraprmayjunjulaugsepoctnovdec").find(lower_case(text.substr(2, 3)));
    if (name != std::string_view::npos) found = date(number(5, 4), static_cast<int>(name / 3) + 1, number(0, 2));
  }
  if (text.size() == 8) found = date(number(0, 4), number(4, 2), number(6, 2));
  if (text.size() == 7 && number(4, 3) < 366) found = sys_days(date(number(0, 4), 1, 1)) + days(number(4, 3));
  if (text.size() == 6) found = date(number(0, 2) + (number(0, 2) < 78 ? 2000 : 1900), number(2, 2), number(4, 2));
  if (!found.ok() || found.year() < year(1978) || found.year() > year(2099)) return {};
  return found;
}

/// The different days in a text, in the first form that gives enough of them, so that no time passes for one.
std::vector<std::string> days_in(const std::string& text, std::size_t wanted) {
  static const std::array forms{std::regex(R"(\d{4}-\d\d-\d\d|\d{8,})"), std::regex(R"(\d\d[A-Za-z]{3}\d{4})"),
                                std::regex(R"(\d{7,})"), std::regex(R"(T?\d{6,})")};
  for (const std::regex& form : forms) {
    std::vector<std::string> found;
    for (auto match = std::sregex_iterator(text.begin(), text.end(), form); match != std::sregex_iterator(); ++match) {
      const bool too_long = match->length() > 8 && match->str().find_first_not_of("0123456789") == std::string::npos;
      const auto date = too_long || match->str().starts_with('T') ? std::nullopt : day_of(match->str());
      if (!date) continue;
      const std::string name = fmt::format("{}{:02}{:02}", static_cast<int>(date->year()),
                                           static_cast<unsigned>(date->month()), static_cast<unsigned>(date->day()));
      if (std::ranges::count(found, name) == 0) found.push_back(name);
    }
    if (found.size() >= wanted) return found;
  }
  return {};
}

std::vector<std::string> days_in_path(const std::filesystem::path& file, std::size_t wanted) {
  const std::vector<std::string> found = days_in(file.filename().string(), wanted);
  // ISCE's topsApp works in a folder for each pair, and puts its results one deeper.
  const std::filesystem::path entry = file.parent_path().filename() == "merged" ? file.parent_path() : file;
  return found.empty() ? days_in(entry.parent_path().filename().string(), wanted) : found;
}

}  // namespace

std::optional<Dates> dates_of(const std::filesystem::path& file, const Metadata& metadata) {
  std::string stated;
  for (const char* key : {"FIRST_DATE", "SECOND_DATE", "DATE12"}) {
    if (const auto found = metadata.find(key); found != metadata.end()) stated += found->second.substr(0, 40) + " ";
  }
  std::vector<std::string> found = days_in(stated, 2);
  if (found.empty()) found = days_in_path(file, 2);
  if (found.empty()) return {};
  return Dates{found[0], found[1]};
}

std::optional<Dates> dates_of_images(const std::filesystem::path& first, const std::filesystem::path& second) {
  const std::vector<std::string> one = days_in_path(first, 1);
  const std::vector<std::string> other = days_in_path(second, 1);
  if (one.size() != 1 || other.size() != 1 || one == other) return {};
  return Dates{one.front(), other.front()};
}

}  // namespace fieldscope::unwrap
