#include "engine/io/archive.h"

#include <array>
#include <cstdint>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/archive_attributes.h"
#include "engine/io/files.h"
#include "engine/io/json.h"

namespace fieldscope {
namespace {

constexpr std::uint32_t format_version = 1;

/// The file is this, a JSON index, and the arrays in the order of the index.
struct ArchiveHeader {
  std::array<char, 8> magic{'F', 'S', 'A', 'R', 'C', 'H', 'I', 'V'};
  std::uint32_t format = format_version;
  std::uint32_t checksum = 0;  ///< CRC-32 of all that follows the header
  std::uint64_t index_bytes = 0;
};

}  // namespace

void Archive::write(const std::filesystem::path& file) const {
  Value index;
  index.edit("attributes") = attributes;
  for (const auto& [name, array] : arrays_) index.edit("arrays").edit(name) = array.bytes.size();
  const std::string index_text = to_json(index);

  ArchiveHeader header{.checksum = checksum(index_text), .index_bytes = index_text.size()};
  std::vector<std::string_view> parts{{reinterpret_cast<const char*>(&header), sizeof header}, index_text};
  for (const auto& [name, array] : arrays_) {
    header.checksum = checksum(array.bytes, header.checksum);
    parts.push_back(array.bytes);
  }
  write_atomically(file, [&](const std::filesystem::path& partial) { write_parts(partial, "wb", parts); });
}

Archive Archive::read(const std::filesystem::path& file) {
  const auto contents = std::make_shared<const std::string>(read_file(file));
  std::string_view rest = *contents;
  const auto take = [&](double count) {
    if (count < 0 || count > static_cast<double>(rest.size())) throw InputError(file.string() + " is cut short");
    const std::string_view taken = rest.substr(0, static_cast<std::size_t>(count));
    rest.remove_prefix(taken.size());
    return taken;
  };

  ArchiveHeader header;
  take(sizeof header).copy(reinterpret_cast<char*>(&header), sizeof header);
  if (header.magic != ArchiveHeader{}.magic) throw InputError(file.string() + " was not written by Fieldscope");
  if (header.format > format_version) {
    throw InputError(fmt::format("{} has format {}, which needs a newer Fieldscope", file.string(), header.format));
  }
  if (header.checksum != checksum(rest)) throw InputError(file.string() + " is damaged");

  const Value index = from_json(take(static_cast<double>(header.index_bytes)));
  Archive archive;
  archive.attributes = index["attributes"];
  for (const auto& [name, bytes] : index["arrays"].table()) archive.arrays_[name] = {contents, take(bytes.number())};
  return archive;
}

Value read_archive_attributes(const std::filesystem::path& file) {
  try {
    ArchiveHeader header;
    read_file(file, sizeof header).copy(reinterpret_cast<char*>(&header), sizeof header);
    if (header.format == format_version && header.index_bytes > 0 && header.index_bytes < file_size(file))
      return from_json(read_file(file, sizeof header + header.index_bytes).substr(sizeof header))["attributes"];
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): reading it whole names the cause
  }
  return Archive::read(file).attributes;
}

std::string_view Archive::find(const std::string& name, std::size_t element_bytes, std::size_t expected) const {
  const auto found = arrays_.find(name);
  if (found == arrays_.end()) throw InputError(fmt::format("the stored array '{}' is missing", name));
  const std::string_view bytes = found->second.bytes;
  if (bytes.size() % element_bytes != 0 || (expected != any_size && bytes.size() / element_bytes != expected)) {
    throw InputError(fmt::format("the stored array '{}' has the wrong size", name));
  }
  return bytes;
}

}  // namespace fieldscope
