#include "ui/window/graphics.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <cstdlib>
#include <iostream>

#include <unistd.h>

#include "engine/run/exit_code.h"

namespace fieldscope::ui {
namespace {

constexpr std::pair oldestVersion{3, 2};

Graphics tryOpenGl() {
  const QString needed =
      QString("Fieldscope needs OpenGL %1.%2 or newer").arg(oldestVersion.first).arg(oldestVersion.second);
  QOpenGLContext context;
  if (!context.create()) return {.problem = needed + ", which this display does not offer."};
  QOffscreenSurface surface;
  surface.create();
  if (!context.makeCurrent(&surface)) return {.problem = needed + ", but the driver cannot draw."};

  QStringList driver;
  for (const GLenum name : {GL_VENDOR, GL_RENDERER, GL_VERSION})
    driver << reinterpret_cast<const char*>(context.functions()->glGetString(name));
  context.doneCurrent();
  Graphics found{.driver = driver.join(", ")};
  if (const auto version = context.format().version(); context.isOpenGLES() || version < oldestVersion) {
    found.problem = QString("%1, but this display has OpenGL %2%3.%4.")
                        .arg(needed, context.isOpenGLES() ? "ES " : "")
                        .arg(version.first)
                        .arg(version.second);
  }
  return found;
}

char** arguments = nullptr;
QtMessageHandler usualHandler = nullptr;

void handleMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
  if (type == QtFatalMsg && message.contains("platform plugin")) {
    std::cerr << "fieldscope: cannot open a window. Start it on a desktop or under xvfb-run, or use fieldscope-cli.\n";
    std::_Exit(static_cast<int>(ExitCode::failed));
  }
  if (type == QtFatalMsg && message.contains("GLX") && qgetenv("QT_XCB_GL_INTEGRATION") != "none") {
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    execv("/proc/self/exe", arguments);
  }
  usualHandler(type, context, message);
}

}  // namespace

const Graphics& graphics() {
  static const Graphics found = tryOpenGl();
  return found;
}

void surviveGraphicsFailures(char** argv) {
  arguments = argv;
  usualHandler = qInstallMessageHandler(handleMessage);
}

}  // namespace fieldscope::ui
