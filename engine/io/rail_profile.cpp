#include "engine/io/rail_profile.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/text_scanner.h"

namespace fieldscope {
namespace {

using Settings = std::map<std::string, double>;

/// As far as `point.begin`. The length unit has no default.
Settings read_settings(TextScanner& in) {
  Settings settings{{"shift.y", 0},     {"shift.z", 0},     {"rotate", 0},      {"bound.y.min", 0},
                    {"bound.y.max", 0}, {"bound.z.min", 0}, {"bound.z.max", 0}, {"mirror.y", 0},
                    {"mirror.z", 0},    {"inversion", 0},   {"units.len.f", 0}, {"units.ang.f", 1}};
  while (true) {
    in.expect_line("point.begin");
    const std::string key = lower_case(in.word());
    if (key.starts_with("point.begin")) break;
    if (settings.contains(key)) settings[key] = in.number("a number");
  }
  if (settings["units.len.f"] <= 0 || settings["units.ang.f"] <= 0)
    in.fail("expected positive unit factors above the points, such as units.len.f = 1000 for millimetres");
  return settings;
}

std::vector<Point> read_raw_points(TextScanner& in) {
  std::vector<Point> points;
  while (true) {
    in.expect_line("point.end");
    if (lower_case(in.rest_of_line()).starts_with("point.end")) return points;
    if (!in.rest_of_line().starts_with('!')) points.push_back({in.number("y"), in.number("z")});
  }
}

}  // namespace

std::vector<Point> read_rail_profile(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  TextScanner in(file, text, " \t=");
  const Settings settings = read_settings(in);
  const Point shift{settings.at("shift.y"), settings.at("shift.z")};
  const double angle = settings.at("rotate") / settings.at("units.ang.f");
  const Point low{settings.at("bound.y.min"), settings.at("bound.z.min")};
  const Point high{settings.at("bound.y.max"), settings.at("bound.z.max")};
  const auto scale = [&](const char* mirror) {
    return (settings.at(mirror) == 1 ? -1 : 1) / settings.at("units.len.f");
  };

  // SIMPACK's order of steps. Bounds count only where they enclose something, and its z points down.
  std::vector<Point> points;
  for (const Point raw : read_raw_points(in)) {
    Point point = (raw + shift) * std::cos(angle) - turned_right(raw + shift) * std::sin(angle);
    if (low.x < high.x && (point.x < low.x || point.x > high.x)) continue;
    if (low.y < high.y) point.y = std::clamp(point.y, low.y, high.y);
    points.push_back({point.x * scale("mirror.y"), -point.y * scale("mirror.z")});
  }
  if (settings.at("inversion") == 1) std::ranges::reverse(points);
  return points;
}

}  // namespace fieldscope
