#include <QCoreApplication>

#include "tests/support/support.h"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  return fieldscope::test::run_suites(argc, argv);
}
