#include "ui/window/application.h"

#include <QSurfaceFormat>
#include <QThreadPool>
#include <clocale>

#include <QVTKOpenGLNativeWidget.h>

#include "ui/common/background.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/window/graphics.h"

namespace fieldscope::ui {
namespace {

/// Does what has to precede QApplication's constructor, and passes its argument on.
int& afterOpenGlSetUp(int& argc, char** argv) {
  surviveGraphicsFailures(argv);
  QSurfaceFormat format = QVTKOpenGLNativeWidget::defaultFormat();
  format.setSwapInterval(0);  // the viewport sets its own pace, and the GUI thread must not wait for the screen
  QSurfaceFormat::setDefaultFormat(format);
  QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
  return argc;
}

}  // namespace

Application::Application(int& argc, char** argv) : QApplication(afterOpenGlSetUp(argc, argv), argv) {
  std::setlocale(LC_NUMERIC, "C");  // Qt has just taken the user's, in which libraries would read "1,5"
  QLocale::setDefault(QLocale::c());
  setOrganizationName("fieldscope");
  setApplicationName("Fieldscope");
  setWindowIcon(logo());
  setStyle("Fusion");
  followTheme();
  // Jobs mostly wait, for a disk, a device or a run that is ending, and must not hold each other up.
  QThreadPool::globalInstance()->setMaxThreadCount(16);
}

Application::~Application() { finishBackgroundWork(); }

}  // namespace fieldscope::ui
