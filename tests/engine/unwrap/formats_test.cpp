#include <algorithm>
#include <complex>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "engine/io/gdal_support.h"
#include "engine/io/projection.h"
#include "engine/solvers.h"
#include "engine/unwrap/input/reading.h"
#include "engine/unwrap/input/wavelength.h"
#include "tests/support/interferograms.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace unwrap;
using Numbers = std::vector<float>;

constexpr int columns = 48;
constexpr int rows = 30;
constexpr int area = columns * rows;

float phase_at(int i) { return std::remainder(0.37F * static_cast<float>(i) + 0.1F, cycle); }
float coherence_at(int i) { return static_cast<float>(i % 255 + 1) / 255; }

Numbers numbers(const std::function<float(int)>& at, int count = area) {
  Numbers all(count);
  for (int i = 0; i < count; ++i) all[i] = at(i);
  return all;
}

Numbers parts(float amplitude = 900) {
  return numbers(
      [=](int i) { return amplitude * (i % 2 == 0 ? std::cos(phase_at(i / 2)) : std::sin(phase_at(i / 2))); },
      2 * area);
}

template <class T = float>
std::string bytes_of(const Numbers& values, bool big_endian = false) {
  std::string bytes;
  for (const float value : values) {
    auto word = std::bit_cast<std::array<char, sizeof(T)>>(static_cast<T>(value));
    if (big_endian) std::ranges::reverse(word);
    bytes.append(word.data(), word.size());
  }
  return bytes;
}

