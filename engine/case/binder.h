#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/base/series.h"
#include "engine/base/space.h"
#include "engine/case/case.h"
#include "engine/io/formula.h"

namespace fieldscope {

/// Ties parameters to the members of a plain struct. One function of declarations serves twice: on a struct with
/// its defaults, to describe the schema, and on a struct to be filled, to read a case.
class Binder {
 public:
  using Declarations = std::function<void(Binder&)>;

  template <class Enum>
  struct Option {
    Enum value;
    std::string key;
    std::string label;
  };

  static Schema describe(std::string solver, const Declarations& declare);
  /// The case's values must be sound. Reads the files of lines, shapes and series, and blames their keys for any fault.
  static void read(const Case& the_case, const Declarations& declare);

  void add(const std::string& key, bool& member, ParameterInfo info);
  void add(const std::string& key, int& member, ParameterInfo info);
  void add(const std::string& key, std::optional<int>& member, ParameterInfo info);
  void add(const std::string& key, double& member, ParameterInfo info);
  void add(const std::string& key, std::optional<double>& member, ParameterInfo info);
  void add(const std::string& key, std::string& member, ParameterInfo info);
  void add(const std::string& key, std::filesystem::path& member, ParameterInfo info);
  void add(const std::string& key, std::vector<std::filesystem::path>& member, ParameterInfo info);
  void add(const std::string& key, Point& member, ParameterInfo info);
  void add(const std::string& key, std::optional<Point>& member, ParameterInfo info);
  void add(const std::string& key, std::vector<double>& member, ParameterInfo info);
  void add(const std::string& key, std::optional<Point3>& member, ParameterInfo info);
  void add(const std::string& key, Polyline& member, ParameterInfo info);
  void add(const std::string& key, Shape& member, ParameterInfo info);
  void add(const std::string& key, Series& member, const ParameterInfo& info);
  void add(const std::string& key, Formula& member, ParameterInfo info);

  template <class Enum>
  void choice(const std::string& key, Enum& member, const std::vector<Option<std::type_identity_t<Enum>>>& options,
              ParameterInfo info) {
    Parameter parameter{std::move(info), key, ParameterKind::choice};
    for (const auto& option : options) {
      parameter.choices.push_back({option.key, option.label});
      if (option.value == member) parameter.default_value = option.key;
    }
    const Value& chosen = bind(std::move(parameter));
    for (const auto& option : options) {
      if (chosen == Value(option.key)) member = option.value;
    }
  }

  void group(const std::string& key, ParameterInfo info, const Declarations& declare);

  template <class Record>
  void list(const std::string& key, std::vector<Record>& member, ParameterInfo info,
            void (*declare)(Binder&, Record&)) {
    Record defaults{};
    records(key, std::move(info),
            [&](Binder& inner) { declare(inner, case_ == nullptr ? defaults : member.emplace_back()); });
  }

 private:
  Binder(const Case* the_case, std::string prefix) : case_(the_case), prefix_(std::move(prefix)) {}

  /// Describing, adds the parameter and returns null. Reading, returns what the case gives for it, or null.
  const Value& bind(Parameter parameter);
  std::string owner_name() const;
  void records(const std::string& key, ParameterInfo info, const Declarations& declare);

  const Case* case_;  ///< null while describing
  std::string prefix_;
  std::vector<Parameter> described_;
};

}  // namespace fieldscope
