#include <complex>
#include <cstring>

#include <fmt/format.h>

#include "engine/solvers.h"
#include "engine/unwrap/input/reading.h"
#include "engine/unwrap/input/wavelength.h"
#include "tests/support/interferograms.h"
#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace unwrap;

/// Zero marks no data in the reference.
Truth reference_of(const HostArray<float>& phase) {
  Truth truth{{}, phase};
  for (const float value : phase) truth.coherence.push_back(value == 0 || std::isnan(value) ? 0 : 1);
  return truth;
}

class UnwrapCasesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_SHARED_DATA(); }

  void thessaly_agrees_with_its_reference() {
    const ScratchFolder folder;
    QCOMPARE(run_to_end(stored_case("unwrap-thessaly.toml"), folder / "out", test_device()).state, RunState::finished);
    const HostArray<float> phase = values_of(folder / "out/unwrapped.tif");

    // The reference is phase / 180, less a constant.
    const std::string bytes = read_file(shared_data("unwrap/thessaly_2021/greece.unw"));
    HostArray<float> reference(phase.size());
    std::memcpy(reference.data(), bytes.data(), bytes.size());
    const std::string wrapped = read_file(shared_data("unwrap/thessaly_2021/greece.diff"));
    std::complex<double> offset;
    for (std::size_t i = 0; i < phase.size(); ++i) {
      const bool has_input = wrapped.compare(4 * i, 4, std::string(4, 0)) != 0;
      reference[i] = has_input ? 180 * reference[i] : no_value;
      if (!std::isnan(phase[i] - reference[i])) offset += std::polar(1.0F, phase[i] - reference[i]);
    }
    for (float& value : reference) value += static_cast<float>(std::arg(offset));
    const double share = share_right(reference_of(reference), phase);
    qInfo("%.3f%% agree", 100 * share);
    QCOMPARE_GE(share, 0.995);
  }

  void the_mexico_city_stack_comes_back_and_closes() {
    const ScratchFolder folder;
    const std::string data = shared_data("unwrap/mexico_city_stack");
    const Case the_case = unwrap_case(
        folder, fmt::format("input = {{ interferogram = '{0}/*_unw.tif', coherence = '{0}/*_cc.tif' }}", data));
    QCOMPARE(run_to_end(the_case, folder / "out", test_device()).state, RunState::finished);

    const Stack stack = survey(unwrap::read_settings(the_case).input);
    QCOMPARE(stack.pairs.size(), 30);
    double right = 0;
    double valid = 0;
    for (const Pair& pair : stack.pairs) {
      const Truth truth = reference_of(values_of(pair.signal.raster.file));
      const double pixels = std::reduce(truth.coherence.begin(), truth.coherence.end());
      right += pixels * share_right(truth, values_of(folder / "out" / pair.name / "unwrapped.tif"));
      valid += pixels;
    }
    qInfo("%.3f%% agree", 100 * right / valid);
    QCOMPARE_GE(right / valid, 0.999);
    const Value closure = read_summary(folder / "out")["results"]["closure"];
    QCOMPARE(closure["triplets"], Value(24));
    QCOMPARE_LT(closure["missed_share"].number(), 0.002);

    const RasterFile result(folder / "out/20180106_20180130/unwrapped.tif");
    QCOMPARE(result.grid.corner, stack.pairs.front().signal.raster.grid.corner);
    QCOMPARE(result.metadata.at("WAVELENGTH_METRES"), "0.05550415767769124");
    FS_VERIFY_CONTAINS(read_file(folder / "out/20180106_20180130/unwrapped.tif.rsc"), "180106-180130");
  }

  void sydney_reads_the_same_from_gamma_and_roi_pac() {
    const std::filesystem::path data = shared_data("unwrap/sydney_formats");
    std::vector<Stack> stacks;
    std::vector<Interferogram> inputs;
    for (const char* name : {"20060619-20061002_utm.unw", "geo_060619-061002.unw"}) {
      const InputSettings settings{{data / name}, {data / "20060619-20061002_utm.unw.cc"}};
      Log log;
      const Stack& stack = stacks.emplace_back(survey(settings));
      inputs.push_back(read_pair(stack, stack.pairs.front(), settings, log));
      QCOMPARE(stack.pairs.front().name, "20060619_20061002");
      FS_COMPARE_NEAR(wavelength_of(stack.pairs.front(), {}).value_or(0), 0.0562, 1e-4);
    }
    QCOMPARE(stacks[0].grid, stacks[1].grid);
    QCOMPARE(inputs[0].phase.size(), 47 * 72);
    QCOMPARE(std::memcmp(inputs[0].phase.data(), inputs[1].phase.data(), inputs[0].phase.size() * sizeof(float)), 0);
    QCOMPARE(inputs[0].coherence, inputs[1].coherence);
    QCOMPARE_GT(std::ranges::max(inputs[0].coherence), 0.5);
  }
};

FS_SUITE(UnwrapCasesTest);

}  // namespace
}  // namespace fieldscope::test

#include "unwrap_cases_test.moc"
