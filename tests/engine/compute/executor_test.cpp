#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "engine/compute/buffer.h"
#include "engine/compute/fft.h"
#include "tests/engine/compute/sample_kernels.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

template <class Real>
void check_roots() {
  std::vector<Real> numbers;
  for (int i = -2000; i <= 2000; ++i) numbers.push_back(static_cast<Real>(std::pow(10.0, i / 100.0)));
  const std::vector roots = roots_of(Executor(test_device()), numbers);
  const double tolerance = 4 * std::numeric_limits<Real>::epsilon();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double number = numbers[i];
    FS_COMPARE_NEAR(roots[i].reciprocal * number, 1, tolerance);
    FS_COMPARE_NEAR(roots[i].root / std::sqrt(number), 1, tolerance);
    FS_COMPARE_NEAR(roots[i].inverse_cube_root * std::cbrt(number), 1, tolerance);
  }
  QCOMPARE(roots_of<Real>(Executor(test_device()), {0}).front().root, Real{0});
}

class ExecutorTest : public QObject {
  Q_OBJECT

 private slots:
  void a_loop_visits_each_index_once() {
    for (const Index count : {0, 1, 257, 100'003}) {
      const std::vector squares = squares_up_to(Executor(test_device()), count);
      for (Index i = 0; i < count; ++i) QCOMPARE(squares[i], i * i);
    }
  }

  void a_team_shares_its_scratch_memory() {
    std::vector<int> numbers(5000);
    std::ranges::iota(numbers, 0);
    const std::vector reversed = reversed_by_hundreds(Executor(test_device()), numbers);
    for (int i = 0; i < 5000; ++i) QCOMPARE(reversed[i], i / 100 * 100 + 99 - i % 100);
  }

  void a_sum_is_accurate_and_the_same_on_every_device() {
    constexpr int count = 1'000'003;
    std::vector<double> terms;
    for (int i = 1; i <= count; ++i) terms.push_back(1.0 / i);
    const double sum = sum_of(Executor(test_device()), terms);
    FS_COMPARE_NEAR(sum, std::log(count) + std::numbers::egamma + 0.5 / count - 1 / (12.0 * count * count), 2e-14);
    QVERIFY(sum == sum_of(Executor(Device::cpu()), terms));
  }

  void repeat_runs_the_exact_number_of_steps() {
    QCOMPARE(count_by_repeating(Executor(test_device()), {0, 1, 31, 32, 100}), 164);
  }

  void fast_roots_are_accurate() {
    check_roots<double>();
    check_roots<float>();
  }

  void memory_is_counted_until_it_is_freed() {
    const Executor exec(test_device());
    {
      const Buffer<double> buffer(exec, 1000);
      QCOMPARE(exec.allocated_bytes(), 8000U);
      QVERIFY(buffer.download() == std::vector<double>(1000));
    }
    QCOMPARE(exec.allocated_bytes(), 0U);
  }

  void impossible_requests_are_refused() {
    FS_VERIFY_CONTAINS(error_of([] { select_device("tpu"); }), "choose from auto");
    FS_VERIFY_CONTAINS(error_of([] { require_memory(test_device(), std::size_t{2} << 50, "this"); }),
                       "this needs 2.25 PB");
  }
  void large_arrays_survive_the_trip_through_pinned_memory() {
    std::vector<int> numbers(7'000'003);
    std::ranges::iota(numbers, 1);
    QCOMPARE(Buffer<int>(Executor(test_device()), numbers).download(), numbers);
  }

  void angles_and_phasors_match_the_standard_library() {
    for (int step = -3141; step <= 3141; ++step) {
      const float angle = static_cast<float>(step) / 1000;
      const Complex phasor = Complex::unit(angle);
      QCOMPARE_LE(std::abs(std::complex(phasor.re, phasor.im) - std::polar(1.0F, angle)), 5e-7);
      FS_COMPARE_NEAR(arc_tangent(3e-20F * std::sin(angle), 3e-20F * std::cos(angle)), angle, 5e-7);
    }
  }

  void the_transform_of_a_wave_is_one_peak() {
    for (const int side : {8, 16, 32}) {
      constexpr int batch = 70;
      const int area = side * side;
      std::vector<Complex> waves;
      for (int i = 0; i < batch * area; ++i) {
        const int turns = (i / area % side) * (i % side + i / side % side);  // the same along x and y
        const std::complex wave = std::polar(1.0, 2 * std::numbers::pi * turns / side);
        waves.push_back({static_cast<float>(wave.real()), static_cast<float>(wave.imag())});
      }
      Buffer<Complex> squares(Executor(test_device()), waves);
      const BatchFft fft(squares.executor(), 2, side, batch);
      fft.forward(squares.data());
      for (int i = 0; const Complex value : squares.download()) {
        FS_COMPARE_NEAR(value.re, static_cast<float>(i % area == (i / area % side) * (side + 1) ? area : 0), 1e-3);
        ++i;
      }
      fft.inverse(squares.data());
      for (int i = 0; const Complex value : squares.download())
        FS_COMPARE_NEAR(value.im / static_cast<float>(area), waves[i++].im, 1e-5);
    }
  }
};

FS_SUITE(ExecutorTest);

}  // namespace
}  // namespace fieldscope::test

#include "executor_test.moc"
