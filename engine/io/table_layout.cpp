#include "engine/io/table_layout.h"

#include <algorithm>
#include <ranges>
#include <regex>
#include <span>

#include <cpl_csv.h>
#include <cpl_string.h>
#include <cpl_vsi_virtual.h>
#include <fmt/format.h>

#include "engine/base/date.h"
#include "engine/base/errors.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/io/files.h"
#include "engine/io/text_scanner.h"

namespace fieldscope {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view blanks = " ";

struct Line {
  std::size_t number;
  std::string_view text;
  bool comment;
};

bool is_datum(std::string_view cell) { return is_number(cell) || is_date(cell); }

/// Has GDAL split lines. Each is alone in one memory file, so that an odd quote cannot swallow the next.
class LineSplitter {
 public:
  explicit LineSplitter(std::string_view separator) : separator_(separator) {}

  const Cells& split(std::string_view line) {
    const bool by_blanks = separator_ == blanks;
    text_ = by_blanks ? trimmed(line) : line;
    if (by_blanks) std::ranges::replace(text_, '\t', ' ');
    stream_->Seek(0, SEEK_SET);
    stream_->Write(text_.data(), 1, text_.size());
    stream_->Truncate(text_.size());
    stream_->Seek(0, SEEK_SET);
    const CPLStringList fields(CSVReadParseLine3L(stream_.get(), 0, separator_.c_str(), true, false, by_blanks, false));
    cells_.clear();
    for (const char* field : fields) {
      const bool continues_a_date = by_blanks && !cells_.empty() && !is_number(field) && !is_number(cells_.back()) &&
                                    is_date(cells_.back() + " " + field);
      if (continues_a_date) cells_.back().append(" ").append(field);
      if (!continues_a_date) cells_.emplace_back(trimmed(field));
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    return cells_;
  }

 private:
  CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
  VSIVirtualHandleUniquePtr stream_{VSIFileFromMemBuffer(nullptr, nullptr, 0, TRUE)};
  std::string separator_;
  std::string text_;
  Cells cells_;
};

Cells split(std::string_view line, std::string_view separator) { return LineSplitter(separator).split(line); }

TableRows split_rows(std::span<const Line> lines, std::string_view separator) {
  TableRows rows(lines.size());
  const auto split_block = [&](std::size_t block) {
    LineSplitter splitter(separator);
    const std::size_t end = std::min((block + 1) * TableRows::rows_in_a_block, lines.size());
    for (std::size_t row = block * TableRows::rows_in_a_block; row < end; ++row)
      rows.fill(row, lines[row].number, splitter.split(lines[row].text));
  };
  parallel_for(rows.blocks(), split_block, 1);
  return rows;
}

std::string_view separator_of(std::string_view line) {
  const Cells words = split(line, blanks);
  const auto stands_alone = [](const std::string& word) { return is_datum(word) && !word.ends_with(','); };
  if (words.size() > 1 && std::ranges::all_of(words, stands_alone)) return blanks;
  for (const std::string_view separator : {"\t", ";", "|", ","}) {
    if (std::ranges::any_of(split(line, separator), is_datum) && split(line, separator).size() > 1) return separator;
  }
  return blanks;
}

/// Where blanks separate the columns, a heading may hold one too: "water level (m)".
Cells split_spaced_header(std::string_view line, std::size_t columns) {
  const std::string text(line);
  if (Cells cells = split(CPLString(text).replaceAll("  ", '\t'), "\t");
      std::erase(cells, ""), cells.size() == columns) {
    return cells;
  }
  Cells cells;
  for (const std::string& word : split(line, blanks)) {
    const bool is_unit = !cells.empty() && (word.starts_with('(') || word.starts_with('['));
    const bool is_date_time = !cells.empty() && lower_case(cells.back() + word) == "datetime";
    if (is_unit || is_date_time) cells.back() += word;
    if (!is_unit && !is_date_time) cells.push_back(word);
  }
  return cells;
}

std::vector<Line> filled_lines(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.find_first_not_of(" \t,;\"") == std::string_view::npos) continue;
    static const std::regex spreadsheet_error(R"(#(N/A|[A-Z/0]+[!?])([,;\t]|$))");
    const std::string_view start = trimmed(line).substr(0, 16);
    const bool comment = start.starts_with('#') && !std::regex_search(start.begin(), start.end(), spreadsheet_error,
                                                                      std::regex_constants::match_continuous);
    lines.push_back({number, comment ? trimmed(line).substr(1) : line, comment});
  }
  return lines;
}

