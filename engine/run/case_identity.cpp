#include "engine/run/case_identity.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/file_state.h"
#include "engine/base/parallel.h"
#include "engine/case/named_files.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

constexpr std::size_t bytes_per_parameter = std::size_t{4} << 30;
constexpr std::size_t sample_bytes = std::size_t{16} << 10;
constexpr std::size_t fewest_samples = 16;
constexpr std::size_t most_samples = 256;
constexpr const char* differs_message =
    "differs from the checkpoint, so the run cannot be resumed; change it back, or start a new run";

/// A file of more than about `budget` bytes is read at even steps from its first byte to its last.
std::string read_fingerprint(const std::filesystem::path& file, std::size_t budget) {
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

/// The jobs of a batch read a file once. A file that has just changed could change again within a tick of its clock.
std::string fingerprint(const std::filesystem::path& file, std::size_t budget) {
  static std::mutex mutex;
  static std::map<std::tuple<std::filesystem::path, FileState, std::size_t>, std::string> known;
  const FileState state(file);
  const bool is_settled = state.changed < std::chrono::system_clock::now() - std::chrono::seconds(3);
  const std::tuple key{file, state, budget};
  if (const std::scoped_lock lock(mutex); known.contains(key)) return known.at(key);
  std::string print = read_fingerprint(file, budget);
  if (const std::scoped_lock lock(mutex); is_settled) known.emplace(key, print);
  return print;
}

bool same_or_spared(const Value& first, const Value& second) {
  if (!first.is_list() || !second.is_list()) return first == second;
  return std::ranges::equal(first.list(), second.list(),
                            [](const Value& a, const Value& b) { return a.is_null() || b.is_null() || a == b; });
}

Value::List fingerprints_of(const std::vector<std::filesystem::path>& files, const std::function<void()>& before_file,
                            const std::set<std::filesystem::path>& spared = {}) {
  Value::List prints(files.size());
  const auto take = [&](std::size_t i) {
    before_file();
    if (files.size() == 1 || !spared.contains(files[i]))
      prints[i] = fingerprint(files[i], bytes_per_parameter / files.size());
  };
  parallel_for(files.size(), take, 1);
  return prints;
}

}  // namespace

UnnamedFiles::UnnamedFiles(const std::set<std::filesystem::path>& opened, const Case& the_case,
                           const std::set<std::filesystem::path>& spared, const std::function<void()>& before_file) {
  std::set seen = files_named_by(the_case);
  for (const std::filesystem::path& file : opened) {
    if (seen.contains(file) || spared.contains(file) || !is_regular_file(file)) continue;
    if (const std::filesystem::path located = the_case.locate(absolute(file)); seen.insert(located).second)
      files_.push_back(located);
  }
  prints_ = fingerprints_of(files_, before_file);
}

void UnnamedFiles::store(Value& attributes, const std::filesystem::path& results) const {
  attributes.edit("unnamed_files") = prints_;
  const std::filesystem::path folder = weakly_canonical(absolute(results));
  for (const std::filesystem::path& file : files_)
    attributes.edit("unnamed_paths").edit_list().emplace_back(file.lexically_relative(folder).string());
}

void UnnamedFiles::require_same(const Value& attributes) const {
  const Value::List& stored = attributes["unnamed_files"].list();
  if (stored.empty()) return;
  std::set<std::pair<std::filesystem::path, std::string>> found;
  for (const auto& [file, print] : std::views::zip(files_, prints_)) {
    found.emplace(file.filename(), files_.size() == stored.size()
                                       ? print.text()
                                       : fingerprint(file, bytes_per_parameter / stored.size()));
  }
  for (const auto& [place, print] : std::views::zip(attributes["unnamed_paths"].list(), stored)) {
    const std::filesystem::path name = std::filesystem::path(place.text()).filename();
    if (!found.contains({name, print.text()})) throw InputError(fmt::format("{} {}", name.string(), differs_message));
  }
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