/// Writes files as other programs do, through GDAL's own drivers, and reads them as a case would.
class Shelf : public ScratchFolder {
 public:
  void put(const char* driver, const std::string& name, GDALDataType type, std::vector<Numbers> bands,
           const std::function<void(GDALDataset&)>& describe = {}) const {
    const GdalScope gdal;
    create_directories((*this / name).parent_path());
    const GDALDatasetUniquePtr memory(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", columns, rows, static_cast<int>(bands.size()), type, nullptr));
    for (int number = 0; Numbers& band : bands) {
      QCOMPARE(
          memory->GetRasterBand(++number)->RasterIO(GF_Write, 0, 0, columns, rows, band.data(), columns, rows,
                                                    band.size() == area ? GDT_Float32 : GDT_CFloat32, 0, 0, nullptr),
          CE_None);
    }
    if (describe) describe(*memory);
    const GDALDatasetUniquePtr copy(GetGDALDriverManager()->GetDriverByName(driver)->CreateCopy(
        (*this / name).c_str(), memory.get(), 0, nullptr, nullptr, nullptr));
    QVERIFY2(copy, GdalScope::last_error().c_str());
  }

  Interferogram read(std::string_view input_lines) {
    const InputSettings settings = read_settings(unwrap_case(*this, "[input]\n" + std::string(input_lines))).input;
    stack = survey(settings);
    Log log;
    return read_pair(stack, stack.pairs.front(), settings, log);
  }
  std::string refusal(std::string_view input_lines) {
    return error_of([&] { read(input_lines); });
  }

  Stack stack;
};

std::function<void(GDALDataset&)> on_map(double west = 500'000, double step = 80) {
  return [=](GDALDataset& dataset) {
    dataset.SetGeoTransform(GDALGeoTransform(west, step, 0, 4'000'000, 0, -step));
    dataset.SetProjection(crs_as_wkt("EPSG:32611").c_str());
  };
}

void add_array(GDALGroup& group, const char* name, const std::vector<std::shared_ptr<GDALDimension>>& axes,
               GDALDataType type, const Numbers& values) {
  const std::array<std::size_t, 2> counts{axes.front()->GetSize(), axes.back()->GetSize()};
  const auto stored = GDALExtendedDataType::Create(type);
  QVERIFY(group.CreateMDArray(name, axes, stored)
              ->Write(std::array<GUInt64, 2>{}.data(), counts.data(), nullptr, nullptr, stored, values.data()));
}

float angle_of(const Interferogram& input, Index i) {
  return input.samples.empty() ? input.phase[i] : input.samples[i].angle();
}

/// The largest error of the phase and of any coherence.
float error_in(const Interferogram& input) {
  float worst = input.extent.columns == columns && input.extent.rows == rows ? 0 : INFINITY;
  for (int i = 0; i < area && worst < 1; ++i) {
    const float error = std::abs(std::remainder(angle_of(input, i) - phase_at(i), cycle)) +
                        (input.coherence.empty() ? 0 : std::abs(input.coherence[i] - coherence_at(i)));
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst;
}

class FormatsTest : public QObject {
  Q_OBJECT

 private slots:
  void complex_files_keep_their_imaginary_part() {
    Shelf shelf;
    for (const auto& [driver, name] :
         {std::pair{"GTiff", "a.tif"}, {"ISCE", "b.int"}, {"ROI_PAC", "c.int"}, {"ENVI", "d.img"}}) {
      shelf.put(driver, name, GDT_CFloat32, {parts()});
      QCOMPARE_LT(error_in(shelf.read(fmt::format("interferogram = '{}'", name))), 1e-5);
      QVERIFY(!shelf.stack.placed);
      QCOMPARE(case_for_data(shelf / name).schema().solver, "unwrap");
    }
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'b.int.xml'")), 1e-5);
  }

  void phase_and_coherence_are_the_second_band_of_isce_and_roi_pac() {
    for (const char* driver : {"ISCE", "ROI_PAC"}) {
      Shelf shelf;
      shelf.put(driver, "a.unw", GDT_Float32, {Numbers(area, 700), numbers(phase_at)});
      shelf.put(driver, "a.cor", GDT_Float32, {Numbers(area, 700), numbers(coherence_at)});
      QCOMPARE_LT(error_in(shelf.read("interferogram = 'a.unw'\ncoherence = 'a.cor'")), 1e-5);
      QCOMPARE(case_for_data(shelf / "a.unw").get("input.coherence"), Value("a.cor"));
    }
  }

  void licsar_coherence_runs_to_255_and_its_zeros_are_no_data() {
    Shelf shelf;
    shelf.put("GTiff", "20200101_20200113.geo.diff_pha.tif", GDT_Float32,
              {numbers([](int i) { return i < 2 * columns ? 0 : phase_at(i); })}, on_map());
    shelf.put("GTiff", "20200101_20200113.geo.cc.tif", GDT_Byte, {numbers([](int i) { return 255 * coherence_at(i); })},
              on_map());
    const Interferogram input = shelf.read("interferogram = '*pha.tif'\ncoherence = '*.cc.tif'");
    QVERIFY(std::isnan(input.phase[5]));
    QCOMPARE(input.phase[200], phase_at(200));
    QCOMPARE(input.coherence[200], coherence_at(200));
    QCOMPARE(wavelength_of(shelf.stack.pairs.front(), {}), 0.05546576);
  }

  void a_zero_in_a_ramp_is_a_value() {
    Shelf shelf;
    shelf.put("GTiff", "ramp.tif", GDT_Float32,
              {numbers([](int i) { return std::remainder(0.3F * static_cast<float>(i % columns), cycle); })});
    QCOMPARE(shelf.read("interferogram = 'ramp.tif'").phase[columns], 0);
  }

  void real_and_imaginary_files_of_snap_and_gmtsar_are_joined() {
    Shelf shelf;
    const Numbers real = numbers([](int i) { return std::cos(phase_at(i)); });
    const Numbers imaginary = numbers([](int i) { return std::sin(phase_at(i)); });
    shelf.put("ENVI", "p.data/i_ifg_VV_06Jan2018_30Jan2018.img", GDT_Float32, {real});
    shelf.put("ENVI", "p.data/q_ifg_VV_06Jan2018_30Jan2018.img", GDT_Float32, {imaginary});
    shelf.put("ENVI", "p.data/coh_VV_06Jan2018_30Jan2018.img", GDT_Float32, {numbers(coherence_at)});
    write_file(shelf / "p.dim", "<Dimap_Document/>");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'p.dim'\ncoherence = 'p.dim'")), 1e-5);
    QCOMPARE(case_for_data(shelf / "p.dim").get("input.coherence"), Value("p.dim"));
    QCOMPARE(shelf.stack.pairs.front().name, "20180106_20180130");

    shelf.put("netCDF", "2018005_2018029/realfilt.grd", GDT_Float32, {real}, on_map());
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = '2018005_2018029/realfilt.grd'"), "imagfilt.grd is missing");
    shelf.put("netCDF", "2018005_2018029/imagfilt.grd", GDT_Float32, {imaginary}, on_map());
    QCOMPARE_LT(error_in(shelf.read("interferogram = '2018005_2018029/imagfilt.grd'")), 1e-5);
    QCOMPARE(shelf.stack.pairs.front().name, "20180106_20180130");
  }

  void variables_of_an_hdf5_file_go_by_name() {
    Shelf shelf;
    {
      const GdalScope gdal;
      const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("netCDF")->CreateMultiDimensional(
          (shelf / "a.nc").c_str(), nullptr, nullptr));
      const auto group = file->GetRootGroup()->CreateGroup("grids");
      const std::vector axes{group->CreateDimension("y", "", "", rows), group->CreateDimension("x", "", "", columns)};
      add_array(*group, "wrappedInterferogram", axes, GDT_CFloat32, parts());
      add_array(*group, "coherenceMagnitude", axes, GDT_Float32, numbers(coherence_at));
    }
    rename(shelf / "a.nc", shelf / "a.h5");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'a.h5'\ncoherence = 'a.h5'")), 1e-5);
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'a.h5'\nvariable = 'igram'"), "grids/wrappedInterferogram");
  }

  void a_geocoded_hdf5_file_keeps_its_map() {
    Shelf shelf;
    shelf.put("GTiff", "a.tif", GDT_Float32, {numbers(phase_at), numbers(coherence_at)}, on_map());
    {
      const GdalScope gdal;
      const GDALDatasetUniquePtr source(GDALDataset::Open((shelf / "a.tif").c_str()));
      const GDALDatasetUniquePtr copy(GetGDALDriverManager()->GetDriverByName("netCDF")->CreateCopy(
          (shelf / "a.nc").c_str(), source.get(), 0, CPLStringList{"FORMAT=NC4"}.List(), nullptr, nullptr));
    }
    rename(shelf / "a.nc", shelf / "a.h5");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'a.h5'\nvariable = 'Band1'")), 1e-5);
    QCOMPARE(shelf.stack.grid.corner, (Point{500'000, 4'000'000}));
    QCOMPARE(epsg_code(shelf.stack.grid.crs), "32611");
  }

  void a_gmtsar_grid_in_radar_geometry_keeps_its_coordinates() {
    Shelf shelf;
    {
      const GdalScope gdal;
      const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("netCDF")->CreateMultiDimensional(
          (shelf / "phase.grd").c_str(), nullptr, CPLStringList{"FORMAT=NC"}.List()));
      const auto root = file->GetRootGroup();
      const auto y = root->CreateDimension("y", "", "", rows);
      const auto x = root->CreateDimension("x", "", "", columns);
      const Numbers centres = numbers([](int i) { return 8 * i + 4; });
      add_array(*root, "x", {x}, GDT_Float32, centres);
      add_array(*root, "y", {y}, GDT_Float32, centres);
      add_array(*root, "z", {y, x}, GDT_Float32, numbers(phase_at));
    }
    shelf.read("interferogram = 'phase.grd'");
    QCOMPARE(shelf.stack.grid.bounds().max, (Point{8 * columns, 8 * rows}));
  }

  void the_conventions_of_isce_are_followed() {
    Shelf shelf;
    shelf.put("ISCE", "filt_topophase.flat", GDT_CFloat32, {parts()}, [](GDALDataset& dataset) {
      dataset.SetGeoTransform(GDALGeoTransform(0, 4, 0, 0, 0, 2));
      dataset.SetProjection(crs_as_wkt("EPSG:4326").c_str());
    });
    shelf.put("ISCE", "topophase.cor", GDT_Float32, {numbers(coherence_at)});
    shelf.put("ISCE", "water.wbd", GDT_Byte, {numbers([](int i) { return i < 9 ? 255 : 0; })});
    const Interferogram input = shelf.read("interferogram = 'filt_topophase.flat'\nmask = 'water.wbd'");
    for (int i = 0; i < columns; ++i) QCOMPARE(input.has_data(i, 0), i >= 9);
    QVERIFY(!shelf.stack.placed && shelf.stack.grid.crs.empty());
    QCOMPARE(case_for_data(shelf / "filt_topophase.flat").get("input.coherence"), Value("topophase.cor"));
  }

  void fill_is_masked_whether_it_is_declared_or_not() {
    Shelf shelf;
    const auto filled = [](float fill) { return numbers([=](int i) { return i < 200 ? fill : phase_at(i); }); };
    shelf.put("GTiff", "far.tif", GDT_Float32, {filled(-9999)});
    shelf.put("GTiff", "near.tif", GDT_Float32, {filled(-9)});
    write_file(shelf / "far.diff", bytes_of(filled(-9999)));
    for (const char* lines : {"interferogram = 'far.tif'", "interferogram = 'far.diff'\nraw.width = 48",
                              "interferogram = 'near.tif'\nnodata = -9"}) {
      const Interferogram input = shelf.read(lines);
      QCOMPARE(input.extent.rows, rows);
      for (int i = 0; i < area; ++i) QCOMPARE(input.has_data(i, 0), i >= 200);
    }
  }

  void the_type_of_a_headerless_file_comes_from_its_values_or_is_asked_for() {
    Shelf shelf;
    write_file(shelf / "small.diff", bytes_of(numbers([](int i) { return phase_at(i) / 3; })));
    QCOMPARE(shelf.read("interferogram = 'small.diff'\nraw.width = 48").phase[area - 1], phase_at(area - 1) / 3);
    write_file(shelf / "complex.unw", bytes_of(parts()));
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'complex.unw'\nraw.width = 48")), 1e-5);
    write_file(shelf / "a.rslc", bytes_of<std::int16_t>(parts(), true));
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'a.rslc'\nraw.width = 48"), "say which");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'a.rslc'\nraw = { width = 48, type = 'complex_int16' }")), 0.002);
  }

