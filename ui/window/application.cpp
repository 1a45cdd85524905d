#include "ui/window/application.h"

#include <QFont>
#include <QPalette>
#include <QResource>
#include <QSurfaceFormat>
#include <QThreadPool>
#include <clocale>

#include <QVTKOpenGLNativeWidget.h>

#include "ui/common/background.h"
#include "ui/common/widgets.h"

namespace fieldscope::ui {
namespace {

/// Does what has to precede QApplication's constructor, and passes its argument on.
int& afterOpenGlSetUp(int& argc) {
  QSurfaceFormat format = QVTKOpenGLNativeWidget::defaultFormat();
  format.setSwapInterval(0);  // the viewport sets its own pace, and the GUI thread must not wait for the screen
  QSurfaceFormat::setDefaultFormat(format);
  QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
  return argc;
}

QPalette lightPalette() {
  QPalette palette(QColor(0xf6, 0xf7, 0xf9), QColor(0xf6, 0xf7, 0xf9));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, QColor(0x1f, 0x29, 0x37));
    palette.setColor(QPalette::Disabled, role, QColor(0xa3, 0xac, 0xb9));
  }
  palette.setColor(QPalette::Base, Qt::white);
  palette.setColor(QPalette::PlaceholderText, QColor(0x87, 0x91, 0xa0));
  palette.setColor(QPalette::Highlight, QColor(0x17, 0x69, 0xc4));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  return palette;
}

}  // namespace

Application::Application(int& argc, char** argv) : QApplication(afterOpenGlSetUp(argc), argv) {
  std::setlocale(LC_NUMERIC, "C");  // Qt has just taken the user's, in which libraries would read "1,5"
  QLocale::setDefault(QLocale::c());
  setOrganizationName("fieldscope");
  setApplicationName("Fieldscope");
  setWindowIcon(iconNamed("fieldscope"));
  setStyle("Fusion");
  setPalette(lightPalette());
  setStyleSheet(QResource(":/style.qss").uncompressedData());
  // Jobs mostly wait, for a disk, a device or a run that is ending, and must not hold each other up.
  QThreadPool::globalInstance()->setMaxThreadCount(16);
}

Application::~Application() { finishBackgroundWork(); }

}  // namespace fieldscope::ui
