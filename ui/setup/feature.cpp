#include "ui/setup/feature.h"

#include <QString>
#include <algorithm>
#include <ranges>

#include "engine/case/path.h"
#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

using Form = Feature::Form;

/// Without the noise that binary arithmetic leaves in a sum of decimals.
double tidySum(double first, double second) {
  const double sum = first + second;
  return std::abs(sum) < 1e-12 * std::abs(first) ? 0 : QString::number(sum, 'g', 12).toDouble();
}

Point pointOf(const Value& numbers) { return {numbers.list()[0].number(), numbers.list()[1].number()}; }
Value pairOf(Point point) { return Value::List{point.x, point.y}; }

std::string ownerOf(const std::string& path) { return path.contains('.') ? path.substr(0, path.rfind('.')) : ""; }

/// The path of a parameter beside that at `path`, if there is one that applies.
std::optional<std::string> sibling(const Case& content, const std::string& path, const std::string& key) {
  const std::string owner = ownerOf(path);
  const Parameter& group = owner.empty() ? content.schema().root : content.parameter(owner);
  const std::string found = member_path(owner, key);
  return group.child(key) && content.applies(found) ? std::optional(found) : std::nullopt;
}

bool isPlace(const Parameter& parameter) {
  return parameter.kind == ParameterKind::numbers && parameter.count == 0 && parameter.unit == "m";
}

bool isSound(const Case& content, const std::string& path) {
  const Parameter& parameter = content.parameter(path);
  const Value& value = content.given(path);
  return !value.is_null() && !value.is_text() && parameter.fault(value).empty() &&
         (!isPlace(parameter) || value.list().size() >= 2);
}

std::vector<std::string> viewKeysOf(const Case& content, const std::string& path) {
  std::vector<std::string> keys;
  const Parameter* view = content.schema().root.child("view");
  if (!view || !ownerOf(path).ends_with(']')) return keys;
  for (const Parameter& member : view->children) {
    if (sibling(content, path, member.key)) keys.push_back(member.key);
  }
  return keys;
}

bool isInView(const Case& content, const std::string& path) {
  return std::ranges::all_of(viewKeysOf(content, path), [&](const std::string& key) {
    return content.get("view." + key) == content.get(member_path(ownerOf(path), key));
  });
}

std::optional<Feature> placeAt(const Case& content, const std::string& path, Form form) {
  const Point first = pointOf(content.given(path));
  if (form == Form::point) return Feature{path, form, {first}};
  const std::string other = member_path(ownerOf(path), form == Form::circle ? "radius" : "max");
  if (!isSound(content, other)) return {};
  return form == Form::circle ? Feature{path, form, {first}, content.given(other).number()}
                              : Feature{path, form, rectangleBetween(first, pointOf(content.given(other)))};
}

std::optional<Feature> featureAt(const Case& content, const std::string& path) {
  const std::optional<Form> form = formOf(content, path);
  if (!form || !isSound(content, path) || !isInView(content, path)) return {};
  if (form == Form::point || isPlace(content.parameter(path))) return placeAt(content, path, *form);
  const Value& value = content.given(path);
  if (value["radius"].is_number())
    return Feature{path, Form::circle, {pointOf(value["centre"])}, value["radius"].number()};
  if (value.is_table())
    return Feature{path, Form::rectangle, rectangleBetween(pointOf(value["min"]), pointOf(value["max"]))};
  return Feature{path, *form, value.list() | std::views::transform(pointOf) | std::ranges::to<std::vector>()};
}

Value valueOf(const Feature& feature) {
  const Box box = bounds_of(feature.corners);
  switch (feature.form) {
    case Form::point: return pairOf(box.min);
    case Form::circle: return Value::Table{{"centre", pairOf(box.min)}, {"radius", feature.radius}};
    case Form::rectangle: return Value::Table{{"min", pairOf(box.min)}, {"max", pairOf(box.max)}};
    default: return feature.corners | std::views::transform(pairOf) | std::ranges::to<Value::List>();
  }
}

void setPlace(Case& content, const std::string& path, Point place, std::optional<double> z) {
  const Value& before = content.given(path);
  Value numbers = pairOf(place);
  if (before.is_list() && before.list().size() == 3) {
    numbers.edit_list().push_back(before.list()[2]);
  } else if (z) {
    numbers.edit_list().emplace_back(*z);
  }
  content.set(path, numbers);
}

}  // namespace

