#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <fstream>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {
namespace {

constexpr std::int32_t title_bytes = 80;

/// Fortran's sequential records, each between two copies of its length, in either byte order.
class Records {
 public:
  explicit Records(const std::filesystem::path& file) : file_(file), stream_(file, std::ios::binary) {
    require_readable(file);
    left_ = file_size(file);
    const std::string first = read_file(file, 4);
    big_endian_ = first.starts_with('\0');
    if (first.size() < 4 || decode<std::int32_t>(first.data()) != title_bytes) fail("this is not a Selafin file");
  }

  /// Some files end in a stray byte.
  bool at_end() const { return left_ < 8; }

  std::string bytes(std::string_view what) {
    const std::string marker = take(4, what);
    std::string record = take(decode<std::uint32_t>(marker.data()), what);
    if (take(4, what) != marker) fail(fmt::format("the record of {} is damaged", what));
    return record;
  }

  std::vector<std::int32_t> integers(std::size_t count, std::string_view what) {
    return decode_all<std::int32_t, std::int32_t>(bytes(what), count, what);
  }

  /// Single or double precision, as the record's length shows.
  std::vector<double> reals(std::size_t count, std::string_view what) {
    const std::string record = bytes(what);
    if (record.size() == count * sizeof(double)) return decode_all<double, double>(record, count, what);
    return decode_all<float, double>(record, count, what);
  }

  void require_left(std::size_t bytes, std::string_view what) const {
    if (bytes > left_) fail(fmt::format("the file ends within {}", what));
  }

  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}", file_.string(), message));
  }

 private:
  std::string take(std::size_t count, std::string_view what) {
    require_left(count, what);
    left_ -= count;
    std::string taken(count, '\0');
    if (!stream_.read(taken.data(), static_cast<std::streamsize>(count))) fail("the file cannot be read");
    return taken;
  }

  template <class T>
  T decode(const char* from) const {
    std::array<char, sizeof(T)> raw{};
    std::copy_n(from, raw.size(), raw.begin());
    if (big_endian_) std::ranges::reverse(raw);
    return std::bit_cast<T>(raw);
  }

  template <class Stored, class T>
  std::vector<T> decode_all(const std::string& record, std::size_t count, std::string_view what) const {
    if (record.size() != count * sizeof(Stored))
      fail(fmt::format("the record of {} does not hold {} values", what, count));
    std::vector<T> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = decode<Stored>(&record[i * sizeof(Stored)]);
    return values;
  }

  std::filesystem::path file_;
  std::ifstream stream_;
  std::size_t left_ = 0;
  bool big_endian_ = true;
};

std::vector<std::string> read_variable_names(Records& in) {
  const std::vector counts = in.integers(2, "the variable counts");
  std::vector<std::string> names;
  while (std::ssize(names) < std::int64_t{counts[0]} + counts[1]) {
    names.emplace_back(trimmed(in.bytes("the variable names").substr(0, 16)));
  }
  return names;
}

/// The bed of the first time step.
std::vector<double> read_bed(Records& in, const std::vector<std::string>& names, std::size_t nodes) {
  const auto bed = std::ranges::find_if(
      names, [](const std::string& name) { return lower_case(name) == "bottom" || lower_case(name) == "fond"; });
  if (bed == names.end())
    in.fail("there is no variable BOTTOM or FOND; the file has " + (names.empty() ? "none" : joined(names)));
  if (in.at_end()) in.fail("the file has a mesh, but no values");
  in.reals(1, "the time");
  for (auto name = names.begin(); name != bed; ++name) in.bytes(*name);
  return in.reals(nodes, *bed);
}

}  // namespace

Mesh read_selafin(const std::filesystem::path& file, const SizeCheck& approve) {
  Records in(file);
  in.bytes("the title");
  const std::vector names = read_variable_names(in);
  const std::vector parameters = in.integers(10, "the parameters");
  const Point origin{static_cast<double>(parameters[2]), static_cast<double>(parameters[3])};
  if (parameters[9] == 1) in.bytes("the date");
  const std::vector sizes = in.integers(4, "the mesh size");
  const auto cells = static_cast<std::uint32_t>(sizes[0]);
  const auto nodes = static_cast<std::uint32_t>(sizes[1]);
  const int corners = sizes[2];
  if (corners != 3 && corners != 4) in.fail(fmt::format("its cells have {} nodes; use the 2D geometry file", corners));
  in.require_left(std::size_t{cells} * corners * sizeof(std::int32_t), "the cells");
  approve(cells);

  Mesh mesh;
  const std::vector connections = in.integers(std::size_t{cells} * corners, "the cells");
  mesh.cells.resize(cells);
  for (std::size_t i = 0; i < connections.size(); ++i) {
    if (connections[i] < 1 || connections[i] > sizes[1]) in.fail(fmt::format("there is no node {}", connections[i]));
    mesh.cells[i / corners].nodes[i % corners] = connections[i] - 1;
  }
  in.bytes("the boundary numbering");
  const std::vector x = in.reals(nodes, "x");
  const std::vector y = in.reals(nodes, "y");
  for (std::size_t i = 0; i < nodes; ++i) {
    if (!std::isfinite(x[i] + y[i])) in.fail(fmt::format("node {} has no position", i + 1));
    mesh.nodes.push_back(origin + Point{x[i], y[i]});
  }
  mesh.heights = read_bed(in, names, nodes);
  return mesh;
}

}  // namespace fieldscope
