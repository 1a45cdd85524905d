#pragma once

#include <QProcess>

#include "engine/io/files.h"
#include "tests/support/support.h"

namespace fieldscope::test {

/// fieldscope-cli, started in a scratch folder. Runs and batches are on the test's device.
class Cli : public QProcess {
 public:
  Cli(const ScratchFolder& folder, const QString& arguments, const QStringList& verbatim = {}) {
    setWorkingDirectory(folder.path().c_str());
    QStringList words = splitCommand(arguments) + verbatim;
    if ((words.front() == "run" || words.front() == "batch") && !words.contains("--device"))
      words << "--device" << test_device().id().c_str();
    start(CLI_PROGRAM, words);
  }

  int code() { return waitForFinished(120'000) || state() == NotRunning ? exitCode() : -1; }
  std::string output() { return code() == 0 ? readAllStandardOutput().toStdString() : "failed: " + errors(); }
  std::string errors() { return readAllStandardError().toStdString(); }
};

}  // namespace fieldscope::test
