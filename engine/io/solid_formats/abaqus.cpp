#include <algorithm>
#include <array>
#include <functional>
#include <numbers>
#include <optional>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/solid_formats/abaqus_model.h"
#include "engine/io/solid_formats/abaqus_syntax.h"
#include "engine/io/solid_formats/readers.h"

namespace fieldscope {
namespace abaqus {
namespace {

using std::filesystem::path;

/// Reads one data line of a keyword.
using LineReader = std::function<void(const Fields&, TextScanner&)>;

/// A field that is empty or left out is zero.
double real_at(const Fields& fields, std::size_t i, const TextScanner& in) {
  return i < fields.size() && !fields[i].empty() ? in.as_number(fields[i], "a number") : 0;
}

Point3 point_at(const Fields& fields, std::size_t i, const TextScanner& in) {
  return {real_at(fields, i, in), real_at(fields, i + 1, in), real_at(fields, i + 2, in)};
}

std::string required(const Keyword& keyword, const std::string& parameter, const TextScanner& in) {
  if (keyword[parameter].empty()) in.fail(fmt::format("*{} needs {}=", keyword.name, parameter));
  return keyword[parameter];
}

void append(std::vector<std::int32_t>& to, std::span<const std::int32_t> more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// The set that `parameter` names, or null.
std::vector<std::int32_t>* optional_set(Catalogue& catalogue, const Keyword& keyword, const std::string& parameter) {
  return keyword[parameter].empty() ? nullptr : &catalogue.set(keyword[parameter]);
}

LineReader node_reader(Model& model, const Keyword& keyword, const TextScanner& at) {
  if (keyword.has("system") && lower_case(keyword["system"]) != "r") at.fail("only rectangular coordinates are read");
  return [&model, set = optional_set(model.nodes, keyword, "nset")](const Fields& fields, TextScanner& in) {
    if (fields.size() > 4 && !in.rest_of_line().contains('.'))
      in.fail("expected a node's number and up to three coordinates, with decimal points");
    const std::size_t index = model.mesh.nodes.size();
    model.nodes.numbers().add(in.as_integer(fields[0], "a node number and a comma"), index, in);
    model.mesh.nodes.push_back(point_at(fields, 1, in));
    if (set != nullptr) set->push_back(static_cast<std::int32_t>(index));
  };
}

LineReader element_reader(Model& model, const Keyword& keyword, const TextScanner& at) {
  const ElementType type = element_type(required(keyword, "type", at), at);
  return [&model, type, set = optional_set(model.elements, keyword, "elset")](Fields fields, TextScanner& in) {
    const std::int64_t number = in.as_integer(fields[0], "an element number and a comma");
    while (fields.size() <= type.nodes && in.rest_of_line().ends_with(',') && in.next_line()) {
      if (in.rest_of_line().starts_with('*')) break;
      std::ranges::copy(fields_of(in.rest_of_line()), std::back_inserter(fields));
    }
    if (type.nodes > 0 && fields.size() != type.nodes + 1)
      in.fail(fmt::format("element {} has {} nodes, but its type has {}", number, fields.size() - 1, type.nodes));
    std::vector<std::int32_t> nodes(type.nodes);
    for (std::size_t k = 0; k < type.nodes; ++k)
      nodes[k] = model.nodes.numbers().index_of(in.as_integer(fields[k + 1], "a node number"), in);
    const std::int32_t index = model.mesh.add_element(number, type.shape, nodes);
    model.elements.numbers().add(number, index, in);
    if (set != nullptr) set->push_back(index);
  };
}

LineReader set_reader(Catalogue& catalogue, const Keyword& keyword, const TextScanner& at) {
  std::vector<std::int32_t>& set = catalogue.set(required(keyword, keyword.name, at));
  const std::string instance = keyword["instance"];
  if (keyword.has("generate")) {
    return [&catalogue, &set, instance](const Fields& fields, TextScanner& in) {
      const auto bound = [&](std::size_t i) {
        return in.as_integer(i < fields.size() ? fields[i] : "", "a whole number");
      };
      append(set, catalogue.find_range(instance, bound(0), bound(1), fields.size() > 2 ? bound(2) : 1, in));
    };
  }
  return [&catalogue, &set, prefix = instance.empty() ? "" : instance + "."](const Fields& fields, TextScanner& in) {
    for (const std::string_view field : fields) {
      if (!field.empty()) append(set, catalogue.find(prefix + unquoted(field), in));
    }
  };
}

LineReader node_set_reader(Model& model, const Keyword& keyword, const TextScanner& at) {
  if (keyword.has("elset")) {
    std::vector<std::int32_t>& set = model.nodes.set(required(keyword, "nset", at));
    for (const std::int32_t element : model.elements.find(keyword["elset"], at))
      append(set, model.mesh.nodes_of(element));
  }
  return set_reader(model.nodes, keyword, at);
}

/// Abaqus counts sides from S1, and takes the bases first, which Exodus takes last.
void list_side(const ElementMesh& mesh, std::int32_t element, std::string_view label,
               std::vector<std::int32_t>& corners) {
  const ShapeTopology& shape = mesh.topology(element);
  const std::size_t count = shape.sides.size();
  const std::size_t number = label.size() == 2 ? label[1] - '1' : count;
  const std::size_t bases = shape.corners > 5 ? 2 : shape.dimension - 2;
  if (number < count) mesh.list_side(element, (number + count - bases) % count, corners);
}

/// Each line has elements and their side, or nodes and their weight. Analytical surfaces are skipped.
LineReader surface_reader(Model& model, const Keyword& keyword) {
  const std::string type = keyword.has("type") ? lower_case(keyword["type"]) : "element";
  if ((type != "element" && type != "node") || !keyword.has("name") || keyword.has("combine") || keyword.has("crop"))
    return {};
  Catalogue& catalogue = type == "node" ? model.nodes : model.elements;
  if (catalogue.sets().contains(lower_case(keyword["name"]))) return {};
  return [&model, &catalogue, name = std::string(keyword["name"])](const Fields& fields, TextScanner& in) {
    if (fields[0].empty()) return;
    const std::vector found = catalogue.find(unquoted(fields[0]), in);
    append(catalogue.set(name), found);
    if (&catalogue == &model.nodes || fields.size() < 2) return;
    std::vector<std::int32_t>& corners = model.side_nodes.set(name);
    for (const std::int32_t element : found) list_side(model.mesh, element, fields[1], corners);
  };
}

LineReader placement_reader(Placement& placement) {
  return [&placement](const Fields& fields, TextScanner& in) {
    if (fields.size() <= 3) {
      placement.translation = point_at(fields, 0, in);
      return;
    }
    placement.axis_origin = point_at(fields, 0, in);
    const Point3 axis = point_at(fields, 3, in) - placement.axis_origin;
    if (length(axis) == 0) in.fail("the two points on the axis of rotation are the same");
    placement.axis = axis * (1 / length(axis));
    placement.angle = real_at(fields, 6, in) * std::numbers::pi / 180;
  };
}

/// For keywords that make or move nodes and elements, and so must not be skipped.
LineReader refusal(const Keyword& keyword) {
  constexpr std::array unread{"system", "ngen", "nfill", "ncopy", "nmap", "elgen", "elcopy"};
  if (std::ranges::count(unread, keyword.name) == 0) return {};
  const std::string message =
      fmt::format("*{} is not read; write the mesh with each node and element listed", keyword.name);
  return [message](const Fields&, TextScanner& in) { in.fail(message); };
}

class DeckReader {
 public:
  ElementMesh read(const path& file) {
    read_lines(file, 0);
    if (assembly_.instances.empty()) {
      for (auto& [key, part] : parts_) assembly_.add_instance(part.name, std::move(part.model), {});
    }
    return std::move(assembly_).with_groups();
  }

 private:
  /// A part or an instance.
  struct Section {
    std::string keyword;
    std::string name;
    Model model;
    Placement placement;
  };

  void read_lines(const path& file, int depth) {
    const std::string text = read_text(file);
    TextScanner in(file, text);
    while (in.next_line()) {
      const std::string_view line = in.rest_of_line();
      if (line.starts_with("**")) continue;
      if (line.starts_with('*')) {
        follow(read_keyword(in), in, file, depth);
      } else if (const Fields fields = fields_of(line); read_line_ && !fields.empty()) {
        read_line_(fields, in);
      }
    }
    if (depth > 0) return;
    if (open_) in.fail(fmt::format("the file ends where *End {} should follow", open_->keyword));
    if (in_assembly_) in.fail("the file ends where *End assembly should follow");
  }

  /// The lines of an included file stand in the place of its keyword.
  void follow(const Keyword& keyword, const TextScanner& in, const path& file, int depth) {
    const bool is_include = keyword.name == "include";
    if (!is_include) read_line_ = begin(keyword, in);
    if (!is_include && !(read_line_ && keyword.has("input"))) return;
    std::string name = required(keyword, "input", in);
    std::ranges::replace(name, '\\', '/');
    const path included = file.parent_path() / name;
    if (std::error_code ignored; !exists(included, ignored)) in.fail("there is no file " + included.string());
    if (depth == 8) in.fail("files include one another in a circle, or more than 8 deep");
    read_lines(included, depth + 1);
  }

  LineReader begin(const Keyword& keyword, const TextScanner& in) {
    Model& model = open_ ? open_->model : assembly_;
    const std::string& name = keyword.name;
    if (name == "node") return node_reader(model, keyword, in);
    if (name == "element") return element_reader(model, keyword, in);
    if (name == "nset") return node_set_reader(model, keyword, in);
    if (name == "elset") return set_reader(model.elements, keyword, in);
    if (name == "surface") return surface_reader(model, keyword);
    if (name == "part" || name == "instance") return open_section(keyword, in);
    if (name == "endpart" || name == "endinstance") close_section(keyword, in);
    if (name == "assembly" || name == "endassembly") in_assembly_ = name == "assembly";
    return refusal(keyword);
  }

  LineReader open_section(const Keyword& keyword, const TextScanner& in) {
    if (open_) in.fail(fmt::format("expected *End {} above this line", open_->keyword));
    Section& section = open_.emplace(Section{keyword.name, required(keyword, "name", in)});
    if (keyword.name == "part") return {};
    const auto part = parts_.find(lower_case(required(keyword, "part", in)));
    if (part == parts_.end()) in.fail(fmt::format("there is no part '{}' above this line", keyword["part"]));
    section.model = part->second.model;
    return placement_reader(section.placement);
  }

  void close_section(const Keyword& keyword, const TextScanner& in) {
    if (!open_ || keyword.name != "end" + open_->keyword) in.fail("this ends a part or an instance that has not begun");
    if (open_->keyword == "instance") {
      assembly_.add_instance(open_->name, std::move(open_->model), open_->placement);
    } else {
      const std::string key = lower_case(open_->name);
      parts_.insert_or_assign(key, std::move(*open_));
    }
    open_.reset();
  }

  Model assembly_;
  std::map<std::string, Section> parts_;
  std::optional<Section> open_;
  bool in_assembly_ = false;
  LineReader read_line_;  ///< empty while lines are skipped
};

}  // namespace
}  // namespace abaqus

SolidMesh read_abaqus(const std::filesystem::path& file) { return solid_from(abaqus::DeckReader().read(file), file); }

}  // namespace fieldscope
