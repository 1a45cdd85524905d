#pragma once

#include <QString>

namespace fieldscope::ui {

/// What OpenGL offers on this display.
struct Graphics {
  QString driver;   ///< its vendor, renderer and version, or empty
  QString problem;  ///< why nothing can be drawn, or empty
};

/// Tries OpenGL out, the first time. Needs an application.
const Graphics& graphics();

/// Qt aborts without a display, or with a broken GLX driver. From now on the first ends the program with a message,
/// and the second starts it again from `argv` without OpenGL.
void surviveGraphicsFailures(char** argv);

}  // namespace fieldscope::ui
