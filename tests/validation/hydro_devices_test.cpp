#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

FlowState after_100_steps(const Model& model, Device device) {
  const auto flow = ShallowWater::create(Executor(device), model);
  flow->advance(100, std::numeric_limits<double>::infinity());
  return flow->state(flow->clock().time);
}

class HydroDevicesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_CUDA(); }

  void the_cpu_and_the_gpu_agree_data() { add_cell_rows(); }
  void the_cpu_and_the_gpu_agree() {
    const Model model = rough_dam_break(fetch_cells());
    const FlowState cpu = after_100_steps(model, Device::cpu());
    const FlowState gpu = after_100_steps(model, select_device("cuda"));
    const double depth_scale = std::ranges::max(cpu.depth);
    const double discharge_scale = largest_discharge(cpu);
    double difference = 0;
    for (std::size_t cell = 0; cell < cpu.depth.size(); ++cell) {
      difference = std::max({difference, std::abs(cpu.depth[cell] - gpu.depth[cell]) / depth_scale,
                             length(cpu.discharge[cell] - gpu.discharge[cell]) / discharge_scale});
    }
    qInfo("largest relative difference: %.1e", difference);
    QCOMPARE_LT(difference, 1e-10);
  }
};

FS_SUITE(HydroDevicesTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_devices_test.moc"
