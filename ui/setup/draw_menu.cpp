#include "ui/setup/draw_menu.h"

#include <QMenu>
#include <algorithm>

#include "engine/case/path.h"
#include "ui/common/strings.h"
#include "ui/setup/document.h"

namespace fieldscope::ui {
namespace {

using Form = Feature::Form;

/// One way to draw a record of a list.
struct Way {
  QString label;
  Sketch::Addition addition;
  Form form;
};

/// What must be chosen in a record for `member` to apply, or else one empty choice.
std::vector<Choice> choicesFor(const Parameter& list, const Parameter& member) {
  if (member.when.key.empty()) return {{}};
  std::vector<Choice> choices = list.child(member.when.key)->choices;
  std::erase_if(choices, [&](const Choice& choice) { return !std::ranges::contains(member.when.values, choice.key); });
  return choices;
}

void addShapes(std::vector<Way>& ways, const Way& usual) {
  for (const auto& [form, name] :
       {std::pair{Form::polygon, "Polygon"}, {Form::rectangle, "Rectangle"}, {Form::circle, "Circle"}})
    ways.push_back({usual.label.isEmpty() ? name : usual.label + ": " + QString(name).toLower(), usual.addition, form});
}

std::vector<Way> waysToDraw(const Case& content, const std::string& path) {
  std::vector<Way> ways;
  QStringList taken;
  const Parameter& list = content.parameter(path);
  for (const Parameter& member : list.children) {
    for (const Choice& choice : choicesFor(list, member)) {
      const auto addition = [path, &member, choice](Case& edited) {
        const std::string record = edited.append(path);
        if (!choice.key.empty()) edited.set(member_path(record, member.when.key), choice.key);
        return member_path(record, member.key);
      };
      Case trial(content.schema(), content.file());
      const std::optional<Form> form = formOf(trial, addition(trial));
      if (!form || taken.contains(toQt(choice.key))) continue;
      taken << toQt(choice.key);
      const Way way{toQt(choice.label), addition, *form};
      member.kind == ParameterKind::shape ? addShapes(ways, way) : ways.push_back(way);
    }
  }
  return ways;
}

void addList(QMenu& menu, Sketch& sketch, const std::string& path, const QString& title) {
  const std::vector<Way> ways = waysToDraw(sketch.document().content(), path);
  QMenu* owner = ways.size() > 1 ? menu.addMenu(title) : &menu;
  for (const Way& way : ways)
    owner
        ->addAction(ways.size() > 1 ? way.label : title, &sketch,
                    [&sketch, way] { sketch.begin(way.addition, way.form); })
        ->setEnabled(sketch.canBegin(way.addition));
}

void addMembers(QMenu& menu, Sketch& sketch, const Parameter& group, const std::string& prefix) {
  const Case& content = sketch.document().content();
  for (const Parameter& member : group.children) {
    const std::string path = member_path(prefix, member.key);
    if (!content.applies(path)) continue;
    const QString title = prefix.empty() ? toQt(member.label) : toQt(group.label) + ": " + toQt(member.label).toLower();
    if (member.kind == ParameterKind::group) {
      addMembers(menu, sketch, member, path);
    } else if (member.kind == ParameterKind::list) {
      addList(menu, sketch, path, title);
    } else if (formOf(content, path)) {
      menu.addAction(title, &sketch, [&sketch, path] { sketch.begin(path); })->setEnabled(sketch.possible());
    }
  }
}

}  // namespace

void fillDrawMenu(QMenu& menu, Sketch& sketch) {
  qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  menu.clear();
  addMembers(menu, sketch, sketch.document().content().schema().root, {});
}

}  // namespace fieldscope::ui
