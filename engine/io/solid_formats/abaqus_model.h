#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/io/element_mesh.h"
#include "engine/io/number_index.h"

namespace fieldscope::abaqus {

/// The nodes or the elements of a model, by their numbers and sets. Names count in any letter case.
class Catalogue {
 public:
  struct Set {
    std::string name;  ///< as it was first spelled
    std::vector<std::int32_t> members;
  };

  explicit Catalogue(std::string_view noun) : noun_(noun), numbers_(noun) {}

  NumberIndex& numbers() { return numbers_; }
  const std::map<std::string, Set>& sets() const { return sets_; }
  /// A new name makes an empty set.
  std::vector<std::int32_t>& set(const std::string& name);

  /// What a number or the name of a set stands for. An instance and a dot may come before either.
  std::vector<std::int32_t> find(const std::string& label, const TextScanner& in) const;
  /// Those of the numbers in a range that exist in `instance`, or in the model itself if that is empty.
  std::vector<std::int32_t> find_range(const std::string& instance, std::int64_t first, std::int64_t last,
                                       std::int64_t step, const TextScanner& in) const;

  /// Takes in the numbers and sets of an instance whose indices begin at `offset`.
  void add_instance(const std::string& name, Catalogue instance, std::int32_t offset);

 private:
  struct Instance {
    NumberIndex numbers;
    std::int32_t offset;
  };

  std::pair<const NumberIndex&, std::int32_t> numbers_in(const std::string& instance, const TextScanner& in) const;

  std::string_view noun_;
  NumberIndex numbers_;
  std::map<std::string, Set> sets_;
  std::map<std::string, Instance> instances_;
};

/// The translation comes first, and then a right-handed turn about the axis.
struct Placement {
  Point3 translation;
  Point3 axis_origin;
  Point3 axis{0, 0, 1};  ///< of unit length
  double angle = 0;      ///< rad

  Point3 operator()(Point3 point) const;
};

/// A part, an instance of one, or the assembly.
struct Model {
  ElementMesh mesh;  ///< without groups. A skipped element has no nodes.
  Catalogue nodes{"node"};
  Catalogue elements{"element"};
  Catalogue side_nodes{"node"};  ///< of the sets of elements that are surfaces
  std::vector<ElementGroup> instances;

  void add_instance(const std::string& name, Model instance, const Placement& placement);
  /// Sets of elements come before sets of nodes, for Abaqus/CAE writes a region as both under one name.
  ElementMesh with_groups() &&;
};

}  // namespace fieldscope::abaqus
