#pragma once

#include <QProcess>
#include <array>

#include "engine/io/files.h"

namespace fieldscope::test {

/// A Slurm of one node, with its own ports and munge key. The programs that this process starts use it while it lasts.
class SlurmCluster {
 public:
  /// Why it cannot be started here, or empty.
  static std::string obstacle();
  /// What one of Slurm's commands prints.
  static std::string ask(const QString& command);

  /// Throws if the node does not come up.
  SlurmCluster();
  ~SlurmCluster();
  SlurmCluster(const SlurmCluster&) = delete;
  SlurmCluster& operator=(const SlurmCluster&) = delete;

 private:
  ScratchFolder folder_;
  std::array<QProcess, 3> daemons_;
};

}  // namespace fieldscope::test
