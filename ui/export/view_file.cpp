#include "ui/export/view_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <array>

#include "engine/base/errors.h"
#include "ui/common/strings.h"
#include "ui/viewport/colour_map.h"

namespace fieldscope::ui {
namespace {

constexpr int viewFormat = 1;

using Names = std::array<const char*, 3>;
constexpr Names axisNames{"x", "y", "z"};
constexpr Names scaleNames{"linear", "logarithmic", "symmetric"};
constexpr Names lookNames{"glow", "slice", "isosurface"};

/// The place of the value among `names`, however it is spelt. Throws an InputError for any other text.
std::optional<qsizetype> placeAmong(const QJsonValue& value, const QStringList& names) {
  if (value.toString().isEmpty()) return {};
  const auto found = std::ranges::find_if(names, std::bind_front(isSameName, value.toString()));
  if (found == names.end())
    throw InputError(QString("'%1' is none of %2").arg(value.toString(), names.join(", ")).toStdString());
  return found - names.begin();
}

template <class Choice>
std::optional<Choice> choiceIn(const QJsonValue& value, const Names& names) {
  return placeAmong(value, {names.begin(), names.end()}).transform([](qsizetype place) {
    return static_cast<Choice>(place);
  });
}

const ColourMap* colourMapIn(const QJsonValue& value) {
  QStringList names;
  for (const ColourMap& map : colourMaps()) names << map.name;
  const std::optional place = placeAmong(value, names);
  return place ? &colourMaps()[*place] : nullptr;
}

std::optional<double> numberIn(const QJsonValue& value, double least = -1e38, double most = 1e38) {
  if (value.isString())
    throw InputError("expected a number without quotes, not \"" + value.toString().toStdString() + '"');
  const double number = value.toDouble(NAN);
  return number >= least && number <= most ? std::optional(number) : std::nullopt;
}

template <class T>
void insertAny(QJsonObject& object, const QString& key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

QJsonArray toJson(const std::vector<Point>& points) {
  QJsonArray list;
  for (const Point point : points) list.append(QJsonArray{point.x, point.y});
  return list;
}

std::vector<Point> pointsIn(const QJsonValue& list, std::size_t fewest) {
  std::vector<Point> points;
  for (const QJsonValue pair : list.toArray()) {
    const auto x = numberIn(pair[0]);
    const auto y = numberIn(pair[1]);
    if (x && y && (points.empty() || points.back() != Point{*x, *y})) points.push_back({*x, *y});
  }
  return points.size() < fewest ? std::vector<Point>{} : points;
}

QJsonObject toJson(const Viewpoint& viewpoint) {
  QJsonObject object{{"in_depth", viewpoint.inDepth},
                     {"perspective", viewpoint.perspective},
                     {"azimuth", viewpoint.azimuth},
                     {"elevation", viewpoint.elevation}};
  insertAny(object, "exaggeration", viewpoint.exaggeration);
  if (viewpoint.fitted) return object;
  object["focus"] = QJsonArray{viewpoint.focus.x, viewpoint.focus.y, viewpoint.focus.z};
  object["height"] = viewpoint.height;
  return object;
}

Viewpoint viewpointIn(const QJsonValue& stored) {
  const auto height = numberIn(stored["height"], 1e-30);
  const auto focus = [&](int axis) { return numberIn(stored["focus"][axis]).value_or(0); };
  return {.inDepth = stored["in_depth"].toBool(),
          .perspective = stored["perspective"].toBool(),
          .fitted = !height,
          .focus = {focus(0), focus(1), focus(2)},
          .height = height.value_or(1),
          .azimuth = numberIn(stored["azimuth"]).value_or(0),
          .elevation = numberIn(stored["elevation"]).value_or(45),
          .exaggeration = numberIn(stored["exaggeration"], 0.1, 1e5)};
}

QJsonObject toJson(const LayerStyle& style) {
  QJsonObject object{{"field", toQt(style.field)},
                     {"scale", scaleNames[std::to_underlying(style.values.scale)]},
                     {"trimmed", style.values.trimmed},
                     {"contours", style.values.contours},
                     {"plane_across", axisNames[style.section.axis]},
                     {"plane_position", style.section.position},
                     {"arrow_length", style.arrows.length},
                     {"arrow_density", style.arrows.density},
                     {"arrows_in_plane", style.arrows.confined},
                     {"filtered", style.filtered},
                     {"currents", style.currents},
                     {"streamlines", style.streamlines}};
  insertAny(object, "visible", style.visible);
  insertAny(object, "contour_step", style.values.contourStep);
  insertAny(object, "level", style.fixedLevel);
  insertAny(object, "threshold", style.threshold);
  insertAny(object, "stratum", style.stratum);
  if (style.colourMap) object["colours"] = style.colourMap->name;
  if (style.fixedRange) object["range"] = QJsonArray{style.fixedRange->min, style.fixedRange->max};
  if (style.look) object["look"] = lookNames[std::to_underlying(*style.look)];
  return object;
}

LayerStyle styleIn(const QJsonValue& stored) {
  LayerStyle style{
      .field = stored["field"].toString().toStdString(),
      .colourMap = colourMapIn(stored["colours"]),
      .values = {choiceIn<Scale>(stored["scale"], scaleNames).value_or(Scale::linear), stored["trimmed"].toBool(),
                 stored["contours"].toBool(), numberIn(stored["contour_step"], 1e-37)},
      .fixedLevel = numberIn(stored["level"]),
      .look = choiceIn<VolumeLook>(stored["look"], lookNames),
      .section = {choiceIn<int>(stored["plane_across"], axisNames).value_or(2),
                  numberIn(stored["plane_position"], 0, 1).value_or(0.5)},
      .arrows = {numberIn(stored["arrow_length"], 0.25, 4).value_or(1),
                 numberIn(stored["arrow_density"], 0.25, 4).value_or(1), stored["arrows_in_plane"].toBool()},
      .filtered = stored["filtered"].toBool(),
      .threshold = numberIn(stored["threshold"]),
      .currents = stored["currents"].toBool(true),
      .streamlines = stored["streamlines"].toBool()};
  if (stored["visible"].isBool()) style.visible = stored["visible"].toBool();
  if (stored["stratum"].isDouble()) style.stratum = stored["stratum"].toInt();
  const auto min = numberIn(stored["range"][0]);
  const auto max = numberIn(stored["range"][1]);
  if (min && max && *min < *max) style.fixedRange = Interval{*min, *max};
  return style;
}

}  // namespace

std::filesystem::path viewFileOf(std::filesystem::path caseFile) { return caseFile.replace_extension(".view.json"); }

QByteArray writeView(const ViewState& view) {
  QJsonObject layers;
  for (const auto& [name, style] : view.styles) layers[toQt(name)] = toJson(style);
  QJsonObject object{{"format", viewFormat},
                     {"layers", layers},
                     {"axes", view.camera.framed()},
                     {"smooth", view.smooth},
                     {"histogram", view.histogram},
                     {"section", toJson(view.sectionLine)},
                     {"profile", toJson(view.profileLine)},
                     {"pins", toJson(view.pins)}};
  if (view.awaited || view.scene) object["camera"] = toJson(view.awaited.value_or(view.camera.viewpoint()));
  insertAny(object, "deformation", view.deformation);
  if (view.clip) {
    object["clip"] = QJsonObject{{"axis", axisNames[view.clip->axis]},
                                 {"keeps_upper", view.clip->keepsUpper},
                                 {"position", view.clip->position}};
  }
  return QJsonDocument(object).toJson();
}

ViewState readView(const QByteArray& text) {
  QJsonParseError fault;
  const QJsonDocument stored = QJsonDocument::fromJson(text, &fault);
  if (stored.isNull()) {
    throw InputError(QString("this is not a saved view: %1 in line %2")
                         .arg(fault.errorString())
                         .arg(text.left(fault.offset).count('\n') + 1)
                         .toStdString());
  }
  if (stored["format"].toInt() < 1)
    throw InputError(R"(this is not a saved view: it lacks "format": 1, with the number unquoted)");
  if (stored["format"].toInt() > viewFormat) throw InputError("this view was saved by a newer Fieldscope");
  ViewState view{.smooth = stored["smooth"].toBool(true),
                 .histogram = stored["histogram"].toBool(),
                 .deformation = numberIn(stored["deformation"], 0, 1e12),
                 .sectionLine = pointsIn(stored["section"], 2),
                 .profileLine = pointsIn(stored["profile"], 2),
                 .pins = pointsIn(stored["pins"], 1)};
  const QJsonObject layers = stored["layers"].toObject();
  for (const QString& name : layers.keys()) view.styles[name.toStdString()] = styleIn(layers[name]);
  view.camera.setFramed(stored["axes"].toBool());
  if (stored["camera"].isObject()) view.awaited = viewpointIn(stored["camera"]);
  const QJsonValue clip = stored["clip"];
  if (const auto axis = choiceIn<int>(clip["axis"], axisNames))
    view.clip = Clip{*axis, clip["keeps_upper"].toBool(), numberIn(clip["position"], 0, 1).value_or(0.5)};
  return view;
}

QStringList unknownFields(const ViewState& view) {
  QStringList complaints;
  for (const Layer& layer : view.scene->layers) {
    const auto style = view.styles.find(layer.name);
    if (style == view.styles.end() || style->second.field.empty()) continue;
    QStringList keys;
    for (const Field& field : layer.fields()) keys << toQt(field.key);
    const QString wanted = toQt(style->second.field);
    if (!keys.contains(wanted))
      complaints << QString("the saved view's field '%1' is left out, as %2 has only %3")
                        .arg(wanted, toQt(layer.name), keys.join(", "));
  }
  return complaints;
}

}  // namespace fieldscope::ui
