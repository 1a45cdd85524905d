#include "engine/io/solid_formats/abaqus_syntax.h"

#include <algorithm>
#include <array>
#include <regex>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace fieldscope::abaqus {
namespace {

using enum ElementShape;

struct TypePattern {
  const char* name;  ///< letters for the formulation may follow, as in C3D8R
  ElementType type;
};

constexpr std::array type_patterns{
    TypePattern{"[daq]?c3d4", {tetrahedron, 4}},
    TypePattern{"[daq]?c3d10", {tetrahedron, 10}},
    TypePattern{"[daq]?c3d5", {pyramid, 5}},
    TypePattern{"[daq]?c3d13", {pyramid, 13}},
    TypePattern{"([daq]?c3d|sc|coh3d)6", {wedge, 6}},
    TypePattern{"[daq]?c3d15", {wedge, 15}},
    TypePattern{"([daqe]?c3d|sc|css|coh3d)8", {hexahedron, 8}},
    TypePattern{"[daq]?c3d20", {hexahedron, 20}},
    TypePattern{"c3d27", {hexahedron, 27}},
    TypePattern{"(cps|cpeg?|[da]c2d|d?s|stri|(sf)?m3d|r3d)3", {triangle, 3}},
    TypePattern{"(cps|cpeg?|[da]c2d|d?s|(sf)?m3d)6|stri65", {triangle, 6}},
    TypePattern{"(cps|cpeg?|[da]c2d|coh2d|d?s|(sf)?m3d|r3d)4", {quadrilateral, 4}},
    TypePattern{"(cps|cpeg?|[da]c2d|d?s|(sf)?m3d)8", {quadrilateral, 8}},
    TypePattern{"(s|m3d)9", {quadrilateral, 9}},
    TypePattern{"(t|rb?)[23]d2|b[23][13]", {line, 2}},
    TypePattern{"t[23]d3|b[23]2", {line, 3}},
    TypePattern{"mass|rotaryi|(spring|dashpot)[12a]|conn[23]d2|dcoup[23]d|gapuni", {}},
};

std::string plain_word(std::string_view text) {
  std::string word = lower_case(text);
  std::erase_if(word, [](char c) { return c == ' ' || c == '\t' || c == '*'; });
  return word;
}

/// People leave a comma after the last parameter too, so the next line must look like more of them.
bool is_continued(TextScanner in) {
  if (!in.rest_of_line().ends_with(',') || !in.next_line() || in.rest_of_line().starts_with('*')) return false;
  const std::string next = plain_word(in.rest_of_line());
  return next.contains('=') || (next + ",").starts_with("generate,");
}

}  // namespace

Fields fields_of(std::string_view line) {
  Fields fields;
  fields.reserve(16);
  bool quoted = false;
  for (std::size_t first = 0, i = 0; i <= line.size(); ++i) {
    if (i == line.size() || (line[i] == ',' && !quoted)) {
      fields.push_back(trimmed(line.substr(first, i - first)));
      first = i + 1;
    } else if (line[i] == '"') {
      quoted = !quoted;
    }
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::string unquoted(std::string_view text) {
  std::string bare(trimmed(text));
  std::erase(bare, '"');
  return bare;
}

Keyword read_keyword(TextScanner& in) {
  std::string text(in.rest_of_line());
  while (is_continued(in) && in.next_line()) text += in.rest_of_line();
  const Fields fields = fields_of(text);
  Keyword keyword{plain_word(fields.front())};
  for (const std::string_view field : std::span(fields).subspan(1)) {
    const std::size_t equals = field.find('=');
    keyword.parameters[plain_word(field.substr(0, equals))] =
        equals == std::string_view::npos ? "" : unquoted(field.substr(equals + 1));
  }
  return keyword;
}

ElementType element_type(const std::string& name, const TextScanner& in) {
  static const std::vector<std::regex> expressions = [] {
    std::vector<std::regex> all;
    all.reserve(type_patterns.size());
    for (const TypePattern& pattern : type_patterns)
      all.emplace_back(fmt::format("({})([a-z]+5?)?", pattern.name), std::regex::icase);
    return all;
  }();
  for (std::size_t i = 0; i < expressions.size(); ++i) {
    if (std::regex_match(name.substr(0, 32), expressions[i])) return type_patterns[i].type;
  }
  in.fail(fmt::format("elements of type '{}' are not read; use solid or plane ones, such as C3D8, C3D4 or CPS4", name));
}

}  // namespace fieldscope::abaqus