bool Feature::sound() const {
  const Box box = bounds_of(corners);
  switch (form) {
    case Form::circle: return radius > 0;
    case Form::rectangle: return box.width() > 0 && box.height() > 0;
    default: return corners.size() >= fewestClicks(form);
  }
}

void Feature::moveBy(Point shift) {
  for (Point& corner : corners) corner = {tidySum(corner.x, shift.x), tidySum(corner.y, shift.y)};
}

void Feature::moveCorner(std::size_t corner, Point place) {
  if (form == Form::rectangle) {
    corners = rectangleBetween(corners[(corner + 2) % 4], place);
  } else {
    corners[corner] = place;
  }
}

std::size_t fewestClicks(Form form) {
  if (form == Form::point) return 1;
  return form == Form::polygon ? 3 : 2;
}

std::vector<Point> rectangleBetween(Point first, Point second) {
  const auto [min, max] = bounds_of(std::array{first, second});
  return {min, {max.x, min.y}, max, {min.x, max.y}};
}

bool mayBeDrawn(const Parameter& parameter) {
  using enum ParameterKind;
  return parameter.kind == point || parameter.kind == line || parameter.kind == shape || isPlace(parameter);
}

std::optional<Form> formOf(const Case& content, const std::string& path) {
  const Parameter& parameter = content.parameter(path);
  const auto alongZ = [&] {
    const auto axis = sibling(content, path, "axis");
    return !axis || content.get(*axis) == Value("z");
  };
  if (parameter.kind == ParameterKind::point) {
    // Advanced pairs, such as the corner and the pixel size of a raw file, describe the data and do not lie in it.
    const std::vector steps = follow_path(content.schema().root, content.values(), path);
    if (std::ranges::none_of(steps, [](const PathStep& step) { return step.parameter->advanced; })) return Form::point;
  }
  if (parameter.kind == ParameterKind::line && alongZ()) return Form::line;
  if (parameter.kind == ParameterKind::shape && alongZ()) return Form::polygon;
  if (!isPlace(parameter) || parameter.key == "max") return {};
  if (parameter.key == "min") return Form::rectangle;
  return sibling(content, path, "radius") && alongZ() ? Form::circle : Form::point;
}

std::vector<Feature> featuresOf(const Case& content) {
  std::vector<Feature> features;
  content.for_each([&](const std::string& path, const Parameter& parameter, const Value& /*value*/) {
    if (!mayBeDrawn(parameter)) return;
    if (const std::optional<Feature> feature = featureAt(content, path)) features.push_back(*feature);
  });
  return features;
}

std::string nameOf(const Case& content, const std::string& path) {
  const std::string record = path.substr(0, path.rfind(']') + 1);
  if (record.empty()) return content.parameter(path).label;
  const Value& name = content.given(record)["name"];
  if (name.is_text()) return name.text();
  const std::size_t index = std::stoul(record.substr(record.rfind('[') + 1));
  const QString item = toQt(content.parameter(record).item);
  return (item.left(1).toUpper() + item.mid(1)).toStdString() + ' ' + std::to_string(index + 1);
}

void place(Case& content, const Feature& feature, std::optional<double> z) {
  if (!isPlace(content.parameter(feature.path))) {
    content.set(feature.path, valueOf(feature));
    return;
  }
  const Box box = bounds_of(feature.corners);
  const std::string owner = ownerOf(feature.path);
  setPlace(content, feature.path, box.min, feature.form == Form::rectangle ? std::nullopt : z);
  if (feature.form == Form::rectangle) setPlace(content, member_path(owner, "max"), box.max, {});
  if (feature.form == Form::circle) content.set(member_path(owner, "radius"), feature.radius);
}

void erase(Case& content, const Feature& feature) {
  const std::string owner = ownerOf(feature.path);
  if (owner.ends_with(']') && content.parameter(feature.path).required) {
    const std::size_t bracket = owner.rfind('[');
    content.remove(owner.substr(0, bracket), std::stoul(owner.substr(bracket + 1)));
  } else {
    content.set(feature.path, {});
  }
}

void turnViewTo(Case& content, const std::string& path) {
  for (const std::string& key : viewKeysOf(content, path))
    content.set("view." + key, content.get(member_path(ownerOf(path), key)));
}

void putInView(Case& content, const std::string& path) {
  for (const std::string& key : viewKeysOf(content, path))
    content.set(member_path(ownerOf(path), key), content.get("view." + key));
}

}  // namespace fieldscope::ui
