#include <cmath>
#include <fstream>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/toml.h"
#include "engine/io/json.h"
#include "engine/solvers.h"
#include "tests/faults/memory_cap.h"
#include "tests/faults/mutator.h"
#include "tests/faults/readers.h"
#include "tests/support/samples.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

namespace fs = std::filesystem;

constexpr double spare_memory = 6e8;

/// Unlike `write_file`, it does not wait for the disk.
void put_file(const fs::path& file, const std::string& bytes) { std::ofstream(file, std::ios::binary) << bytes; }

/// What `work` throws, unless that is an InputError which names a parameter or has `name` in its message.
std::string wrong_failure_of(const std::function<void()>& work, const std::string& name = {}) {
  try {
    work();
  } catch (const InputError& error) {
    if (error.key().empty() && !std::string_view(error.what()).contains(name)) return error.what();
  } catch (const std::exception& error) {
    return error.what();
  }
  return {};
}

/// Damages the index of an archive, and gives it a checksum that fits.
std::string with_damaged_index(const std::string& archive, Mutator& mutator) {
  constexpr std::size_t header_bytes = 24;
  std::uint64_t length = 0;
  archive.copy(reinterpret_cast<char*>(&length), sizeof length, 16);
  const std::string index = mutator.damaged(archive.substr(header_bytes, length));
  const std::string body = index + archive.substr(header_bytes + length);
  const std::uint32_t sum = checksum(body);
  length = index.size();
  return archive.substr(0, 12) + std::string(reinterpret_cast<const char*>(&sum), sizeof sum) +
         std::string(reinterpret_cast<const char*>(&length), sizeof length) + body;
}

Value extreme_for(const Parameter& parameter, const Value& value, Mutator& mutator) {
  constexpr std::array extremes{0.0,  -1.0, 1.0,  2.0,   0.5,   1e3,    1e6,   1e9,
                                -1e9, 1e-9, 1e30, 1e-30, 1e300, -1e300, 1e-300};
  if (parameter.kind == ParameterKind::choice) return mutator.one_of(parameter.choices).key;
  if (parameter.kind == ParameterKind::flag) return value != Value(true);
  if (value.is_list() && !value.list().empty()) {
    Value::List list = value.list();
    Value& item = list[mutator.below(list.size())];
    item = extreme_for(parameter, item, mutator);
    return list;
  }
  std::vector<double> numbers(extremes.begin(), extremes.end());
  for (const std::optional<double> bound : {parameter.at_least, parameter.at_most}) {
    if (bound) numbers.insert(numbers.end(), 3, *bound);
  }
  if (value.is_number())
    numbers.append_range(std::array{1000 * value.number(), value.number() / 1000, -value.number()});
  return mutator.one_of(numbers);
}

/// Changes a parameter so that it still passes on its own. Returns the assignment.
std::string strain_a_parameter(Case& the_case, Mutator& mutator) {
  std::vector<std::string> keys;
  the_case.for_each([&](const std::string& key, const Parameter&, const Value&) { keys.push_back(key); });
  while (true) {
    const std::string key = mutator.one_of(keys);
    const Value value = extreme_for(the_case.parameter(key), the_case.get(key), mutator);
    if (!the_case.parameter(key).fault(value).empty()) continue;
    the_case.set(key, value);
    return key + "=" + toml_text(value);
  }
}

/// The properties are weak on purpose: under the sanitizers these tests look for memory faults and undefined behaviour.
class FuzzTest : public QObject {
  Q_OBJECT

 private slots:
  void a_damaged_file_is_read_or_refused_by_name_data() {
    QTest::addColumn<int>("number");
    for (int number = 0; const Specimen& specimen : specimens()) QTest::newRow(specimen.name().c_str()) << number++;
  }

