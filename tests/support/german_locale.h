#pragma once

#include <QProcess>
#include <clocale>

#include "engine/io/files.h"

namespace fieldscope::test {

/// Gives the C library the locale in which 1.5 is written 1,5.
class GermanLocale {
 public:
  GermanLocale() {
    QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", (folder_ / "de_DE.UTF-8").c_str()});
    qputenv("LOCPATH", folder_.path().c_str());
    std::setlocale(LC_ALL, "de_DE.UTF-8");
  }
  ~GermanLocale() {
    std::setlocale(LC_ALL, "C");
    qunsetenv("LOCPATH");
  }
  GermanLocale(const GermanLocale&) = delete;
  GermanLocale& operator=(const GermanLocale&) = delete;

  static bool holds() { return std::to_string(1.5).starts_with("1,5"); }

 private:
  ScratchFolder folder_;
};

}  // namespace fieldscope::test
