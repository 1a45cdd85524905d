#include <QFontMetricsF>
#include <cmath>

#include "tests/ui/user.h"
#include "ui/plots/axes.h"

namespace fieldscope::test {
namespace {

using namespace ui;

QString labelsOf(Interval interval, int limit) {
  QStringList labels;
  for (const Tick& tick : ticksWithin(interval, limit)) labels.append(tick.label);
  return labels.join(' ');
}

class PlotTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void ticksAreRoundAndDistinct() {
    QCOMPARE(labelsOf({0, 4000}, 5), "0 1000 2000 3000 4000");
    QCOMPARE(labelsOf({-0.25, 0.3}, 6), "-0.2 -0.1 0.0 0.1 0.2 0.3");
    QCOMPARE(labelsOf({100.001, 100.003}, 2), "100.001 100.002 100.003");
    QCOMPARE(labelsOf({-2e-12, 2e-12}, 2), "-2e-12 0 2e-12");
  }

  void everyRangeGetsAPositiveSpan() {
    QCOMPARE(roundedOutwards({0.3, 54.2}), (Interval{0, 60}));
    for (const Interval odd : {Interval{0, 0}, Interval{7, 7}, Interval{INFINITY, -INFINITY}, Interval{NAN, NAN}}) {
      QCOMPARE_GT(roundedOutwards(odd).span(), 0);
    }
  }

  void aDenseCurveIsThinnedButKeepsItsPeakAndItsGap() {
    Plot plot{.curves = {{"spike"}}};
    for (int i = 0; i <= 100'000; ++i) {
      plot.x.push_back(i);
      plot.curves[0].y.push_back(i > 40'000 && i < 60'000 ? NAN : 0);
    }
    plot.curves[0].y[12'345] = 1;
    const QList<QLineF> lines = Axes(plot, {0, 0, 500, 200}, QFontMetricsF(QFont())).trace(plot.curves[0]);
    QCOMPARE_LT(lines.size(), 1000);
    QVERIFY(std::ranges::any_of(lines, [](const QLineF& line) { return line.y1() == 0; }));
    QVERIFY(std::ranges::all_of(lines, [](const QLineF& line) { return line.dx() < 3; }));
  }
};

FS_SUITE(PlotTest);

}  // namespace
}  // namespace fieldscope::test

#include "plot_test.moc"
