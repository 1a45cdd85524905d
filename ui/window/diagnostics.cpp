#include "ui/window/diagnostics.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QFile>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

#include "engine/base/text.h"
#include "engine/compute/device.h"
#include "engine/run/version.h"
#include "ui/common/background.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/window/graphics.h"

namespace fieldscope::ui {
namespace {

QString describeDisplay() {
  QStringList lines{"Fieldscope " + toQt(std::string(version())),
                    "System: " + QSysInfo::prettyProductName() + ", kernel " + QSysInfo::kernelVersion(),
                    QString("Qt %1 on %2").arg(qVersion(), QApplication::platformName()),
                    "OpenGL: " + (graphics().driver.isEmpty() ? "none" : graphics().driver)};
  if (!graphics().problem.isEmpty()) lines << graphics().problem;
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_XCB_GL_INTEGRATION", "LIBGL_ALWAYS_SOFTWARE",
                           "__GLX_VENDOR_LIBRARY_NAME", "CUDA_VISIBLE_DEVICES", "FIELDSCOPE_INTEROP"}) {
    if (qEnvironmentVariableIsSet(name)) lines << QString("%1=%2").arg(name, qEnvironmentVariable(name));
  }
  return lines.join('\n');
}

struct Computing {
  QString verdict;
  QString facts;
};

Computing describeComputing() {
  QFile driver("/proc/driver/nvidia/version");
  QStringList lines{"NVIDIA driver: " +
                    (driver.open(QFile::ReadOnly) ? QString(driver.readLine().simplified()) : "none found")};
  const std::vector<Device> devices = available_devices();
  for (const Device device : devices)
    lines << toQt("Device " + device.id() + ": " + device.name() + ", " + format_bytes(device.total_memory()));
  const QString reason = toQt(why_no_cuda());
  if (reason.isEmpty()) return {"Cases can run on the " + toQt(devices.front().name()) + '.', lines.join('\n')};
  return {"Cases run on the CPU, which is slower. CUDA cannot be used: " + reason + '.',
          (lines << "CUDA: " + reason).join('\n')};
}

}  // namespace

QWidget* diagnosticsPanel() {
  auto* panel = new QWidget;
  QBoxLayout* layout = column(panel, 24, 12);
  if (!graphics().problem.isEmpty()) {
    QLabel* problem = paragraph(graphics().problem, "heading");
    problem->setObjectName("no OpenGL");
    layout->addWidget(problem);
    layout->addWidget(
        paragraph("Install or update the graphics driver. On a remote desktop or in a virtual machine, install Mesa, "
                  "and start Fieldscope with LIBGL_ALWAYS_SOFTWARE=1. fieldscope-cli runs cases without OpenGL."));
  }
  QLabel* verdict = paragraph("Looking for a GPU…");
  verdict->setObjectName("computing");
  auto* facts = new QPlainTextEdit(describeDisplay());
  facts->setReadOnly(true);
  facts->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  auto* copy = new QPushButton("Copy");
  copy->setObjectName("Copy");
  QObject::connect(copy, &QPushButton::clicked, facts,
                   [facts] { QApplication::clipboard()->setText(facts->toPlainText()); });
  layout->addWidget(verdict);
  layout->addWidget(facts, 1);
  layout->addWidget(copy, 0, Qt::AlignRight);

  const auto show = [verdict, facts](const Computing& computing) {
    verdict->setText(computing.verdict);
    facts->appendPlainText(computing.facts);
  };
  inBackground(panel, describeComputing, show,
               [show](const Failure& failure) { show({"The GPU does not answer.", failure.message}); });
  return panel;
}

void showDiagnostics(QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Diagnostics");
  column(dialog, 0, 0)->addWidget(diagnosticsPanel());
  dialog->resize(720, 400);
  dialog->open();
}

}  // namespace fieldscope::ui
