#include <algorithm>
#include <cmath>

#include "engine/fracture/analyses/experiment.h"
#include "tests/support/specimens.h"

namespace fieldscope::test {
namespace {

using namespace fracture;

/// A ball strikes a notched plate that is being pulled apart.
constexpr const char* struck_plate = R"(
body.spacing = 0.001
solids = [{ min = [0, 0, 0], max = [0.04, 0.03, 0.006] }]
holes = [{ shape = "cylinder", centre = [0.028, 0.012], radius = 0.004 }]
cracks = [{ line = [[0, 0.015], [0.012, 0.016]] }]
materials = [{ young_modulus = 70e9, density = 2500, fracture_energy = 400 }]
loads = [{ name = "top", type = "velocity", where = "y_max", y = 4 }, { name = "bottom", where = "y_min", y = 0 }]
impactors = [{ name = "ball", centre = [0.0181, 0.0153, 0.0111], radius = 0.005, mass = 0.004, velocity = [0, 0, -60] }]
analysis = { end = 8e-6, time_step = 8e-8 }
)";

struct Ending {
  std::vector<double> displacements;
  std::int64_t broken_bonds;
};

Ending ending_of(const Case& the_case, Device device) {
  const Settings settings = read_settings(the_case);
  Setup setup(settings, make_particles(settings));
  const Executor exec(device);
  Log log;
  Experiment experiment(exec, settings, setup, log);
  const std::int64_t precracked = experiment.observer.broken_bonds();
  while (!experiment.analysis->advance(1).done) continue;
  const VectorBuffer<double> last(experiment.body);
  copy(exec, last.view(), experiment.analysis->snapshot().u);
  return {last.download(), experiment.observer.broken_bonds() - precracked};
}

double relative_difference(const Ending& a, const Ending& b) {
  double difference = 0;
  double scale = 0;
  for (std::size_t k = 0; k < a.displacements.size(); ++k) {
    difference = std::max(difference, std::abs(a.displacements[k] - b.displacements[k]));
    scale = std::max(scale, std::abs(a.displacements[k]));
  }
  return difference / scale;
}

class FractureDevicesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_CUDA(); }

  void the_cpu_and_the_gpu_agree_after_100_steps_data() {
    using Changes = std::vector<std::string>;
    QTest::addColumn<Changes>("changes");
    for (const char* mapping : {"particle", "bond"}) {
      const auto add = [&](const char* name, Changes changes) {
        changes.push_back(std::string("analysis.mapping=") + mapping);
        QTest::addRow("%s, by %s", name, mapping) << changes;
      };
      add("bond-based", {});
      add("state-based", {"materials[0].poisson_ratio=0.3"});
      add("jittered", {"body.jitter=0.15", "impactors[0].centre=0.0181,0.0153,0.0112"});
      add("softening", {"materials[0].law=softening", "materials[0].tensile_strength=20e6"});
      add("in a plane", {"body.space=plane_stress", "body.thickness=0.006", "impactors[0].centre=0.0181,0.0353",
                         "impactors[0].velocity=0,-60"});
      add("with a narrow hole", {"holes[0].radius=0.0008"});
      add("a wide horizon", {"body.horizon=4.2"});
    }
  }
  void the_cpu_and_the_gpu_agree_after_100_steps() {
    QFETCH(std::vector<std::string>, changes);
    const Case the_case = changed(fracture_case(struck_plate), changes);
    const Ending cpu = ending_of(the_case, Device::cpu());
    const Ending gpu = ending_of(the_case, select_device("cuda"));
    qInfo("largest relative difference: %.1e, with %ld bonds broken", relative_difference(cpu, gpu), cpu.broken_bonds);
    QCOMPARE_GT(cpu.broken_bonds, 0);
    QCOMPARE(gpu.broken_bonds, cpu.broken_bonds);
    QCOMPARE_LT(relative_difference(cpu, gpu), 1e-10);
    QCOMPARE(ending_of(the_case, select_device("cuda")).displacements, gpu.displacements);
  }
};

FS_SUITE(FractureDevicesTest);

}  // namespace
}  // namespace fieldscope::test

#include "fracture_devices_test.moc"
