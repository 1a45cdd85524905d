#include "engine/plasma/gases/lxcat.h"

#include <algorithm>
#include <array>
#include <optional>
#include <regex>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/decimal_mark.h"
#include "engine/io/files.h"
#include "engine/io/text_scanner.h"
#include "engine/io/zip.h"
#include "engine/plasma/constants.h"

namespace fieldscope::plasma {
namespace {

constexpr std::size_t most_bytes = 200'000'000;

/// From a block's keyword, or from the last word of its PROCESS line.
std::optional<Reaction> reaction_named(std::string_view word) {
  using enum Reaction;
  constexpr std::array<std::pair<std::string_view, Reaction>, 12> names{{{"elastic", elastic},
                                                                         {"momentum", elastic},
                                                                         {"effective", effective},
                                                                         {"excitation", excitation},
                                                                         {"rotational", excitation},
                                                                         {"rotation", excitation},
                                                                         {"vibrational", excitation},
                                                                         {"ionization", ionisation},
                                                                         {"ionisation", ionisation},
                                                                         {"attachment", attachment},
                                                                         {"isotropic", isotropic},
                                                                         {"backscat", backscatter}}};
  const auto* found = std::ranges::find(names, lower_case(word), &std::pair<std::string_view, Reaction>::first);
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Reaction> keyword_in(std::string_view line) {
  const bool in_capitals = line.size() < 16 && std::ranges::all_of(line, [](char c) { return c >= 'A' && c <= 'Z'; });
  return in_capitals ? reaction_named(line) : std::nullopt;
}

bool is_zip(const std::filesystem::path& file) { return lower_case(file.extension().string()) == ".zip"; }

bool is_rule(std::string_view line) { return line.starts_with("-----"); }

/// What follows `label` at the start of a line.
std::optional<std::string_view> after(std::string_view label, std::string_view line) {
  return line.starts_with(label) ? std::optional(trimmed(line.substr(label.size()))) : std::nullopt;
}

/// The number of `name = number` in a PARAM. line.
std::optional<double> parameter_in(std::string_view line, std::string_view name) {
  const std::regex form(fmt::format(R"((^|,) *{} *= *((\S*?\d)(,\d[^ ,]*)?)([ ,]|$))", name));
  const std::string start(line.substr(0, 500));
  std::smatch parts;
  if (!std::regex_search(start, parts, form)) return {};
  return parse_with_mark(parts.str(2), parts[4].matched ? ',' : '.');
}

/// In kg, or zero.
double target_mass_in(std::string_view parameters) {
  if (const double ratio = parameter_in(parameters, "m/M").value_or(0); ratio > 0) return electron_mass / ratio;
  const double ratio = parameter_in(parameters, "Mi/M").value_or(0);
  return ratio > 0 ? atomic_mass * parameter_in(parameters, "Mi").value_or(0) / ratio : 0;
}

class Reader {
 public:
  Reader(const std::filesystem::path& file, std::string_view text)
      : file_(file), scanner_(file, text), database_(file.filename().string()) {}

  void read_into(std::vector<CrossSection>& all) {
    for (bool after_rule = false; scanner_.next_line();) {
      const std::string_view line = scanner_.rest_of_line();
      if (const std::optional name = after("DATABASE:", line)) {
        database_ = *name;
      } else if (const std::optional reaction = keyword_in(line)) {
        all.push_back(read_block(reaction));
      } else if (line.starts_with("SPECIES:")) {
        all.push_back(read_block({}));
      } else if (after_rule && parse_number(scanner_.word()) && parse_number(scanner_.word())) {
        scanner_.fail(
            "this table belongs to no process. A block begins with ELASTIC, EFFECTIVE, EXCITATION, IONIZATION or "
            "ATTACHMENT, in capitals");
      }
      after_rule = is_rule(line);
    }
  }

 private:
  /// With a keyword, two lines say all that is needed. Without one, the comments must.
  CrossSection read_block(std::optional<Reaction> keyword) {
    CrossSection block{.database = database_, .origin = fmt::format("{}:{}", file_.string(), scanner_.line_number())};
    std::optional<Reaction> reaction = keyword;
    if (keyword) read_heading(*keyword, block);
    std::optional<double> loss;
    for (int pairs = 0; !is_rule(scanner_.rest_of_line());
         scanner_.expect_line("a table between two lines of dashes")) {
      const std::string_view line = scanner_.rest_of_line();
      if (keyword_in(line) || (line.starts_with("SPECIES:") && ++pairs > 1))
        scanner_.fail("the process above has no table between two lines of dashes");
      if (const std::optional columns = after("COLUMNS:", line)) check_units(*columns);
      if (keyword) continue;
      if (const std::optional pair = after("SPECIES:", line)) read_pair(*pair, block);
      if (const std::optional process = after("PROCESS:", line)) reaction = read_process(*process);
      if (const std::optional parameters = after("PARAM.:", line)) {
        loss = parameter_in(*parameters, "E");
        block.target_mass = target_mass_in(*parameters);
      }
    }
    if (!reaction) scanner_.fail("this table has neither a keyword nor a PROCESS line");
    block.reaction = *reaction;
    if (!keyword && (*reaction == Reaction::excitation || *reaction == Reaction::ionisation)) {
      if (!loss) scanner_.fail("this table lacks the energy that is lost, as in PARAM.: E = 11.5 eV");
      block.threshold = *loss;
    }
    read_table(block.table);
    return block;
  }

  void read_heading(Reaction reaction, CrossSection& block) {
    scanner_.expect_line("the name of the target");
    const std::string_view names = scanner_.rest_of_line();
    block.target = trimmed(names.substr(0, std::min(names.find("<->"), names.find("->"))));
    scanner_.expect_line("the rest of the block");
    if (reaction == Reaction::attachment) return;
    const bool is_elastic = reaction == Reaction::elastic || reaction == Reaction::effective;
    const char* what = is_elastic ? "the ratio m/M" : "the energy that is lost";
    const double number = scanner_.number(what);
    if (!is_elastic) block.threshold = number;
    if (is_elastic && number > 0) block.target_mass = electron_mass / number;
  }

  void read_pair(std::string_view pair, CrossSection& block) const {
    const std::size_t slash = pair.find('/');
    if (slash == std::string_view::npos) scanner_.fail("expected a projectile and a target, as in SPECIES: e / Ar");
    block.projectile = trimmed(pair.substr(0, slash));
    block.target = trimmed(pair.substr(slash + 1));
  }

  Reaction read_process(std::string_view process) const {
    const std::string_view word = trimmed(process.substr(process.rfind(',') + 1));
    const std::optional reaction = reaction_named(word);
    if (!reaction)
      scanner_.fail(fmt::format("'{}' is no kind of process that Fieldscope knows; remove its block", word));
    return *reaction;
  }

  void check_units(std::string_view columns) const {
    if (const std::string lower = lower_case(columns); !lower.contains("(ev)") || !lower.contains("(m2)"))
      scanner_.fail(
          fmt::format("expected a cross section in m2 against an energy in eV, but the columns are {}", columns));
  }

  void read_table(Series& table) {
    for (scanner_.expect_line("a table"); !is_rule(scanner_.rest_of_line());
         scanner_.expect_line("the line of dashes that ends the table")) {
      const SeriesPoint point{scanner_.number("an energy"), scanner_.number("a cross section")};
      if (!scanner_.word().empty()) scanner_.fail("expected two columns");
      if (point.time < 0 || point.value < 0) scanner_.fail("neither an energy nor a cross section can be negative");
      if (point.value > 1e-13) scanner_.fail("this is too large for a cross section in m2");
      if (!table.empty() && point.time < table.back().time) scanner_.fail("the energy is lower than in the row above");
      table.push_back(point);
    }
    if (table.empty()) scanner_.fail("the table is empty");
  }

  std::filesystem::path file_;
  TextScanner scanner_;
  std::string database_;
};

}  // namespace

std::vector<CrossSection> read_lxcat(const std::filesystem::path& file) {
  std::vector<CrossSection> all;
  if (is_zip(file)) {
    for (const ZippedFile& member : read_zip(file, ".txt", most_bytes))
      Reader(file / member.name, member.bytes).read_into(all);
  } else {
    require_readable(file);
    if (file_size(file) > most_bytes)
      throw InputError(fmt::format("{} is larger than {}, so it is no download from LXCat", file.string(),
                                   format_bytes(most_bytes)));
    Reader(file, read_text(file)).read_into(all);
  }
  if (all.empty()) throw InputError(file.string() + " holds no cross sections in LXCat's text format");
  return all;
}

bool looks_like_lxcat(const std::filesystem::path& file) {
  const auto is_lxcat = [](std::string_view text) {
    return text.contains("www.lxcat.net") || text.contains("PROCESS:");
  };
  if (is_zip(file)) return std::ranges::any_of(read_zip(file, ".txt", most_bytes), is_lxcat, &ZippedFile::bytes);
  return lower_case(file.extension().string()) == ".txt" && is_lxcat(read_file(file, 1 << 16));
}

}  // namespace fieldscope::plasma
