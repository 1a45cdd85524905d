#include "tests/support/interferograms.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace unwrap;

class UnwrapDevicesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_CUDA(); }

  void cpu_and_gpu_choose_the_same_cycles() {
    for (const auto kind : {subsidence, earthquake, islands}) {
      for (const int looks : {1, 5}) {
        Truth truth = kind({1500, 1700}, 12);
        const Interferogram input = observe(truth, looks, 12);
        const Unwrapped on_cpu = unwrap_on(Device::cpu(), input);
        const Unwrapped on_gpu = unwrap_on(Device::cuda(), input);
        double same = 0;
        for (Index i = 0; i < input.extent.size(); ++i) same += std::abs(on_cpu.phase[i] - on_gpu.phase[i]) < 1;
        qInfo("%.5f%% agree", 100 * same / static_cast<double>(input.extent.size()));
        QCOMPARE_GE(same / static_cast<double>(input.extent.size()), 0.9999);
      }
    }
  }
};

FS_SUITE(UnwrapDevicesTest);

}  // namespace
}  // namespace fieldscope::test

#include "unwrap_devices_test.moc"
