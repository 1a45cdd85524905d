#pragma once

#include <QTest>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "engine/base/errors.h"
#include "engine/compute/device.h"

namespace fieldscope::test {

/// Runs the suite that the first argument names, or all of them. Other arguments go to QtTest.
/// Returns CTest's skip code if a suite lacked a GPU, a display or data.
int run_suites(int argc, char** argv);

/// CPU, or CUDA if FIELDSCOPE_TEST_DEVICE says so. CTest runs a suite that calls this once on each.
Device test_device();

std::filesystem::path source_folder();
/// A path under ../shared/data.
std::filesystem::path shared_data(const std::filesystem::path& path);

/// The message of the `Error` that `work` throws, or "nothing was thrown".
template <class Error = InputError>
std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

bool add_suite(const char* file, std::function<std::unique_ptr<QObject>()> create);
void mark_skipped();

}  // namespace fieldscope::test

/// Registers a QtTest class under the name of its file.
#define FS_SUITE(Class)                            \
  [[maybe_unused]] const bool Class##_registered = \
      fieldscope::test::add_suite(__FILE__, [] { return std::make_unique<Class>(); })

/// Skips so that CTest reports it. For `initTestCase`.
#define FS_SKIP_UNLESS(condition, reason) \
  if (!(condition)) {                     \
    fieldscope::test::mark_skipped();     \
    QSKIP(reason);                        \
  }

#define FS_NEEDS_CUDA() FS_SKIP_UNLESS(fieldscope::why_no_cuda().empty(), "needs a CUDA device")

/// For a test function that takes two cores a minute or more.
#define FS_IS_LONG()                                                                                     \
  if (!fieldscope::test::test_device().is_cuda() && !qEnvironmentVariableIsSet("FIELDSCOPE_LONG_TESTS")) \
  QSKIP("is long on a CPU; set FIELDSCOPE_LONG_TESTS")

#define FS_NEEDS_SHARED_DATA()                                                                                  \
  FS_SKIP_UNLESS(qEnvironmentVariableIsSet("CI") || std::filesystem::exists(fieldscope::test::shared_data("")), \
                 "needs ../shared/data")

#define FS_COMPARE_NEAR(actual, expected, tolerance) QCOMPARE_LE(std::abs((actual) - (expected)), (tolerance))

#define FS_VERIFY_CONTAINS(text, part)             \
  do {                                             \
    const auto whole = std::string(text);          \
    QVERIFY2(whole.contains(part), whole.c_str()); \
  } while (false)
