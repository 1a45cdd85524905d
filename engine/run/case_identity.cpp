#include "engine/run/case_identity.h"

#include <algorithm>
#include <fstream>
#include <ranges>

#include <fmt/format.h>

#include "engine/io/files.h"

namespace fieldscope {
namespace {

constexpr std::size_t bytes_per_parameter = std::size_t{64} << 20;
constexpr std::size_t sample_bytes = std::size_t{16} << 10;
constexpr std::size_t fewest_samples = 16;
constexpr std::size_t most_samples = 256;
constexpr const char* differs_message =
    "differs from the checkpoint, so the run cannot be resumed; change it back, or start a new run";

/// A file of more than about `budget` bytes is read at even steps from its first byte to its last.
std::string fingerprint(const std::filesystem::path& file, std::size_t budget) {
  const std::size_t size = file_size(file);
  const std::size_t samples = std::clamp(budget / sample_bytes, fewest_samples, most_samples);
  if (size <= std::max(budget, samples * sample_bytes)) return file_fingerprint(file);
  std::ifstream stream(file, std::ios::binary);
  std::string sample(sample_bytes, '\0');
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    stream.seekg(static_cast<std::streamoff>((size - sample_bytes) * i / (samples - 1)));
    if (!stream.read(sample.data(), sample_bytes)) throw InputError("cannot read " + file.string());
    sum = checksum(sample, sum);
  }
  return fmt::format("{} bytes, CRC of {} samples {:08x}", size, samples, sum);
}

bool same_or_spared(const Value& first, const Value& second) {
  if (!first.is_list() || !second.is_list()) return first == second;
  return std::ranges::equal(first.list(), second.list(),
                            [](const Value& a, const Value& b) { return a.is_null() || b.is_null() || a == b; });
}

}  // namespace

Value::List fingerprints_of(const std::vector<std::filesystem::path>& files, const std::function<void()>& before_file,
                            const std::set<std::filesystem::path>& spared) {
  Value::List prints;
  for (const std::filesystem::path& file : files) {
    before_file();
    const bool counts = files.size() == 1 || !spared.contains(file);
    prints.push_back(counts ? fingerprint(file, bytes_per_parameter / files.size()) : Value());
  }
  return prints;
}

void require_same_files(const Value& stored, const Value::List& prints,
                        const std::vector<std::filesystem::path>& files) {
  const auto changed = std::ranges::mismatch(prints, stored.list()).in1;
  if (changed != prints.end())
    throw InputError(fmt::format("{} {}", files.at(changed - prints.begin()).string(), differs_message));
}

void store_unnamed_files(Value& attributes, const Value::List& prints, const std::vector<std::filesystem::path>& files,
                         const std::filesystem::path& results) {
  attributes.edit("unnamed_files") = prints;
  const std::filesystem::path folder = weakly_canonical(results);
  for (const std::filesystem::path& file : files)
    attributes.edit("unnamed_paths").edit_list().emplace_back(absolute(file).lexically_relative(folder).string());
}

std::string changed_unnamed_file(const Value& attributes, const std::filesystem::path& results) {
  const Value::List& names = attributes["unnamed_paths"].list();
  for (const auto& [name, print] : std::views::zip(names, attributes["unnamed_files"].list())) {
    const std::filesystem::path file = results / name.text();
    if (is_regular_file(file) && print != fingerprint(file, bytes_per_parameter / names.size()))
      return file.lexically_normal();
  }
  return {};
}

Value identity_of(const Case& the_case, const std::function<void()>& before_file,
                  const std::set<std::filesystem::path>& spared) {
  Value::Table identity{{"solver", the_case.schema().solver}};
  the_case.for_each([&](const std::string& key, const Parameter& parameter, const Value& value) {
    if (parameter.free_on_resume || value.is_null()) return;
    Value::List prints = fingerprints_of(the_case.files(parameter, value), before_file, spared);
    if (prints.size() > 1) {
      identity.emplace_back(key, std::move(prints));
    } else {
      identity.emplace_back(key, prints.empty() ? value : prints.front());
    }
  });
  return identity;
}

std::string changed_parameter(const Value& stored, const Value& identity, const Case& the_case) {
  for (const auto& [key, value] : stored.table()) {
    if (!same_or_spared(identity[key], value)) return key;
  }
  for (const auto& [key, value] : identity.table()) {
    if (stored[key].is_null() && value != the_case.parameter(key).default_value) return key;
  }
  return {};
}

void require_same_identity(const Value& stored, const Value& identity, const Case& the_case) {
  if (const std::string key = changed_parameter(stored, identity, the_case); !key.empty())
    throw InputError(differs_message, key);
}

}  // namespace fieldscope
