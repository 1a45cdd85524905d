#include "engine/solvers.h"
#include "tests/support/monai_tank.h"

namespace fieldscope::test {
namespace {

class HydroMeshedCasesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  void monai_on_a_generated_mesh_matches_the_tank() {
    const ScratchFolder folder;
    const RunStatus status = run_to_end(stored_case("hydro-monai-meshed.toml"), folder.path(), test_device());
    QVERIFY2(status.state == RunState::finished, status.failure.message.c_str());
    compare_with_monai_tank(folder);
  }
};

FS_SUITE(HydroMeshedCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "hydro_meshed_cases_test.moc"
