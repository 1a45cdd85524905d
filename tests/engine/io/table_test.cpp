#include "engine/io/table.h"

#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/io/series_table.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

Series series_in(const QByteArray& text, std::string_view unit = "m") {
  const ScratchFolder folder;
  write_file(folder / "levels.csv", text.toStdString());
  return read_series(folder / "levels.csv", unit, "level");
}

std::vector<NamedPoint> points_in(std::string_view text) {
  const ScratchFolder folder;
  write_file(folder / "gauges.csv", text);
  return read_points(folder / "gauges.csv");
}

class TableTest : public QObject {
  Q_OBJECT

 private slots:
  void every_spelling_gives_the_same_series_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
    row("clean", "time,level\n0,1.5\n1800,-0.25\n");
    row("no header, no last newline", "0,1.5\n1800,-0.25");
    row("mark and CRLF", "\xEF\xBB\xBFtime,level\r\n0,1.5\r\n1800,-0.25\r\n");
    row("CR", "time,level\r0,1.5\r1800,-0.25\r");
    row("semicolons and decimal commas", "Zeit;Pegel\n0;1,5\n1800;-0,25\n");
    row("quoted decimal commas", "\"time\",\"level\"\n\"0\",\"1,5\"\n\"1800\",\"-0,25\"\n");
    row("thousands", "time;level\n0;1,5\n1.800;-0,25\n");
    row("tabs under a spaced header", "time(s)     water surface(m)\n0\t1.5\n1800\t-0.25\n");
    row("aligned", "time (s) level (m)\n     0   1.5D+00\n  1800  -2.5d-1\n");
    row("title, comments and blank rows", "Tide of 3 May 2020,\n\ntime,level\n# start\n0,+1.5\n,\n1800,-0.25\n\n");
    row("commented header", "# time (min) level (m)\n0 1.5\n30 -0.25\n");
    row("units", "Time [h],Level (cm)\n0,150\n0.5,-25\n");
    row("row of units", "time,level\nmin,mm\n0,1500\n30,-250\n");
    row("more columns", "quality,Level_m,hours\ngood,1.5,0\n,-0.25,0.5\n");
    row("trailing separators", "time;level;\n0; 1.5;\n1800 ;-0.25;\n");
  }
  void every_spelling_gives_the_same_series() {
    QFETCH(QByteArray, text);
    const Series series = series_in(text);
    QCOMPARE(series.size(), 2U);
    QCOMPARE(series[0].time, 0.0);
    QCOMPARE(series[0].value, 1.5);
    QCOMPARE(series[1].time, 1800.0);
    QCOMPARE(series[1].value, -0.25);
  }

  void a_doubtful_series_is_refused_with_the_cause_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* name, const char* text, const char* message) {
      QTest::newRow(name) << QByteArray(text) << message;
    };
    row("empty", "\n\n", "has no rows");
    row("thousands or decimals", "t;level\n0;1,234\n5;2\n", ":2: '1,234' may have a decimal mark or");
    row("commas for both", "time,level\n0,1,5\n9,2,5\n", ":2: this row has 3 values");
    row("damaged first row", "0,abc\n1,2\n", ":1: 'abc' in column 2 is not a number");
    row("gap", "time,level\n0,1\n1,\n2,3\n", ":3: column 2 has no value");
    row("nan", "time,level\n0,1\n1,NaN\n2,3\n", ":3: 'NaN'");
    row("missing value", "time,level (cm)\n0,1\n1,-9999\n", ":3: -9999 looks like the mark of a missing value");
    row("unknown unit in a row of units", "time,level\nh,cubits\n0,1\n", "'cubits', which cannot");
    row("Latin-1", "time,H\xF6he\n0,1\n", "save it as UTF-8");
    row("backwards", "time,level\n5,1\n4,2\n", ":3: the time must be later");
    row("unit", "time,level (cubits)\n0,1\n", "'cubits', which cannot be converted to m");
    row("dates", "time,level\n2020-05-03 10:00,1\n", ":2: this table has dates, so the case needs");
    row("spreadsheet error", "t,level\n0,1\n#DIV/0!,2\n20,3\n", "'#DIV/0!' in column 1 is not a number");
    QTest::newRow("UTF-16") << QByteArray("\xFF\xFE\x30\0,\0\x31\0", 8) << "save it as UTF-8";
  }
  void a_doubtful_series_is_refused_with_the_cause() {
    QFETCH(QByteArray, text);
    QFETCH(QString, message);
    FS_VERIFY_CONTAINS(error_of([&] { series_in(text); }), message.toStdString());
  }

  void mechanical_units_are_converted() {
    struct Sample {
      const char* header;
      const char* unit;
      SeriesPoint sizes;
    };
    for (const auto& [header, unit, sizes] :
         std::vector<Sample>{{"cycles,amplitude (MPa)", "Pa", {1, 1e6}},
                             {"Test 4, left\nN,stress [ksi]", "MPa", {1, 6.894757293168}},
                             {"life (kcycles),load_kN", "N", {1e3, 1e3}},
                             {"time_us,load (MN)", "N", {1e-6, 1e6}},
                             {"time (ms),load (mN)", "N", {1e-3, 1e-3}},
                             {"time,speed\nµs,mm/s", "m/s", {1e-6, 1e-3}},
                             {"ΔK (MPa√m),da/dN (mm/cycle)", "m/cycle", {1e6, 1e-3}},
                             {"dK (MPa m^0.5),rate (µm)", "m", {1e6, 1e-6}},
                             {"dK (ksi sqrt(in)),rate (in/cycle)", "m", {1.098843494109e6, 0.0254}},
                             {"cycles,stress\n-,MPa", "Pa", {1, 1e6}},
                             {"cycles,stress (MPa)\n-,-", "Pa", {1, 1e6}},
                             {"cycles (-),stress （MPa）", "Pa", {1, 1e6}},
                             {"stress (MPa),cycles", "Pa", {1, 1e6}},
                             {"time,flow_in", "m³/s", {1, 1}},
                             {"time,level_us", "m", {1, 1}},
                             {"time,level (in cm)", "m", {1, 0.01}}}) {
      const SeriesPoint found = series_in(QByteArray(header) + "\n1,1\n2,3\n", unit).front();
      FS_COMPARE_NEAR(found.time / sizes.time, 1, 1e-9);
      FS_COMPARE_NEAR(found.value / sizes.value, 1, 1e-9);
    }
    FS_VERIFY_CONTAINS(error_of([] { series_in("time,level_in\n0,1\n"); }), "may or may not mean inches");
  }

  void points_are_found_by_their_headings() {
    const std::vector points = points_in("Station;Lat;Lon;Note\n\"Bay; north\";40,5;-72,25;x\n007;41;-73;\n");
    QCOMPARE(points[0].name, "Bay; north");
    QVERIFY(points[0].position == (Point{-72.25, 40.5}));
    QCOMPARE(points[1].name, "007");
    QVERIFY(points_in("Y,Z\n1,2\n")[0].position == (Point{1, 2}));
    QCOMPARE(points_in("Old mill, 3, 4\n")[0].name, "Old mill");
    FS_VERIFY_CONTAINS(error_of([] { points_in("1 2 3\n"); }), "expected a header with the columns x and y");
  }

  void a_row_of_sums_is_no_point() {
    FS_VERIFY_CONTAINS(error_of([] { points_in("name,x,y\nA,10.2,20\nB,30.4,5\nTotal,40.6,25\n"); }),
                       ":4: 'Total' is the sum of the rows above");
    QCOMPARE(points_in("name,x,y\nA,10,20\nB,30,5\nTotal,35,25\n").back().name, "Total");
    QCOMPARE(points_in("name,x,y\nA,500000,6000000\nTotal,500100,6000100\n").back().name, "Total");
    FS_VERIFY_CONTAINS(error_of([] { points_in("name,x,y\nA,10,20\nB,30,5\n,40,25\n"); }), "sum of the rows above");
    QCOMPARE(points_in("name,x,y\nA,10,20\nB,30,5\nSummit,40,25\n").back().name, "Summit");
    QCOMPARE(points_in("name,x,y\nA,10,0\nB,0,10\nC,10,10\n").back().name, "C");
  }

  void a_long_table_keeps_its_order_and_names_its_first_fault() {
    QByteArray text = "time;level\n";
    for (int row = 0; row < 30'000; ++row)
      text += QByteArray::number(row) + (row % 1000 == 0 ? ";\"1,250\"\n# a comment\n" : ";7\n");
    FS_VERIFY_CONTAINS(error_of([&] { series_in(text); }), ":2: '1,250' may have a decimal mark");
    const Series series = series_in(text += "30000;0,5\n");
    QCOMPARE(series.size(), 30'001U);
    for (int row = 0; row < 30'000; ++row)
      QVERIFY(series[row].time == row && series[row].value == (row % 1000 == 0 ? 1.25 : 7));
    text.replace("\n14999;7", "\n14999;late").replace("\n15001;7", "\n15001;later");
    FS_VERIFY_CONTAINS(error_of([&] { series_in(text); }), ":15016: 'late'");
  }

  void written_text_stays_text() {
    QCOMPARE(csv_text("a \"b\", c"), "\"a \"\"b\"\", c\"");
    QCOMPARE(csv_text("=1+1"), "'=1+1");
    QCOMPARE(points_in("name,x,y\n" + csv_text("a \"b\", c") + ",1,2\n")[0].name, "a \"b\", c");
  }
};

FS_SUITE(TableTest);

}  // namespace
}  // namespace fieldscope::test

#include "table_test.moc"
