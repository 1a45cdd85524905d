#include <cmath>

#include "engine/run/saved_frames.h"
#include "engine/run/stored_result.h"
#include "engine/solvers.h"
#include "tests/support/samples.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

namespace fs = std::filesystem;

/// What takes a sample beyond its checkpoint. A series has no later end.
const std::map<QString, std::vector<std::string>> later_ends{
    {"hydro", {"time.end=450"}},   {"hydro-3d", {"time.end=450"}},      {"unwrap", {}},          {"piv", {}},
    {"plasma", {"time.end=6e-9"}}, {"fracture", {"analysis.end=6e-6"}}, {"fracture-fatigue", {}}};

/// The last views have the same fields and plots, and the values agree to a thousandth of the largest.
void compare_views(const fs::path& found, const fs::path& expected) {
  const auto one = open_result(found, test_device());
  const auto other = open_result(expected, test_device());
  QCOMPARE(one->latest_frame()->caption, other->latest_frame()->caption);
  QCOMPARE(one->plots().size(), other->plots().size());
  QVERIFY(!other->latest_frame()->fields.empty());
  for (const auto& [key, buffer] : other->latest_frame()->fields) {
    QVERIFY2(one->latest_frame()->find(key), key.c_str());
    const std::vector values = one->latest_frame()->find(key)->download();
    const std::vector wanted = buffer->download();
    float largest = 0;
    for (const float value : wanted) largest = std::fmax(largest, std::abs(value));
    const auto agree = [&](float a, float b) {
      return std::isnan(a) ? std::isnan(b) : std::abs(a - b) <= 1e-3F * largest;
    };
    QVERIFY2(std::ranges::equal(values, wanted, agree), key.c_str());
  }
}

void replace_in(const fs::path& file, const QByteArray& from, const QByteArray& to) {
  write_file(file, QByteArray::fromStdString(read_file(file)).replace(from, to).toStdString());
}

class StoredWorkTest : public QObject {
  Q_OBJECT

 private slots:
  void a_stored_result_opens_whole_and_its_case_runs_again_data() { add_sample_rows(); }
  void a_stored_result_opens_whole_and_its_case_runs_again() {
    QFETCH(QString, sample);
    const Samples samples;
    const fs::path stored = samples.stored_results(sample);
    look_through(stored);
    const RunStatus again = run_to_end(load_case(stored / "case.toml"), samples / "again", Device::cpu());
    QCOMPARE(again.state, RunState::finished);
    QCOMPARE(count_saved_frames(stored), count_saved_frames(samples / "again"));
    compare_views(stored, samples / "again");
  }

  void a_stored_checkpoint_resumes_data() { add_sample_rows(); }
  void a_stored_checkpoint_resumes() {
    QFETCH(QString, sample);
    const Samples samples;
    const fs::path stored = samples.stored_results(sample);
    const Case later = changed(samples.load(sample), later_ends.at(sample));
    const Run resumed(solver_for(later), later, {stored, Device::cpu(), Existing::resume});
    QCOMPARE(resumed.wait().failure.message, "");
    QVERIFY(std::ranges::any_of(resumed.log().entries(),
                                [](const LogEntry& entry) { return entry.text.starts_with("Resuming"); }));
    run_to_end(later, samples / "unbroken", Device::cpu());
    compare_views(stored, samples / "unbroken");
  }

  void newer_formats_are_refused_and_left_alone_data() { add_sample_rows(); }
  void newer_formats_are_refused_and_left_alone() {
    QFETCH(QString, sample);
    const Samples samples;
    const fs::path stored = samples.stored_results(sample);
    const Case the_case = samples.load(sample);
    const auto refusal = [&] {
      const auto before = inventory_of(stored);
      const RunStatus status = run_to_end(the_case, stored, Device::cpu(), Existing::resume);
      return status.bad_input && inventory_of(stored) == before ? status.failure.message : "it was changed";
    };
    replace_in(stored / result_files::checkpoint, "FSARCHIV\1", "FSARCHIV\2");
    FS_VERIFY_CONTAINS(refusal(), "needs a newer Fieldscope");
    replace_in(stored / result_files::scene, "FSARCHIV\1", "FSARCHIV\2");
    FS_VERIFY_CONTAINS(error_of([&] { look_through(stored); }), "needs a newer Fieldscope");
    replace_in(stored / result_files::summary, "\"format\": 1", "\"format\": 2");
    FS_VERIFY_CONTAINS(refusal(), "by a newer Fieldscope");
    replace_in(the_case.file(), "format = 1", "format = 2");
    FS_VERIFY_CONTAINS(error_of([&] { samples.load(sample); }), "needs a newer Fieldscope");
  }
};

FS_SUITE(StoredWorkTest);

}  // namespace
}  // namespace fieldscope::test

#include "stored_work_test.moc"
