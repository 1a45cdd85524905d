#include "engine/io/files.h"
#include "engine/io/series_table.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

constexpr Date march_13{1'710'288'000};  // date -u -d 2024-03-13 +%s

Series dated_series_in(const QByteArray& text, std::string_view unit = "m", std::string_view quantity = "level",
                       Gaps gaps = Gaps::refuse) {
  const ScratchFolder folder;
  write_file(folder / "levels.csv", text.toStdString());
  return read_series(folder / "levels.csv", unit, quantity, march_13, gaps);
}

class DatesTest : public QObject {
  Q_OBJECT

 private slots:
  void every_spelling_gives_the_same_moment() {
    for (const char* text :
         {"2024-03-13 18:30", "2024-03-13T18:30:00.000Z", "2024/3/13 18:30:00 GMT", "20240313T183000Z",
          "20240313 18:30", "2024-03-13T13:30-05:00", "2024-03-14 00:00 +0530", "13.3.2024 19:30 UTC+1",
          "13/03/2024 18:30", "3/13/2024 6:30 PM", "13-Mar-2024 18:30", "March 13, 2024, 6:30 pm"})
      QCOMPARE(format_date(read_date(text)), "2024-03-13 18:30:00");
    QCOMPARE(read_date("2024-03-13").seconds, march_13.seconds);
    QCOMPARE(read_date("3/13/2024 12:00 AM").seconds, march_13.seconds);
    QCOMPARE(format_date({-1}), "1969-12-31 23:59:59");
  }

  void a_doubtful_date_is_refused() {
    FS_VERIFY_CONTAINS(error_of([] { read_date("03/04/2024"); }), "may begin with the day or the month");
    for (const char* text :
         {"2023-02-29", "2024-03-13 25:00", "2024-03-13 10:61", "2024-03-13 10:00 EST", "13/03/24", "20240313", ""})
      FS_VERIFY_CONTAINS(error_of([&] { read_date(text); }), "is not a date");
  }

  void every_dated_table_gives_the_same_series_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
    row("ISO", "time,level\n2024-03-12T23:00:00Z,1.5\n2024-03-13T00:30:00Z,-0.25\n");
    row("offset", "time,level\n2024-03-12 18:00-05:00,1.5\n2024-03-12 20:30-04:00,-0.25\n");
    row("offset in the heading", "time (UTC+1),level\n2024-03-13,1.5\n2024-03-13 01:30,-0.25\n");
    row("no header", "2024-03-12 23:00 1.5\n2024-03-13 00:30 -0.25\n");
    row("blanks", "Date Time level (cm)\n2024-03-12 23:00 150\n2024-03-13 00:30 -25\n");
    row("title", "Station,8512354\ntime,level\n2024-03-12 23:00,1.5\n2024-03-13 00:30,-0.25\n");
    row("German", "Datum;Zeit;Pegel\n12.03.2024;23:00;1,5\n13.03.2024;00:30;-0,25\n");
    row("day first", "time,level\n12/03/2024 23:00,1.5\n13/03/2024 00:30,-0.25\n");
    row("month first", "time,level\n3/12/2024 11:00 PM,1.5\n3/13/2024 12:30 AM,-0.25\n");
    row("NOAA's service",
        "Date Time, Water Level, Sigma, O or I (for verified), F, R, L, Quality \n"
        "2024-03-12 23:00,1.500,0.003,0,0,0,0,v\n2024-03-13 00:30,-0.250,0.004,0,0,0,0,v\n");
    row("NOAA's pages",
        "\"Date\",\"Time (GMT)\",\"Predicted (m)\",\"Preliminary (m)\",\"Verified (m)\"\n"
        "\"2024/03/12\",\"23:00\",\"1.4\",\"1.5\",\"-\"\n\"2024/03/13\",\"00:30\",\"-0.2\",\"-0.25\",\"-\"\n");
  }
  void every_dated_table_gives_the_same_series() {
    QFETCH(QByteArray, text);
    const Series series = dated_series_in(text);
    QCOMPARE(series.size(), 2U);
    QCOMPARE(series[0].time, -3600.0);
    QCOMPARE(series[0].value, 1.5);
    QCOMPARE(series[1].time, 1800.0);
    QCOMPARE(series[1].value, -0.25);
  }

  void a_doubtful_dated_table_is_refused_with_the_line() {
    for (const auto& fault : std::vector<std::pair<QByteArray, const char*>>{
             {"time,level\n01/03/2024,1\n02/03/2024,2\n", ":2: '01/03/2024' may begin with the day or the month"},
             {"time,level\n13/03/2024,1\n03/14/2024,2\n", ":3: '03/14/2024' has day and month in another order"},
             {"Date,Time (LST/LDT),level\n2024/03/12,23:00,1\n", ":2: '2024/03/12 23:00 LST/LDT' is not a date"},
             {"time,tz_cd,level\n2024-03-12 23:00,EST,1\n", ":2: '2024-03-12 23:00 EST' is not a date"},
             {"time,level\n2024-03-12,1\n2024-03-13,\n", ":3: column 2 has no value"},
             {"time,level\n45364.0,1\n45364.5,2\n", ":2: the times look like a spreadsheet's day numbers"},
             {"time,a,b\n2024-03-12,1,2\n", "none of numbers headed 'level'"}})
      FS_VERIFY_CONTAINS(error_of([&] { dated_series_in(fault.first); }), fault.second);
  }

  void gaps_may_be_skipped() {
    const Series series =
        dated_series_in("time,level\n2024-03-12,\n2024-03-13,NaN\n2024-03-14,2\n2024-03-15,-9999\n2024-03-16,\n", "m",
                        "level", Gaps::skip);
    QCOMPARE(series.size(), 1U);
    QCOMPARE(series[0].time, 86400.0);
  }

  void the_weather_is_found_by_its_headings() {
    const QByteArray wind =
        "Date Time, Speed (kn), Direction, Direction, Gust, Baro (mb)\n2024-03-13 00:00,36,96.0,E,7.0,1002\n";
    QCOMPARE(dated_series_in(wind, "m/s", "wind_speed")[0].value, 18.52);
    QCOMPARE(dated_series_in(wind, "°", "wind_direction")[0].value, 96.0);
    QCOMPARE(dated_series_in(wind, "Pa", "pressure")[0].value, 100'200.0);
    FS_VERIFY_CONTAINS(error_of([] { dated_series_in("time,speed\n0,1\n", "°", "wind_direction"); }),
                       "headed 'wind_direction'");
  }

  void a_length_is_no_time() {
    FS_VERIFY_CONTAINS(error_of([] { dated_series_in("time (m),level\n0,1\n"); }), "cannot be converted to s");
  }
};

FS_SUITE(DatesTest);

}  // namespace
}  // namespace fieldscope::test

#include "dates_test.moc"
