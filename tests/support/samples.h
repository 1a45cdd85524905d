#pragma once

#include <QMetaType>

#include "engine/io/files.h"
#include "tests/support/runs.h"

namespace fieldscope::test {

/// A copy of tests/stored/1, whose folders each hold a tiny case and the results of its run.
class Samples : public ScratchFolder {
 public:
  /// The folders lie in `subfolder`.
  explicit Samples(const std::string& subfolder = "samples");

  std::filesystem::path folder(const QString& name) const { return root_ / name.toStdString(); }
  Case load(const QString& name) const;
  /// The same case, changed so that it runs for some tenths of a second on the test's device.
  Case lengthened(const QString& name) const;
  /// Unpacks the stored results, and returns their folder.
  std::filesystem::path stored_results(const QString& name) const;

 private:
  std::filesystem::path root_;
};

/// Gives a test function a row for each sample, with its name in the column `sample`.
void add_sample_rows();

/// Reads the last view, its plots and every saved frame, and draws each field that the view has.
void look_through(const std::filesystem::path& results);

/// Each file under a folder, with its size and checksum.
std::map<std::string, std::string> inventory_of(const std::filesystem::path& folder);

/// How many random trials a test makes: `usual`, times FIELDSCOPE_FUZZ if that is set.
int trials(int usual);

}  // namespace fieldscope::test
