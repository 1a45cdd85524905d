#include <QRegularExpression>
#include <QXmlStreamReader>
#include <thread>

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "engine/io/vector_file.h"
#include "engine/solvers.h"
#include "tests/app/cli.h"
#include "tests/support/samples.h"

namespace fieldscope::test {
namespace {

namespace fs = std::filesystem;

/// A port of this test's own on the loopback, which hangs up on each caller.
class Listener {
 public:
  Listener() : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(socket_, generic, size) != 0 || listen(socket_, 8) != 0 || getsockname(socket_, generic, &size) != 0)
      throw std::runtime_error("cannot listen");
    url = fmt::format("http://127.0.0.1:{}/data", ntohs(address.sin_port));
    answering_ = std::jthread([this] {
      for (int caller = 0; (caller = accept(socket_, nullptr, nullptr)) >= 0; close(caller)) ++calls;
    });
  }
  ~Listener() {
    shutdown(socket_, SHUT_RDWR);
    answering_.join();
    close(socket_);
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  std::string url;
  std::atomic<int> calls = 0;

 private:
  int socket_;
  std::jthread answering_;
};

std::string vrt_of(const std::string& band) {
  return R"(<VRTDataset rasterXSize="41" rasterYSize="21"><GeoTransform>0,5,0,105,0,-5</GeoTransform>)" + band +
         "</VRTDataset>";
}

std::string vrt_from(const std::string& source) {
  return vrt_of(fmt::format(
      R"(<VRTRasterBand dataType="Float32" band="1"><SimpleSource><SourceFilename>{}</SourceFilename></SimpleSource></VRTRasterBand>)",
      QString(source.c_str()).toHtmlEscaped().toStdString()));
}

/// The first fault that users' text has caused in a result file, or empty.
std::string fault_in(const fs::path& file) {
  if (file.extension() == ".csv") {
    static const QRegularExpression formula(R"((^|,)(=|@|[-+][^\d.]))", QRegularExpression::MultilineOption);
    const QString unquoted =
        QString(read_file(file).c_str()).replace(QRegularExpression(R"(\x22(.)(\x22\x22|[^\x22])*\x22)"), R"(\1)");
    return unquoted.contains(formula) ? "a formula in " + file.string() : "";
  }
  if (!file.extension().string().starts_with(".vt") && file.extension() != ".pvd") return {};
  const QByteArray bytes = QByteArray::fromStdString(read_file(file));
  const qsizetype data = bytes.indexOf("<AppendedData");
  QXmlStreamReader xml(data < 0 ? bytes : bytes.left(data) + "</VTKFile>");
  while (!xml.atEnd()) xml.readNext();
  return xml.hasError() ? "broken XML in " + file.string() : "";
}

class StrangersTest : public QObject {
  Q_OBJECT

 private slots:
  void no_file_starts_a_request() {
    const Site site;
    Listener server;
    const std::string& url = server.url;
    run_to_end(site.wave_case(), site / "first", Device::cpu());
    error_of([&] { read_raster(site / "first/flow.nc"); });  // loads GDAL's netCDF driver
    for (const std::string& source :
         {url, "/vsicurl/" + url, "/vsicurl_streaming/" + url, "/vsizip//vsicurl/" + url + ".zip/a.tif",
          "/vsicurl?url=" + url, "NETCDF:\"" + url + "\":z", "NETCDF:" + url, url + ".nc", "HDF5:\"" + url + "\"://z",
          "WMS:" + url, "WCS:" + url, "STACIT:\"" + url + "\"", "vrt://" + url}) {
      QVERIFY(error_of([&] { read_raster(site.write("terrain.vrt", vrt_from(source))); }).contains("terrain.vrt"));
      QVERIFY2(server.calls == 0, source.c_str());
    }
    const std::string wfs = fmt::format(R"(<OGRWFSDataSource><URL>{}</URL></OGRWFSDataSource>)", url);
    FS_VERIFY_CONTAINS(error_of([&] { read_features(site.write("coast.gml", wfs)); }), "coast.gml");
    site.write(
        "coast.geojson",
        fmt::format(
            R"({{"type": "Point", "coordinates": [1, 2], "crs": {{"type": "link", "properties": {{"href": "{}"}}}}}})",
            url));
    QCOMPARE(read_features(site / "coast.geojson").lines.size(), 1U);
    QVERIFY(run_to_end(changed(site.wave_case(), {"input.crs=" + url}), site / "out", Device::cpu()).bad_input);
    QCOMPARE(server.calls.load(), 0);
  }

