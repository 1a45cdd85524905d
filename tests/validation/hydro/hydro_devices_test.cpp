#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/flows.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;

/// The depths, the discharges and each field of the layers.
std::vector<std::vector<double>> after_100_steps(const Model& model, Device device) {
  const auto flow = ShallowWater::create(Executor(device), model);
  flow->advance(100, std::numeric_limits<double>::infinity());
  const FlowState state = flow->state(flow->clock().time);
  std::vector<std::vector<double>> fields{state.depth, {}};
  for (const Point discharge : state.discharge) fields.back().insert(fields.back().end(), {discharge.x, discharge.y});
  for (int field = 0; flow->layers() != nullptr && field < 2 + std::ssize(model.layering.tracers); ++field)
    fields.push_back(flow->layers()->values(field));
  return fields;
}

void compare_devices(const Model& model) {
  const std::vector cpu = after_100_steps(model, Device::cpu());
  const std::vector gpu = after_100_steps(model, select_device("cuda"));
  double difference = 0;
  for (std::size_t field = 0; field < cpu.size(); ++field) {
    const auto [lowest, highest] = std::ranges::minmax(cpu[field]);
    for (std::size_t i = 0; i < cpu[field].size(); ++i) {
      QVERIFY(std::isfinite(gpu[field][i]));
      difference = std::max(difference, std::abs(cpu[field][i] - gpu[field][i]) / std::max(-lowest, highest));
    }
  }
  qInfo("largest relative difference: %.1e", difference);
  QCOMPARE_LT(difference, 1e-10);
}

class HydroDevicesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_CUDA(); }

  void the_cpu_and_the_gpu_agree_data() { add_cell_rows(); }
  void the_cpu_and_the_gpu_agree() { compare_devices(rough_dam_break(fetch_cells())); }

  void they_agree_with_local_steps_data() { add_cell_rows(); }
  void they_agree_with_local_steps() {
    Model model = tidal_beach(fetch_cells());
    model.numerics.local_steps = true;
    model.coriolis.assign(model.bed.size(), 1e-4);
    add_wind(model, 2e-4);
    compare_devices(model);
  }

  void they_agree_with_layers_data() { add_cell_rows(); }
  void they_agree_with_layers() { compare_devices(with_salt_and_dye(tidal_beach(fetch_cells()))); }
};

FS_SUITE(HydroDevicesTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_devices_test.moc"
