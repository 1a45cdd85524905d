#include "engine/io/solid_formats/abaqus_model.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace fieldscope::abaqus {

std::vector<std::int32_t>& Catalogue::set(const std::string& name) {
  return sets_.try_emplace(lower_case(name), Set{name}).first->second.members;
}

std::pair<const NumberIndex&, std::int32_t> Catalogue::numbers_in(const std::string& instance,
                                                                  const TextScanner& in) const {
  if (instance.empty()) return {numbers_, 0};
  const auto found = instances_.find(lower_case(instance));
  if (found == instances_.end()) in.fail(fmt::format("there is no instance '{}' above this line", instance));
  return {found->second.numbers, found->second.offset};
}

std::vector<std::int32_t> Catalogue::find(const std::string& label, const TextScanner& in) const {
  if (const auto found = sets_.find(lower_case(label)); found != sets_.end()) return found->second.members;
  const std::size_t dot = label.rfind('.');
  const std::string number = dot == std::string::npos ? label : label.substr(dot + 1);
  if (!parse_number(number)) in.fail(fmt::format("there is no {} set '{}' above this line", noun_, label));
  const auto [numbers, offset] = numbers_in(dot == std::string::npos ? "" : label.substr(0, dot), in);
  return {offset + numbers.index_of(in.as_integer(number, "a whole number"), in)};
}

std::vector<std::int32_t> Catalogue::find_range(const std::string& instance, std::int64_t first, std::int64_t last,
                                                std::int64_t step, const TextScanner& in) const {
  if (first < 1 || last < first || step < 1) in.fail("expected a first number, a last one and a positive step");
  const auto [numbers, offset] = numbers_in(instance, in);
  std::vector found = numbers.find_range(first, last, step);
  for (std::int32_t& index : found) index += offset;
  if (found.empty()) in.fail(fmt::format("there is no {} from {} to {} above this line", noun_, first, last));
  return found;
}

void Catalogue::add_instance(const std::string& name, Catalogue instance, std::int32_t offset) {
  for (const auto& [key, inner] : instance.sets_) {
    std::vector<std::int32_t>& members = set(name + "." + inner.name);
    for (const std::int32_t member : inner.members) members.push_back(offset + member);
  }
  instances_.insert_or_assign(lower_case(name), Instance{std::move(instance.numbers_), offset});
}

/// Rodrigues' formula.
Point3 Placement::operator()(Point3 point) const {
  const Point3 moved = point + translation;
  const Point3 across = cross(axis, moved - axis_origin);
  return moved + across * std::sin(angle) + cross(axis, across) * (1 - std::cos(angle));
}

void Model::add_instance(const std::string& name, Model instance, const Placement& placement) {
  const auto first_node = static_cast<std::int32_t>(mesh.nodes.size());
  nodes.add_instance(name, std::move(instance.nodes), first_node);
  side_nodes.add_instance(name, std::move(instance.side_nodes), first_node);
  elements.add_instance(name, std::move(instance.elements), static_cast<std::int32_t>(mesh.elements.size()));
  std::ranges::transform(instance.mesh.nodes, std::back_inserter(mesh.nodes), placement);
  for (std::int32_t& node : instance.mesh.connectivity) node += first_node;
  ElementGroup whole{name};
  for (std::size_t i = 0; const ElementMesh::Element& element : instance.mesh.elements)
    whole.elements.push_back(mesh.add_element(element.number, element.shape, instance.mesh.nodes_of(i++)));
  instances.push_back(std::move(whole));
}

ElementMesh Model::with_groups() && {
  for (const auto& [key, set] : elements.sets())
    mesh.groups.push_back({.name = set.name, .elements = set.members, .side_nodes = side_nodes.set(key)});
  for (const auto& [key, set] : nodes.sets()) mesh.groups.push_back({.name = set.name, .nodes = set.members});
  std::ranges::move(instances, std::back_inserter(mesh.groups));
  for (ElementGroup& group : mesh.groups)
    std::erase_if(group.elements, [&](std::int32_t element) { return mesh.nodes_of(element).empty(); });
  return std::move(mesh);
}

}  // namespace fieldscope::abaqus