  void no_file_runs_code_or_leaves_files_beside_it() {
    const Site site;
    for (const char* name : {"python.vrt", "cache.mrf", "coast.gml"})
      copy_file(source_folder() / "tests/faults/specimens" / name, site / name);
    const auto before = inventory_of(site.path());
    FS_VERIFY_CONTAINS(error_of([&] { read_raster(site / "python.vrt"); }), "disabled");
    FS_VERIFY_CONTAINS(error_of([&] { read_raster(site / "cache.mrf"); }), "cannot read");
    QCOMPARE(read_features(site / "coast.gml").lines.size(), 1U);
    QVERIFY(inventory_of(site.path()) == before);
  }

  void a_result_writes_only_in_its_folder_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("target");
    for (const char* name : {"summary.json.partial", "flow.nc.partial", "frames/000003.fsa.partial", "gauges.csv",
                             "flow.nc", "case.toml", "frames/000003.fsa"})
      QTest::newRow(name) << name << "precious";
    for (const char* name : {"frames", "checkpoints"}) QTest::newRow(name) << name << "";
    QTest::newRow("a link to nothing") << "budget.csv" << "new";
  }

  void a_result_writes_only_in_its_folder() {
    QFETCH(QString, name);
    QFETCH(QString, target);
    for (const Existing existing : {Existing::resume, Existing::overwrite}) {
      const Samples samples;
      const fs::path stored = samples.stored_results("hydro");
      const fs::path elsewhere = samples / "elsewhere";
      copy(stored / "frames", elsewhere);
      write_file(elsewhere / "precious", std::string(9999, 'x'));
      const auto before = inventory_of(elsewhere);
      remove_all(stored / name.toStdString());
      create_symlink(elsewhere / target.toStdString(), stored / name.toStdString());
      run_to_end(changed(samples.load("hydro"), {"time.end=450"}), stored, Device::cpu(), existing);
      QVERIFY(inventory_of(elsewhere) == before);
    }
  }

  void a_summary_cannot_have_other_files_deleted() {
    const Samples samples;
    const fs::path summary = samples.stored_results("hydro") / result_files::summary;
    write_file(summary, QString(read_file(summary).c_str()).replace("\"flow.nc\"", "\"../tide.csv\"").toStdString());
    FS_VERIFY_CONTAINS(
        run_to_end(samples.load("hydro"), summary.parent_path(), Device::cpu(), Existing::overwrite).failure.message,
        "leads out of");
    QVERIFY(exists(samples.folder("hydro") / "tide.csv"));
  }

  void no_output_replaces_an_input() {
    const Samples samples;
    const fs::path folder = samples.folder("hydro");
    const fs::path stored = samples.stored_results("hydro");
    write_file(folder / "peaks.vrt", vrt_from(stored / "max_depth.tif"));
    const auto before = inventory_of(folder);
    const Case from_results =
        changed(samples.load("hydro"), {"input.terrain=" + (folder / "peaks.vrt").string(),
                                        "gauges=", "sections=", "boundaries=", "initial.level=20"});
    FS_VERIFY_CONTAINS(run_to_end(from_results, stored, Device::cpu(), Existing::overwrite).failure.message,
                       "max_depth.tif lies in the result folder");
    FS_VERIFY_CONTAINS(Cli(samples, "export samples/hydro/case.toml samples/hydro/basin.14 --overwrite").output(),
                       "is an input of this case");
    QVERIFY(inventory_of(folder) == before);
  }

  void users_text_stays_text_data() { add_sample_rows(); }
  void users_text_stays_text() {
    QFETCH(QString, sample);
    const Samples samples;
    const Case plain = samples.load(sample);
    std::vector<std::string> keys;
    plain.for_each([&](const std::string& key, const Parameter& parameter, const Value& /*value*/) {
      if (parameter.kind == ParameterKind::text) keys.push_back(key);
    });
    const auto before = inventory_of(samples.path());
    const fs::path results = samples.folder(sample) / "out";
    for (const auto& [key, text] :
         std::views::cartesian_product(keys, std::array{"=1+2,\"<b>&amp;{}%s$(id)\\", "../../up", "@a\nb"})) {
      Case odd = plain;
      odd.set(key, text);
      const RunStatus status = run_to_end(odd, results, Device::cpu());
      if (status.bad_input && !exists(results)) continue;
      QVERIFY2(status.state == RunState::finished, (key + ": " + status.failure.message).c_str());
      QCOMPARE(load_case(results / "case.toml").get(key).text(), text);
      for (const auto& entry : fs::recursive_directory_iterator(results)) QCOMPARE(fault_in(entry), "");
      remove_all(results);
      QVERIFY(inventory_of(samples.path()) == before);
    }
  }
};

FS_SUITE(StrangersTest);

}  // namespace
}  // namespace fieldscope::test

#include "strangers_test.moc"
