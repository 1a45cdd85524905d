#include "ui/window/device_box.h"

#include <QComboBox>

#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/window/session.h"

namespace fieldscope::ui {
namespace {

struct Survey {
  std::vector<Device> devices;
  QStringList names;
  QString whyNoCuda;
};

Survey surveyDevices() {
  Survey survey{.devices = available_devices(), .whyNoCuda = toQt(why_no_cuda())};
  for (const Device device : survey.devices) survey.names.append(toQt(device.name()));
  return survey;
}

}  // namespace

QComboBox* deviceBox(Session& session) {
  QComboBox* box = steadyComboBox();
  box->setObjectName("device");
  box->setAccessibleName("Device");
  box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  const auto fill = [box, &session](const Survey& survey) {
    for (std::size_t i = 0; i < survey.devices.size(); ++i) {
      box->addItem(iconNamed("chip"), survey.names[i], survey.devices[i].cuda_index);
    }
    box->setCurrentIndex(box->findData(session.device().cuda_index));
    box->setToolTip(plainTip(survey.whyNoCuda.isEmpty() ? "Where the next run computes" : survey.whyNoCuda));
  };
  inBackground(box, surveyDevices, fill, [&session](const Failure& failure) { emit session.failed(failure); });
  QObject::connect(box, &QComboBox::activated, &session,
                   [box, &session] { session.setDevice({box->currentData().toInt()}); });
  QObject::connect(&session, &Session::stateChanged, box, [box, &session] { box->setEnabled(!session.running()); });
  return box;
}

}  // namespace fieldscope::ui