  void coherence_of_other_dates_is_refused() {
    Shelf shelf;
    shelf.put("GTiff", "20200101_20200113.tif", GDT_CFloat32, {parts()});
    shelf.put("GTiff", "20200101_20200125.tif", GDT_CFloat32, {parts()});
    shelf.put("GTiff", "20200101_20200113.cc", GDT_Float32, {numbers(coherence_at)});
    shelf.put("GTiff", "mean.cc", GDT_Float32, {numbers(coherence_at)});
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = '*.tif'\ncoherence = '2020*.cc'"), "is of 20200101_20200125");
    QCOMPARE_LT(error_in(shelf.read("interferogram = '*.tif'\ncoherence = 'mean.cc'")), 1e-5);
  }

  void headerless_files_need_only_their_width() {
    for (const bool big_endian : {false, true}) {
      Shelf shelf;
      write_file(shelf / "a & b.diff", bytes_of(parts(), big_endian));
      write_file(shelf / "phase.diff", bytes_of(numbers(phase_at), big_endian));
      write_file(shelf / "a.cc", bytes_of(numbers(coherence_at), big_endian));
      QCOMPARE_LT(error_in(shelf.read("interferogram = 'a & b.diff'\ncoherence = 'a.cc'\nraw.width = 48")), 1e-5);
      QCOMPARE_LT(error_in(shelf.read("interferogram = 'phase.diff'\nraw.width = 48")), 1e-5);
      FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'phase.diff'"), "give its width");
      FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'phase.diff'\nraw.width = 47"), "not whole lines");
    }
  }

