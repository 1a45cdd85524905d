#include <QFontMetricsF>
#include <QMouseEvent>
#include <cmath>

#include "tests/ui/user.h"
#include "ui/plots/axes.h"
#include "ui/plots/plot_widget.h"

namespace fieldscope::test {
namespace {

using namespace ui;

QString labelsOf(const std::vector<Tick>& ticks) {
  QStringList labels;
  for (const Tick& tick : ticks) labels.append(tick.label);
  return labels.join(' ').simplified();
}

QString labelsOf(Interval interval, int limit) { return labelsOf(ticksWithin(interval, limit)); }

QString wordsOf(const std::string& label, bool logarithmic, const std::vector<double>& values) {
  const Axis axis(label, logarithmic, {values});
  return axis.title() + ": " + labelsOf(axis.ticks(4));
}

void screenshot(const Plot& plot, QPointF pointer, const QString& name) {
  PlotWidget widget;
  widget.resize(800, 240);
  widget.setPlot(plot);
  const User user(widget);
  QMouseEvent move(QEvent::MouseMove, pointer, pointer, Qt::NoButton, Qt::NoButton, {});
  QCoreApplication::sendEvent(&widget, &move);
  user.screenshot("plot-" + name);
}

class PlotTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { FS_NEEDS_DISPLAY(); }

  void ticksAreRoundAndDistinct() {
    QCOMPARE(labelsOf({0, 4000}, 5), "0 1000 2000 3000 4000");
    QCOMPARE(labelsOf({-0.25, 0.3}, 6), "-0.2 -0.1 0.0 0.1 0.2 0.3");
    QCOMPARE(labelsOf({100.001, 100.003}, 2), "100.001 100.002 100.003");
    QCOMPARE(labelsOf({-2e-12, 2e-12}, 2), "-2×10⁻¹² 0 2×10⁻¹²");
  }

  void extremeNumbersGetAPrefixOrAPower() {
    QCOMPARE(wordsOf("Time (s)", false, {0, 4e-5}), "Time (µs): 0 10 20 30 40");
    QCOMPARE(wordsOf("Time (s)", false, {0, 4e4}), "Time (s): 0 10000 20000 30000 40000");
    QCOMPARE(wordsOf("Stress (Pa)", false, {-1e8, 2e8}), "Stress (MPa): -100 0 100 200");
    QCOMPARE(wordsOf("Cycles", false, {0, 2e7}), "Cycles: 0 0.5×10⁷ 1×10⁷ 1.5×10⁷ 2×10⁷");
  }

  void aLogarithmicAxisSpansWholeDecadesAndSkipsWhatIsNotPositive() {
    QCOMPARE(wordsOf("Cycles", true, {0, -1, 2e4, 9e6}), "Cycles: 10⁴ 10⁵ 10⁶ 10⁷");
    QCOMPARE(wordsOf("Rate", true, {1e-12, 1}), "Rate: 10⁻¹² 10⁻⁹ 10⁻⁶ 10⁻³ 10⁰");
    QCOMPARE(wordsOf("Nothing", true, {0}), "Nothing: 1 2 5 10");
    Plot plot{"", "Cycles", "Growth (m)", {}, {{"Crack"}}, true, true};
    for (int i = 0; i < 20; ++i) plot.append(1e3 * i * i * i, std::array{1e-9 * std::pow(i, 4)});
    const QList<QLineF> lines = Axes(plot, {0, 0, 500, 200}, QFontMetricsF(QFont())).trace(plot.curves[0]);
    QCOMPARE(lines.size(), 19);
    FS_COMPARE_NEAR(lines[1].angle(), lines.back().angle(), 1e-6);  // a power law is straight
    screenshot(plot, {500, 80}, "logarithmic");
  }

  void aLoopIsDrawnAndReadOnBothBranches() {
    const Plot plot{"", "Displacement (m)", "Load (N)", {0, 2e-4, 4e-4, 2e-4, 1e-4}, {{"Grip", {0, 3e4, 4e4, 1e4, 0}}}};
    const Axes axes(plot, {0, 0, 500, 200}, QFontMetricsF(QFont()));
    QCOMPARE_LT(axes.trace(plot.curves[0]).back().dx(), 0);
    const auto textNear = [&](int point) {
      return axes.read(axes.points(plot.curves[0])[point] + QPointF(3, 3)).value_or(Reading{}).text;
    };
    QCOMPARE(textNear(1), "200 µm,  30 kN");
    QCOMPARE(textNear(3), "200 µm,  10 kN");
    QVERIFY(!axes.read({80, 5}));
    screenshot(plot, {390, 60}, "loop");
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
