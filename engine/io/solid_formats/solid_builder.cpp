#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/geometry.h"
#include "engine/base/parallel.h"
#include "engine/io/solid_formats/element_geometry.h"
#include "engine/io/solid_formats/readers.h"

namespace fieldscope {
namespace {

/// "Kept" elements are those of the highest dimension, counted as in the result.
class SolidBuilder {
 public:
  SolidBuilder(ElementMesh mesh, std::filesystem::path file) : mesh_(std::move(mesh)), file_(std::move(file)) {}

  SolidMesh build() {
    solid_.nodes = mesh_.nodes.size();
    keep_highest_dimension();
    if (solid_.dimension == 2) flatten();
    measure();
    list_elements_around_nodes();
    find_outer_sides();
    find_parts();
    std::set<std::string> names;
    for (const ElementGroup& group : mesh_.groups) {
      std::vector<std::int32_t> members = members_of(group);
      if (!members.empty() && names.insert(group.name).second)
        solid_.sets.push_back({group.name, std::move(members), facets_of(group)});
    }
    return std::move(solid_);
  }

 private:
  static constexpr std::int32_t not_kept = -1;

  [[noreturn]] void fail(std::size_t kept, std::string_view complaint) const {
    const Point3 place = mesh_.nodes[mesh_.nodes_of(kept_[kept]).front()];
    throw InputError(fmt::format("{}: element {} near ({:g}, {:g}, {:g}) {}", file_.string(),
                                 mesh_.elements[kept_[kept]].number, place.x, place.y, place.z, complaint));
  }

  void keep_highest_dimension() {
    solid_.dimension = 0;
    for (std::size_t element = 0; element < mesh_.elements.size(); ++element)
      solid_.dimension = std::max(solid_.dimension, mesh_.topology(element).dimension);
    if (solid_.dimension < 2) throw InputError(file_.string() + " has no elements with a volume or an area");
    kept_as_.assign(mesh_.elements.size(), not_kept);
    for (std::size_t element = 0; element < mesh_.elements.size(); ++element) {
      if (mesh_.topology(element).dimension != solid_.dimension) continue;
      kept_as_[element] = static_cast<std::int32_t>(kept_.size());
      kept_.push_back(static_cast<std::int32_t>(element));
    }
  }

  void flatten() {
    Box bounds;
    for (const std::int32_t element : kept_) {
      for (const std::int32_t node : mesh_.corners_of(element))
        bounds.include({mesh_.nodes[node].x, mesh_.nodes[node].y});
    }
    const double tolerance = 1e-6 * length(bounds.max - bounds.min);
    const double level = mesh_.nodes[mesh_.nodes_of(kept_.front()).front()].z;
    for (std::size_t kept = 0; kept < kept_.size(); ++kept) {
      for (const std::int32_t node : mesh_.corners_of(kept_[kept])) {
        if (std::abs(mesh_.nodes[node].z - level) <= tolerance) continue;
        fail(kept,
             fmt::format("leaves the plane z = {:g}. Shells are not read: mesh the volume, or a plane of constant z",
                         level));
      }
    }
    for (Point3& node : mesh_.nodes) node.z = 0;
  }

  void measure() {
    std::vector<ElementMeasure> measures(kept_.size());
    parallel_for(kept_.size(), [&](std::size_t kept) { measures[kept] = measure_element(mesh_, kept_[kept]); });
    for (std::size_t kept = 0; kept < kept_.size(); ++kept) {
      if (measures[kept].size == 0) fail(kept, "is flat or crossed; check its nodes and their order");
      solid_.centroids.push_back(measures[kept].centroid);
      solid_.sizes.push_back(std::abs(measures[kept].size));
      inside_out_.push_back(measures[kept].size < 0);
    }
  }

  void list_elements_around_nodes() {
    first_around_.assign(mesh_.nodes.size() + 1, 0);
    for (const std::int32_t element : kept_) {
      for (const std::int32_t node : mesh_.nodes_of(element)) ++first_around_[node];
    }
    std::partial_sum(first_around_.begin(), first_around_.end(), first_around_.begin());
    around_.resize(first_around_.back());
    for (const std::int32_t element : kept_) {
      for (const std::int32_t node : mesh_.nodes_of(element)) around_[--first_around_[node]] = kept_as_[element];
    }
  }

  /// Falling. A collapsed element comes more than once.
  std::span<const std::int32_t> around(std::int32_t node) const {
    return std::span(around_).subspan(first_around_[node], first_around_[node + 1] - first_around_[node]);
  }

