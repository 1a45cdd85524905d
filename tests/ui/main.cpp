#include "engine/io/files.h"
#include "tests/support/support.h"
#include "ui/window/application.h"

int main(int argc, char** argv) {
  const fieldscope::ScratchFolder home;
  qputenv("XDG_CONFIG_HOME", (home / "config").c_str());
  qputenv("XDG_DATA_HOME", (home / "data").c_str());
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);

  std::unique_ptr<QCoreApplication> application;
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
    application = std::make_unique<QCoreApplication>(argc, argv);
  } else {
    application = std::make_unique<fieldscope::ui::Application>(argc, argv);
  }
  return fieldscope::test::run_suites(argc, argv);
}