  void a_damaged_file_is_read_or_refused_by_name() {
    QFETCH(int, number);
    const Specimen& specimen = specimens()[number];
    const std::string sound = read_file(specimen.file);
    QVERIFY(!specimen.read(specimen.file).empty());
    const ScratchFolder folder;
    const MemoryCap cap(spare_memory);
    for (int seed = 0; seed < trials(300); ++seed) {
      put_file(folder / specimen.name(), Mutator(seed).damaged(sound));
      const std::string failure = wrong_failure_of([&] { specimen.read(folder / specimen.name()); }, specimen.name());
      QVERIFY2(failure.empty(), fmt::format("seed {}: {}", seed, failure).c_str());
    }
  }

  void a_damaged_case_is_refused_or_saves_as_it_is_data() { add_sample_rows(); }
  void a_damaged_case_is_refused_or_saves_as_it_is() {
    QFETCH(QString, sample);
    const Samples samples;
    const fs::path file = samples.folder(sample) / "case.toml";
    const std::string sound = read_file(file);
    for (int seed = 0; seed < trials(100); ++seed) {
      put_file(file, Mutator(seed).damaged(sound));
      std::string saved;
      const std::string failure = wrong_failure_of(
          [&] {
            const Case the_case = load_case(file);
            the_case.sound_part();
            saved = case_text(the_case);
          },
          "case.toml");
      QVERIFY2(failure.empty(), fmt::format("seed {}: {}", seed, failure).c_str());
      if (saved.empty()) continue;
      put_file(file, saved);
      QCOMPARE(case_text(load_case(file)), saved);
    }
  }

  void a_damaged_result_opens_or_is_refused_data() { add_sample_rows(); }
  void a_damaged_result_opens_or_is_refused() {
    QFETCH(QString, sample);
    const Samples samples;
    const fs::path results = samples.stored_results(sample);
    const MemoryCap cap(spare_memory);
    for (int seed = 0; seed < trials(100); ++seed) {
      Mutator mutator(seed);
      const fs::path file = results / mutator.one_of(std::array{result_files::scene, result_files::scene,
                                                                result_files::last_view, result_files::summary});
      const std::string sound = read_file(file);
      put_file(file, file.extension() == ".fsa" ? with_damaged_index(sound, mutator) : mutator.damaged(sound));
      const std::string failure = wrong_failure_of([&] { look_through(results); });
      QVERIFY2(failure.empty(), fmt::format("seed {}: {}", seed, failure).c_str());
      put_file(file, sound);
    }
  }

  void an_extreme_parameter_is_refused_or_gives_finite_results_data() { add_sample_rows(); }
  void an_extreme_parameter_is_refused_or_gives_finite_results() {
    QFETCH(QString, sample);
    const Samples samples;
    const fs::path results = samples.folder(sample) / "out";
    const MemoryCap cap(spare_memory);
    for (int seed = qEnvironmentVariableIntValue("FIELDSCOPE_SEED"); seed < trials(25); ++seed) {
      Mutator mutator(seed);
      Case the_case = samples.load(sample);
      qInfo("seed %d: %s", seed, strain_a_parameter(the_case, mutator).c_str());
      Run run(solver_for(the_case), the_case, {results, Device::cpu(), Existing::overwrite});
      run.wait(0.3);
      run.stop();
      const RunStatus status = run.wait();
      if (status.state == RunState::failed) {
        qInfo("  %s", status.failure.message.c_str());
        QVERIFY(status.bad_input ||
                QString(status.failure.message.c_str())
                    .contains(QRegularExpression("unstable|cannot be trusted|overflowed|no equilibrium")));
      } else if (status.state == RunState::finished) {
        look_through(results);
        for (const auto& [key, values] : run.latest_frame()->fields)
          QVERIFY2(std::ranges::none_of(values->download(), [](float value) { return std::isinf(value); }),
                   key.c_str());
      }
    }
  }
};

FS_SUITE(FuzzTest);

}  // namespace
}  // namespace fieldscope::test

#include "fuzz_test.moc"
