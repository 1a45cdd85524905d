#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace fieldscope::test {

/// A small sound file, and the reader that it is for.
struct Specimen {
  enum class Kind { table, text, other };

  std::filesystem::path file;
  Kind kind;
  /// All the numbers that the reader finds in a file.
  std::function<std::vector<double>(const std::filesystem::path&)> read;

  std::string name() const { return file.filename(); }
};

/// One or more for each of the project's own readers of data.
const std::vector<Specimen>& specimens();

}  // namespace fieldscope::test
