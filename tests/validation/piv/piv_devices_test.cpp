#include "tests/support/experiments.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace piv;

class PivDevicesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_CUDA(); }

  void cpu_and_gpu_agree_to_a_hundredth_of_a_voxel() {
    const SyntheticRecording clean({.voxels = {330, 300, 140}});
    const SyntheticRecording noisy({.voxels = {200, 180, 100}, .cameras = 5, .brightness_spread = 0.5, .noise = 0.03});
    for (const auto& [experiment, passes] : {std::pair{&clean, 3}, {&noisy, 3}, {&noisy, 0}}) {
      const Settings settings{.correlation = {.window = passes == 0 ? 41 : 40, .passes = passes}};
      const Analysed on_cpu = analyse(Device::cpu(), *experiment, settings);
      const Analysed on_gpu = analyse(Device::cuda(), *experiment, settings);
      double largest = 0;
      for (std::size_t i = 0; i < on_cpu.nodes.size(); ++i)
        largest = std::max(largest, length((on_cpu.nodes[i].shift - on_gpu.nodes[i].shift).as<double>()));
      qInfo("they differ by at most %.2g voxels", largest);
      QCOMPARE_LT(largest, 0.01);
    }
  }
};

FS_SUITE(PivDevicesTest);

}  // namespace
}  // namespace fieldscope::test

#include "piv_devices_test.moc"
