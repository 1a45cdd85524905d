#include "engine/case/binder.h"

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/case/start_date.h"
#include "engine/io/rail_profile.h"
#include "engine/io/series_table.h"
#include "engine/io/table.h"

namespace fieldscope {
namespace {

Point point_of(const Value& pair) { return {pair.list()[0].number(), pair.list()[1].number()}; }

std::vector<Point> points_of(const Value& pairs) {
  std::vector<Point> points;
  for (const Value& pair : pairs.list()) points.push_back(point_of(pair));
  return points;
}

Shape shape_of(const Value& value) {
  if (value.is_list()) return {points_of(value)};
  if (!value["radius"].is_null()) return {{point_of(value["centre"])}, value["radius"].number()};
  const Point min = point_of(value["min"]);
  const Point max = point_of(value["max"]);
  return {{min, {max.x, min.y}, max, {min.x, max.y}}};
}

std::vector<Point> read_corners(const std::filesystem::path& file, std::size_t fewest, const std::string& complaint) {
  std::vector<Point> points;
  if (lower_case(file.extension().string()) == ".prr") {
    points = read_rail_profile(file);
  } else {
    for (const NamedPoint& corner : read_points(file)) points.push_back(corner.position);
  }
  if (points.size() < fewest) throw InputError(file.string() + ": " + complaint);
  return points;
}

}  // namespace

Schema Binder::describe(std::string solver, const Declarations& declare) {
  Binder binder(nullptr, "");
  declare(binder);
  Schema schema{std::move(solver)};
  schema.root.children = std::move(binder.described_);
  return schema;
}

void Binder::read(const Case& the_case, const Declarations& declare) {
  Binder binder(&the_case, "");
  declare(binder);
}

const Value& Binder::bind(Parameter parameter) {
  static const Value null;
  if (case_ != nullptr) return case_->given(member_path(prefix_, parameter.key));
  if (parameter.required || !parameter.unset.empty()) parameter.default_value = {};
  described_.push_back(std::move(parameter));
  return null;
}

void Binder::add(const std::string& key, bool& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::flag, member});
  if (!value.is_null()) member = value.flag();
}

void Binder::add(const std::string& key, int& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::integer, member});
  if (!value.is_null()) member = static_cast<int>(value.number());
}

void Binder::add(const std::string& key, std::optional<int>& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::integer});
  if (!value.is_null()) member = static_cast<int>(value.number());
}

void Binder::add(const std::string& key, double& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::number, member});
  if (!value.is_null()) member = value.number();
}

void Binder::add(const std::string& key, std::optional<double>& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::number});
  if (!value.is_null()) member = value.number();
}

void Binder::add(const std::string& key, std::string& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::text, member.empty() ? Value{} : member});
  if (!value.is_null()) member = value.text();
}

void Binder::add(const std::string& key, std::filesystem::path& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::file});
  if (!value.is_null()) member = case_->locate(value.text());
}

void Binder::add(const std::string& key, std::vector<std::filesystem::path>& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::files});
  if (value.is_null()) return;
  const std::string where = member_path(prefix_, key);
  member = blaming(where, [&] { return case_->files(case_->parameter(where), value); });
}

void Binder::add(const std::string& key, Point& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::point, Value::List{member.x, member.y}});
  if (!value.is_null()) member = point_of(value);
}

void Binder::add(const std::string& key, std::optional<Point>& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::point});
  if (!value.is_null()) member = point_of(value);
}

void Binder::add(const std::string& key, std::vector<double>& member, ParameterInfo info) {
  const Value usual = member.empty() ? Value{} : Value::List(member.begin(), member.end());
  const Value& value = bind({std::move(info), key, ParameterKind::numbers, usual});
  if (!value.is_null()) member.clear();
  for (const Value& number : value.list()) member.push_back(number.number());
}

void Binder::add(const std::string& key, std::optional<Point3>& member, ParameterInfo info) {
  info.count = 3;
  std::vector<double> numbers;
  add(key, numbers, std::move(info));
  if (!numbers.empty()) member = {numbers[0], numbers[1], numbers[2]};
}

void Binder::add(const std::string& key, Polyline& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::line});
  if (value.is_null()) return;
  member.points = blaming(member_path(prefix_, key), [&] {
    return value.is_text() ? read_corners(case_->locate(value.text()), 2, "a line needs two or more points")
                           : points_of(value);
  });
}

void Binder::add(const std::string& key, Shape& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::shape});
  if (value.is_null()) return;
  member = blaming(member_path(prefix_, key), [&] {
    return value.is_text()
               ? Shape{read_corners(case_->locate(value.text()), 3, "a polygon needs three or more corners")}
               : shape_of(value);
  });
}

std::string Binder::owner_name() const {
  const std::string owner = prefix_.substr(0, prefix_.find('.'));
  return owner.ends_with(']') ? lower_case(case_->given(member_path(owner, "name")).text()) : owner;
}

void Binder::add(const std::string& key, Series& member, const ParameterInfo& info) {
  const Value& value = bind({info, key, ParameterKind::series});
  if (value.is_number()) {
    member = {{0, value.number()}};
  } else if (value.is_text()) {
    const std::filesystem::path file = case_->locate(value.text());
    const std::string heading = info.headed_by_owner ? owner_name() : key;
    member = blaming(member_path(prefix_, key), [&] {
      return info.over_depth ? read_profile(file, heading) : read_series(file, info.unit, heading, start_date(*case_));
    });
  } else {
    for (const Value& pair : value.list()) member.push_back({point_of(pair).x, point_of(pair).y});
  }
}

void Binder::add(const std::string& key, Formula& member, ParameterInfo info) {
  const Value& value = bind({std::move(info), key, ParameterKind::formula, member({})});
  if (!value.is_null()) member = value.is_text() ? Formula(value.text()) : Formula(value.number());
}

void Binder::group(const std::string& key, ParameterInfo info, const Declarations& declare) {
  Binder inner(case_, member_path(prefix_, key));
  declare(inner);
  bind({std::move(info), key, ParameterKind::group, {}, {}, std::move(inner.described_)});
}

void Binder::records(const std::string& key, ParameterInfo info, const Declarations& declare) {
  Binder model(nullptr, "");
  if (case_ == nullptr) declare(model);
  const Value& list = bind({std::move(info), key, ParameterKind::list, {}, {}, std::move(model.described_)});
  for (std::size_t index = 0; index < list.list().size(); ++index) {
    Binder inner(case_, record_path(member_path(prefix_, key), index));
    declare(inner);
  }
}

}  // namespace fieldscope