  void gamma_files_find_the_parameters_that_fit() {
    Shelf shelf;
    write_file(shelf / "a.diff", bytes_of(parts(), true));
    write_file(shelf / "b.slc.par", "range_samples: 4800\nazimuth_lines: 9000\nradar_frequency: 5.405e9 Hz\n");
    write_file(
        shelf / "utm.dem_par",
        "\xef\xbb\xbfGamma DEM\r\nDEM_projection: UTM\r\nwidth:\t48\r\nnlines: 30\r\ncorner_north: 6200000.0 m\r\n"
        "corner_east: 300000 m\r\npost_north: -20\r\npost_east: 20\r\nprojection_zone: 56\r\nfalse_northing: "
        "10000000\r\n");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'a.diff'")), 1e-5);
    QCOMPARE(epsg_code(shelf.stack.grid.crs), "32756");
    QCOMPARE(shelf.stack.grid.corner, (Point{300'000, 6'200'000}));
    FS_COMPARE_NEAR(wavelength_of(shelf.stack.pairs.front(), {}).value_or(0), 0.055466, 1e-6);
    shelf.read("interferogram = 'a.diff'\nraw.par_gives_centre = true");
    QCOMPARE(shelf.stack.grid.corner, (Point{299'990, 6'200'010}));

    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'a.diff'\nraw.par = 'b.slc.par'"),
                       "4800 by 9000 pixels, which do not fit");
    write_file(shelf / "c.off", "interferogram_width: 30\ninterferogram_azimuth_lines: 48\n");
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'a.diff'"), "they differ");
  }

  void two_images_are_multiplied_and_multilooked() {
    Shelf shelf;
    // Under any speckle, the product has a phase of a quarter cycle at even columns and of zero at odd ones.
    const Numbers first = parts(2000);
    const auto turned = [&](int i) { return i % 2 == 0 ? first[i + 1] : -first[i - 1]; };
    const Numbers second = numbers([&](int i) { return (i / 2 % 2 == 1 ? first[i] : turned(i)) / 2; }, 2 * area);
    for (const auto& [name, values] : {std::pair{"20200101.rslc", first}, {"20200113.rslc", second}}) {
      write_file(shelf / name, bytes_of<std::int16_t>(values, true));
      write_file(shelf / (std::string(name) + ".par"),
                 "range_samples: 48\nazimuth_lines: 30\nimage_format: SCOMPLEX\n");
    }
    const Interferogram input = shelf.read(
        "reference_slc = '20200101.rslc'\nsecondary_slc = '20200113.rslc'\nlooks_across = 4\nlooks_down = 4");
    QCOMPARE(input.extent.columns, 12);
    QCOMPARE(input.extent.rows, 7);
    FS_COMPARE_NEAR(input.samples[40].angle(), pi / 4, 0.002);
    FS_COMPARE_NEAR(input.coherence[40], std::sqrt(0.5), 0.002);
    QCOMPARE(shelf.stack.pairs.front().name, "20200101_20200113");
  }

  void files_on_one_map_may_differ_in_extent() {
    Shelf shelf;
    shelf.put("GTiff", "a.tif", GDT_CFloat32, {parts()}, on_map());
    shelf.put("GTiff", "mask.tif", GDT_Byte, {numbers([](int i) { return i == 3 ? 0 : 1; })}, on_map(500'160));
    const Interferogram input = shelf.read("interferogram = 'a.tif'\nmask = 'mask.tif'");
    for (int i = 0; i < columns; ++i) QCOMPARE(input.has_data(i, 0), i >= 2 && i != 5);

    const Interferogram part =
        shelf.read("interferogram = 'a.tif'\ncrop = { min = [500800, 3999200], max = [501600, 3999840] }");
    QCOMPARE(shelf.stack.grid.corner, (Point{500'800, 3'999'840}));
    FS_COMPARE_NEAR(angle_of(part, 0), phase_at(2 * columns + 10), 1e-5);
  }

  void what_would_give_a_wrong_result_is_refused() {
    Shelf shelf;
    shelf.put("GTiff", "a.tif", GDT_Float32, {numbers(phase_at)}, on_map());
    shelf.put("GTiff", "degrees.tif", GDT_Float32, {numbers([](int i) { return phase_at(i) * 180 / pi; })}, on_map());
    shelf.put("GTiff", "coherence.tif", GDT_Float32, {numbers(coherence_at)}, on_map());
    shelf.put("GTiff", "coarse.tif", GDT_Float32, {numbers(coherence_at)}, on_map(500'000, 160));
    shelf.put("GTiff", "bands.tif", GDT_Float32, {numbers(coherence_at), numbers(phase_at)});
    shelf.put("ENVI", "short.img", GDT_CFloat32, {parts()});
    resize_file(shelf / "short.img", 8000);
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'degrees.tif'"), "look like degrees");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'degrees.tif'\nunit = 'degrees'")), 1e-5);
    shelf.put("GTiff", "narrow.tif", GDT_Float32, {numbers([](int i) { return 0.1F + 0.8F * coherence_at(i); })});
    shelf.put("GTiff", "speckle.tif", GDT_Float32, {numbers([](int i) { return 700 * coherence_at(i * i); })});
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'narrow.tif'"), "cycles or coherence");
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'speckle.tif'"), "amplitude");
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'a.tif'\ncoherence = 'a.tif'"), "coherence runs from 0 to 1");
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'a.tif'\ncoherence = 'coarse.tif'"), "resample it");
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'bands.tif'"), "has 2 bands");
    QCOMPARE_LT(error_in(shelf.read("interferogram = 'bands.tif'\nband = 2")), 1e-5);
    FS_VERIFY_CONTAINS(shelf.refusal("interferogram = 'short.img'"), "cut short");
    FS_VERIFY_CONTAINS(shelf.refusal("reference_slc = 'a.tif'\nsecondary_slc = 'a.tif'"),
                       "does not hold complex values");
  }

  void dates_come_from_names_in_the_usual_forms() {
    for (const char* name :
         {"S1AA_20180106T004021_20180130T004020_VVP024_INT80_G_ueF_74C2_wrapped_phase.tif", "geo_180106-180130.int",
          "20180106_20180130/filt_fine.int", "20180106_20180130/merged/filt_topophase.flat",
          "2018-01-06_2018-01-30.tif", "S1_136231_IW2_20180106_20180130_VV_INT80.tif"})
      QCOMPARE(dates_of(name).value_or(Dates{}).name(), "20180106_20180130");
    QVERIFY(!dates_of("scene_20180106T010203.tif") && !dates_of("20181306_20181330.tif"));
  }
};

FS_SUITE(FormatsTest);

}  // namespace
}  // namespace fieldscope::test

#include "formats_test.moc"
