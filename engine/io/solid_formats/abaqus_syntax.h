#pragma once

// The lines of an Abaqus input file.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/element_mesh.h"
#include "engine/io/text_scanner.h"

namespace fieldscope::abaqus {

using Fields = std::vector<std::string_view>;

/// Cuts a line at the commas outside quotes, and drops empty fields at its end.
Fields fields_of(std::string_view line);

std::string unquoted(std::string_view text);

struct Keyword {
  std::string name;                               ///< in lower case, without the star and blanks
  std::map<std::string, std::string> parameters;  ///< with names likewise

  bool has(const std::string& parameter) const { return parameters.contains(parameter); }
  /// Empty if it is not given.
  std::string operator[](const std::string& parameter) const { return has(parameter) ? parameters.at(parameter) : ""; }
};

/// The keyword on the scanner's line, and on the lines that continue it.
Keyword read_keyword(TextScanner& in);

struct ElementType {
  ElementShape shape = ElementShape::point;
  std::size_t nodes = 0;  ///< zero for masses, springs and connectors, which are skipped
};

ElementType element_type(const std::string& name, const TextScanner& in);

}  // namespace fieldscope::abaqus