  /// The kept elements that have all of `nodes`.
  void find_owners(std::span<const std::int32_t> nodes, std::vector<std::int32_t>& owners) const {
    owners.clear();
    std::ranges::set_intersection(around(nodes.front()), around(nodes.back()), std::back_inserter(owners),
                                  std::greater{});
    owners.erase(std::ranges::unique(owners).begin(), owners.end());
    std::erase_if(owners, [&](std::int32_t kept) {
      const auto has = mesh_.nodes_of(kept_[kept]);
      return std::ranges::any_of(nodes, [&](std::int32_t node) { return std::ranges::find(has, node) == has.end(); });
    });
  }

  void find_outer_sides() {
    std::vector<std::int32_t> owners;
    for (std::size_t kept = 0; kept < kept_.size(); ++kept) {
      for (std::size_t k = 0; k < mesh_.topology(kept_[kept]).sides.size(); ++k) {
        Side side = side_of(mesh_, kept_[kept], k);
        if (side.count < solid_.dimension) continue;
        const auto nodes = std::span(side.nodes).first(side.count);
        find_owners(nodes, owners);
        if (owners.size() > 2) fail(kept, "shares a side with two others, so elements overlap");
        if (owners.size() == 2) continue;
        if (inside_out_[kept]) std::ranges::reverse(nodes);
        add_outer_side(solid_, static_cast<std::int32_t>(kept), side, mesh_.nodes);
        outer_sides_.push_back(side);
      }
    }
  }

  void find_parts() {
    solid_.parts.assign(kept_.size(), -1);
    std::vector<bool> seen(mesh_.nodes.size());
    std::vector<std::int32_t> waiting;
    for (std::int32_t first = 0, part = 0; first < std::ssize(kept_); ++first) {
      if (solid_.parts[first] >= 0) continue;
      for (waiting = {first}; !waiting.empty();) {
        const std::int32_t kept = waiting.back();
        waiting.pop_back();
        solid_.parts[kept] = part;
        for (const std::int32_t node : mesh_.corners_of(kept_[kept])) {
          if (!seen[node]) std::ranges::copy(around(node), std::back_inserter(waiting));
          seen[node] = true;
        }
      }
      ++part;
    }
  }

  std::vector<std::int32_t> members_of(const ElementGroup& group) const {
    std::vector<std::int32_t> members;
    const auto add_touching = [&](std::span<const std::int32_t> nodes) {
      for (const std::int32_t node : nodes) std::ranges::copy(around(node), std::back_inserter(members));
    };
    add_touching(group.nodes);
    std::vector<std::int32_t> owners;
    for (const std::int32_t element : group.elements) {
      if (kept_as_[element] != not_kept) {
        members.push_back(kept_as_[element]);
        continue;
      }
      find_owners(mesh_.corners_of(element), owners);
      members.insert(members.end(), owners.begin(), owners.end());
      if (owners.empty()) add_touching(mesh_.nodes_of(element));
    }
    return rising_once_each(std::move(members));
  }

  std::optional<std::vector<std::int32_t>> facets_of(const ElementGroup& group) const {
    std::vector<bool> covered(mesh_.nodes.size());
    for (const std::int32_t node : group.side_nodes.empty() ? group.nodes : group.side_nodes) covered[node] = true;
    for (std::size_t k = 0; k < group.elements.size() && group.side_nodes.empty(); ++k) {
      if (kept_as_[group.elements[k]] != not_kept) return {};
      for (const std::int32_t node : mesh_.corners_of(group.elements[k])) covered[node] = true;
    }
    std::vector<std::int32_t> facets;
    for (std::int32_t facet = 0; facet < std::ssize(outer_sides_); ++facet) {
      const Side& side = outer_sides_[facet];
      if (std::ranges::all_of(std::span(side.nodes).first(side.count),
                              [&](std::int32_t node) { return covered[node]; }))
        facets.push_back(facet);
    }
    return facets;
  }

  ElementMesh mesh_;
  std::filesystem::path file_;
  SolidMesh solid_;
  std::vector<std::int32_t> kept_;     ///< their indices in the mesh
  std::vector<std::int32_t> kept_as_;  ///< for each element of the mesh
  std::vector<bool> inside_out_;
  std::vector<Side> outer_sides_;          ///< of each facet
  std::vector<std::size_t> first_around_;  ///< into `around_`, for each node and one more
  std::vector<std::int32_t> around_;
};

}  // namespace

std::vector<std::int32_t> rising_once_each(std::vector<std::int32_t> indices) {
  std::ranges::sort(indices);
  return {indices.begin(), std::ranges::unique(indices).begin()};
}

SolidMesh solid_from(ElementMesh mesh, const std::filesystem::path& file) {
  return SolidBuilder(std::move(mesh), file).build();
}

}  // namespace fieldscope