/// The first line with numbers or dates where the model row has them, or a damaged row just above it.
std::size_t first_data_line(const std::vector<Line>& lines, std::string_view separator, const Cells& model) {
  const auto matches = [&](const Line& line) {
    const Cells cells = line.comment ? Cells{} : split(line.text, separator);
    std::ptrdiff_t count = 0;
    for (std::size_t i = 0; i < std::min(cells.size(), model.size()); ++i)
      count += is_datum(cells[i]) && is_datum(model[i]);
    return count;
  };
  const auto enough = std::min<std::ptrdiff_t>(2, std::ranges::count_if(model, is_datum));
  auto first = std::ranges::find_if(lines, [&](const Line& line) { return matches(line) >= enough; });
  while (first != lines.begin() && matches(first[-1]) > 0) --first;
  return first - lines.begin();
}

/// `above` holds the lines above the data. The last may be a row of units under the names.
Cells find_header(std::span<const Line> above, std::string_view separator, std::size_t columns) {
  const auto cells_of = [&](const Line& line) {
    return separator == blanks ? split_spaced_header(line.text, columns) : split(line.text, separator);
  };
  const auto fits = [&](const Line& line) {
    return separator == blanks || line.comment ? cells_of(line).size() == columns : cells_of(line).size() > 1;
  };
  while (!above.empty() && above.back().comment && !fits(above.back())) above = above.first(above.size() - 1);
  if (above.empty() || !fits(above.back())) return {};

  Cells header = cells_of(above.back());
  const auto bare = [](const std::string& unit) {
    return std::string(
        trimmed(CPLString(unit).replaceAll('[', ' ').replaceAll(']', ' ').replaceAll('(', ' ').replaceAll(')', ' ')));
  };
  const bool has_units = std::ranges::any_of(header, [&](const std::string& cell) {
    if (bare(cell) == "-") return true;
    return is_known_unit(bare(cell)) && !is_also_a_word(bare(cell)) && lower_case(cell) != "cycles";
  });
  if (!has_units || above.size() < 2 || !fits(above[above.size() - 2])) return header;
  Cells names = cells_of(above[above.size() - 2]);
  for (std::size_t i = 0; i < std::min(names.size(), header.size()); ++i) {
    if (bare(header[i]) != "-") names[i] += "(" + bare(header[i]) + ")";
  }
  return names;
}

}  // namespace

TableLayout split_table(const std::filesystem::path& file) {
  constexpr double memory_for_a_byte = 8;
  require_readable(file);
  require_main_memory(memory_for_a_byte * static_cast<double>(file_size(file)), "the table " + file.string());
  const std::string text = read_text(file);
  if (CPLIsUTF8(text.c_str(), -1) == 0) throw InputError(file.string() + " is not UTF-8 text; save it as UTF-8");
  std::vector<Line> lines = filled_lines(text);
  // A date without a value shows no separator.
  const auto last = std::ranges::find_if(lines.rbegin(), lines.rend(), [](const Line& line) {
    return !line.comment && !is_date(line.text.substr(0, line.text.find_last_not_of(" \t,;") + 1));
  });
  if (last == lines.rend()) throw InputError(file.string() + " has no rows");
  const std::string_view separator = separator_of(last->text);
  const Cells model = split(last->text, separator);
  if (std::ranges::none_of(model, is_datum)) {
    throw InputError(fmt::format("{}:{}: the last row has no numbers", file.string(), last->number));
  }

  const std::size_t first = first_data_line(lines, separator, model);
  for (const Line& line : std::span(lines).subspan(first)) {
    if (line.comment || std::ranges::count(line.text, '"') % 2 == 0) continue;
    throw InputError(
        fmt::format("{}:{}: a quote is not closed; a cell cannot hold a line break", file.string(), line.number));
  }
  lines.erase(std::ranges::remove_if(lines | std::views::drop(first), &Line::comment).begin(), lines.end());
  TableLayout layout{.rows = split_rows(std::span(lines).subspan(first), separator),
                     .keeps_empty_cells = separator != blanks};
  layout.header = find_header(std::span(lines).first(first), separator, layout.rows.cells_in(0));
  if (layout.header.empty() && first > 0 && !lines[first - 1].comment &&
      lines[first - 1].text.find_first_of("([") != std::string::npos) {
    throw InputError(fmt::format("{}:{}: this looks like a header with units, but does not match the columns below it",
                                 file.string(), lines[first - 1].number));
  }
  return layout;
}

}  // namespace fieldscope
