#include "tests/support/device_fault.h"

#include "engine/run/stored_result.h"
#include "tests/support/samples.h"
#include "tests/ui/workbench.h"

namespace fieldscope::test {
namespace {

/// A suite of its own, as the fault lasts for the life of the process.
class DeviceFaultTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() {
    FS_NEEDS_DISPLAY();
    FS_NEEDS_CUDA();
  }

  void afterACudaErrorTheCaseCanBeSavedAndRunOnTheCpu() {
    const Samples samples;
    Workbench bench(Device::cuda());
    bench.window.open(samples.load("hydro").file());
    FS_AWAIT(bench.showsPicture());
    bench.user.type("output.interval", "1e7");
    bench.user.type("output.gauge_interval", "1e5");
    bench.user.type("time.end", "1e8");
    bench.user.click("Run");
    FS_AWAIT(bench.session().status() && bench.session().status()->progress.time > 0);

    cause_device_fault();
    FS_AWAIT(bench.says("Failed"));
    FS_VERIFY_CONTAINS(failure_in(bench.session().resultFolder()), "CUDA failed");
    bench.user.screenshot("device-fault");
    bench.user.type("time.end", "200");
    bench.user.click("Save");
    FS_AWAIT(samples.load("hydro").get("time.end") == Value(200));

    bench.session().setDevice(Device::cpu());
    bench.user.click("Run");
    FS_AWAIT(bench.says("Finished"));
  }
};

FS_SUITE(DeviceFaultTest);

}  // namespace
}  // namespace fieldscope::test

#include "device_fault_test.moc"
