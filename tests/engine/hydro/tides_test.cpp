#include <algorithm>
#include <cmath>

#include "engine/base/angles.h"
#include "tests/engine/hydro/sample_netcdf.h"
#include "tests/engine/hydro/setups.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

using namespace hydro;
using Amplitude = std::complex<double>;

std::string west_side(const std::string& members) {
  return "boundaries = [{ name = 'sea', type = 'flather', where = 'west', " + members + " }]\n";
}

Setup beach_with_file(const std::string& name, const std::string& text, const std::string& members = "") {
  const Site site;
  site.write(name, text);
  return beach_with("initial.level = 0\n" + west_side("tide = '" + name + "'" + members), site);
}

/// Linear, so that interpolation is exact.
Amplitude atlas_level(double longitude, double latitude) {
  return {0.5 + 0.1 * std::remainder(longitude + 73, 360) / 20, 0.2 * (latitude - 40.5)};
}

/// With land between two longitudes.
void write_fes(const std::filesystem::path& file, std::array<double, 2> land = {}) {
  const auto amplitude = [&](const auto& at) {
    return at[1] > land[0] && at[1] < land[1] ? 1.8e19 : 100 * std::abs(atlas_level(at[1], at[0]));
  };
  SampleNetcdf(file)
      .axis("lat", 38, 0.5, 11, "degrees_north")
      .axis("lon", 0, 0.5, 720, "degrees_east")
      .variable("amplitude", {"lat", "lon"}, "cm", amplitude, NC_FLOAT, {{"_FillValue", 1.8e19}})
      .variable("phase", {"lat", "lon"}, "degrees",
                [](const auto& at) { return degrees_in_turn(-std::arg(atlas_level(at[1], at[0]))); });
}

double atlas_error(const Setup& setup, std::size_t harmonic = 0, double factor = 1) {
  const Boundary& boundary = setup.model.boundaries.at(0);
  double worst = 0;
  for (std::size_t side = 0; side < boundary.sides.size(); ++side) {
    const Point at = degrees_of(setup, midpoint_of(setup, boundary.sides[side]));
    worst = std::max(worst, std::abs(boundary.tide.at(harmonic).level.at(side) - factor * atlas_level(at.x, at.y)));
  }
  return worst;
}

class TidesTest : public QObject {
  Q_OBJECT

 private slots:
  void speeds_are_those_that_noaa_publishes() {
    for (const auto& [name, degrees_an_hour] : std::vector<std::pair<const char*, double>>{
             {"M2", 28.9841042},   {"S2", 30},         {"N2", 28.4397295},  {"K1", 15.0410686},   {"M4", 57.9682084},
             {"O1", 13.9430356},   {"M6", 86.9523127}, {"MK3", 44.0251729}, {"S4", 60},           {"MN4", 57.4238337},
             {"NU2", 28.5125831},  {"S6", 90},         {"MU2", 27.9682084}, {"2N2", 27.8953548},  {"OO1", 16.1391017},
             {"LAM2", 29.4556253}, {"S1", 15},         {"M1", 14.4966939},  {"J1", 15.5854433},   {"MM", 0.5443747},
             {"SSA", 0.0821373},   {"SA", 0.0410686},  {"MSF", 1.0158958},  {"MF", 1.0980331},    {"RHO", 13.4715145},
             {"Q1", 13.3986609},   {"T2", 29.9589333}, {"R2", 30.0410667},  {"2Q1", 12.8542862},  {"P1", 14.9589314},
             {"2SM2", 31.0158958}, {"M3", 43.4761563}, {"L2", 29.5284789},  {"2MK3", 42.9271398}, {"K2", 30.0821373},
             {"M8", 115.9364166},  {"MS4", 58.9841042}})
      FS_COMPARE_NEAR(constituent_named(name).speed / degree * 3600, degrees_an_hour, 1e-6);
    for (const char* spelling : {"lambda2", "LDA2", " La2 ", "λ2"}) QCOMPARE(constituent_named(spelling).name, "LAM2");
  }

  /// UTide adds satellites that Schureman leaves out, which matter to the smaller constituents. These values are for
  /// the latitude 26.565°, where the diurnal ones of third degree vanish.
  void factors_and_arguments_are_those_of_utide() {
    struct Expected {
      const char* name;
      double factor;
      double argument;
    };
    const auto check = [](double tolerance, const std::vector<Expected>& all) {
      for (const auto& [name, factor, argument] : all) {
        const Amplitude found = constituent_named(name).phasor(read_date("2015-07-09 06:00"));
        QVERIFY2(std::abs(found - std::polar(factor, argument * degree)) < tolerance, name);
      }
    };
    check(0.015, {{"Q1", 0.801, 43.8},
                  {"O1", 0.801, 68.0},
                  {"P1", 1.011, 253.2},
                  {"K1", 0.882, 287.8},
                  {"N2", 1.034, 332.1},
                  {"M2", 1.038, 356.2},
                  {"T2", 1.000, 356.3},
                  {"S2", 0.998, 180.0},
                  {"K2", 0.748, 35.2},
                  {"M3", 1.056, 354.4},
                  {"MK3", 0.915, 283.9},
                  {"MO3", 0.832, 64.2},
                  {"MN4", 1.074, 328.2},
                  {"M4", 1.077, 352.3},
                  {"MS4", 1.036, 176.2},
                  {"M6", 1.118, 348.5},
                  {"M8", 1.161, 344.7},
                  {"2SM2", 1.034, 3.8},
                  {"SSA", 1.000, 213.7}});
    check(0.15, {{"2Q1", 0.800, 19.7},
                 {"SIG1", 0.798, 244.1},
                 {"RHO1", 0.733, 269.2},
                 {"NO1", 1.110, 266.2},
                 {"CHI1", 0.810, 128.5},
                 {"PI1", 1.008, 69.5},
                 {"PSI1", 0.981, 110.6},
                 {"PHI1", 1.032, 141.2},
                 {"THE1", 0.804, 87.6},
                 {"J1", 0.817, 312.5},
                 {"OO1", 0.611, 330.1},
                 {"UPS1", 0.554, 353.1},
                 {"EPS2", 1.035, 150.3},
                 {"2N2", 1.029, 311.6},
                 {"MU2", 1.037, 172.9},
                 {"NU2", 1.044, 196.0},
                 {"LDA2", 1.045, 336.1},
                 {"L2", 0.877, 201.8},
                 {"ETA2", 0.622, 57.0}});
  }

  void a_typed_tide_follows_the_date_but_not_the_end() {
    const std::string tide = west_side(
        "constituents = [{ name = 'm2', amplitude = 2, phase = 90 }, { name = 'own', amplitude = 1, period = 60 }]");
    const auto level = [&](const std::string& time, std::size_t index) {
      return beach_with(tide + time).model.boundaries.at(0).tide.at(index).level.at(0);
    };
    FS_COMPARE_NEAR(level("", 0), Amplitude(0, -2), 1e-12);
    const std::string dated = "time.start = 2024-03-01T01:00:00+01:00\n";
    FS_COMPARE_NEAR(level(dated, 0), std::polar(2 * 0.965, (224.6 - 90) * degree), 0.01);  // UTide
    QCOMPARE(level(dated + "time.end = 1e8", 0), level("time.start = '2024-03-01'", 0));
    QCOMPARE(level(dated, 1), Amplitude(1));

    const Setup setup = beach_with(tide + "initial.level = 0.5");
    QCOMPARE(setup.model.boundaries[0].forcing.at(0).value, 0.5);
    FS_COMPARE_NEAR(setup.model.ramp, 44'714, 1);
    QVERIFY(setup.model.numerics.local_steps && !beach_with(tide).model.numerics.local_steps);
    QVERIFY(!beach_with(tide + "initial.level = 0\nnumerics.local_steps = 'off'").model.numerics.local_steps);
  }

  void every_form_of_a_station_gives_the_same_tide() {
    for (
        const auto& [name, text] : std::vector<std::pair<const char*, const char*>>{
            {"a.csv", "constituent,amplitude,phase\nM2,0.3048,270\nK1,0.1,10\n"},
            {"a.txt", "m2 0.3048 -90\nXX9 0.1 10\n"},
            {"a.csv", "Name;Amp (cm);Phase (°)\nK1;10;10\nM2;30,48;270\n"},
            {"a.txt",
             "Constituent #\tName\tAmplitude (ft)\tPhase\tSpeed\tDescription\n1\tM2\t1\t270\t28.984104\tPrincipal "
             "lunar\n"},
            {"a.json", R"({"harmonic_constituents": [{"name": "M2", "amplitude": 0.3048, "phase": 270}]})"},
            {"a.json",
             R"({"units": "feet", "HarmonicConstituents": [{"name": "M2", "amplitude": 1, "phase_GMT": 270, "phase_local": 5}]})"}}) {
      const Setup setup = beach_with_file(name, text, ", only = 'M2'");
      QCOMPARE(problem_of(setup), "");
      QCOMPARE(setup.model.boundaries.at(0).tide.size(), 1U);
      FS_COMPARE_NEAR(setup.model.boundaries[0].tide[0].level.at(19), Amplitude(0, 0.3048), 1e-12);
    }
  }

  void a_table_along_the_boundary_is_interpolated_as_complex_amplitudes() {
    const std::vector<Point> nodes = beach_with("").model.mesh->nodes;
    const auto number = [&](Point point) {
      return std::to_string(std::ranges::find(nodes, point) - nodes.begin() + 1);
    };
    for (const std::string& text :
         {std::string("x,y,constituent,amplitude,phase\n-3,80,M2,1,10\n-3,20,M2,1,350\n"),
          "node,constituent,amplitude,phase\n" + number({0, 20}) + ",M2,1,350\n" + number({0, 80}) + ",M2,1,10\n"}) {
      const Setup setup = beach_with_file("a.csv", text);
      const Boundary& boundary = setup.model.boundaries.at(0);
      for (std::size_t side = 0; side < boundary.sides.size(); ++side) {
        const double share = std::clamp((midpoint_of(setup, boundary.sides[side]).y - 50) / 30, -1.0, 1.0);
        FS_COMPARE_NEAR(boundary.tide.at(0).level[side],
                        Amplitude(std::cos(10 * degree), -share * std::sin(10 * degree)), 1e-12);
      }
    }
  }

  void a_faulty_tide_is_refused_with_the_cause() {
    const std::string header = "constituent,amplitude,phase\n";
    for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
             {header + "M2,1,0\nM22,1,0\n", ":3: 'M22' is not a known constituent"},
             {header + "M2,44,0\n", ":2: M2 has an amplitude of 44 m"},
             {header + "M2,1,-9999\n", ":2: M2 has a phase of -9999"},
             {header + "M2,1,0\nm2,1,0\n", ":3: m2 comes twice"},
             {"time,level\n0,1\n", "expected the columns constituent, amplitude and phase"},
             {"node," + header + "100,M2,1,0\n", "node 100 is not on the mesh's outline"},
             {"x,y," + header + "5e5,4e6,M2,1,0\n", "none of the table's positions is near"}})
      FS_VERIFY_CONTAINS(problem_of(beach_with_file("a.csv", text)), message);
    FS_VERIFY_CONTAINS(problem_of(beach_with_file("a.csv", header + "M2,1,0\n", ", only = 'M2, S2'")),
                       ".only: no file in 'tide' has S2");
    FS_VERIFY_CONTAINS(
        problem_of(beach_with_file("a.csv", header + "M2,1,0\n", ", constituents = [{ name = 'M2', amplitude = 1 }]")),
        "has M2 twice");
    FS_VERIFY_CONTAINS(problem_of(beach_with_file("a.json", "{}")), "a.json: there is no list");
    FS_VERIFY_CONTAINS(problem_of(beach_with_file("a.json", R"({"harmonic_constituents": [{"name": "M2"}]})")),
                       "each constituent needs");
    FS_VERIFY_CONTAINS(problem_of(beach_with_file("a.nc", "?")), "needs a terrain with a coordinate system");
    FS_VERIFY_CONTAINS(
        problem_of(beach_with(west_side("constituents = [{ name = '../a', amplitude = 1, period = 9 }]"))),
        "only letters");
    FS_VERIFY_CONTAINS(problem_of(beach_with(west_side("only = ''"))), ".level: a value is needed");
    FS_VERIFY_CONTAINS(error_of([] { beach_with("time.start = '1/2/2024'"); }), "may begin with the day");
  }

  void an_atlas_of_amplitudes_and_phases_is_read() {
    const Site site;
    write_fes(site / "M2_ocean_eot20.nc");
    const auto constant = [](double value) { return [=](const auto&) { return value; }; };
    for (const auto& [name, amplitude, phase] : {std::array{"m2_east.nc", "Ua", "Ug"}, {"m2_north.nc", "Va", "Vg"}}) {
      SampleNetcdf(site / name)
          .axis("lat", 45, -1, 9, "")
          .axis("lon", -80, 1, 20, "")
          .variable(amplitude, {"lat", "lon"}, "cm/s", constant(*amplitude == 'U' ? 10 : 50))
          .variable(phase, {"lat", "lon"}, "degrees", constant(90));
    }
    const Setup setup = sea_with(west_side("tide = '*.nc'"), site);
    QCOMPARE(problem_of(setup), "");
    QCOMPARE_LT(atlas_error(setup), 1e-5);
    for (const Amplitude inflow : setup.model.boundaries[0].tide[0].inflow)
      FS_COMPARE_NEAR(inflow, Amplitude(0, -0.1 * 20), 1e-3);
    QCOMPARE(setup.model.boundaries[0].tide[0].inflow.size(), 10U);
    FS_VERIFY_CONTAINS(problem_of(sea_with(west_side("tide = 'm2_*.nc'"), site)), "currents of M2, but no levels");
    FS_VERIFY_CONTAINS(problem_of(sea_with(west_side("tide = ['M2*.nc', 'm2_east.nc']"), site)), "only one component");
  }

  void land_in_an_atlas_takes_the_nearest_sea() {
    const Site site;
    const auto with_land = [&](double from, double to) {
      write_fes(site / "m2.nc", {from, to});
      return sea_with(west_side("tide = 'm2.nc'"), site);
    };
    // The coast is a degree to the west, where the amplitude is less by 0.005 m.
    FS_COMPARE_NEAR(atlas_error(with_land(286.2, 300)), 0.005, 1e-5);
    FS_VERIFY_CONTAINS(problem_of(with_land(250, 300)), "has no sea within 10 nodes");
  }

  void tpxo_is_read_in_both_its_layouts() {
    const Site site;
    const auto part = [](bool real, double scale) {
      return [=](const std::vector<double>& at) {
        const Amplitude level = atlas_level(at[at.size() - 2], at.back()) * scale * (at.size() == 3 ? at[0] : 1);
        return real ? level.real() : level.imag();
      };
    };
    const auto coordinate = [](std::size_t axis, double shift = 0) {
      return [=](const auto& at) { return at[axis] + shift; };
    };
    const auto grid = [](SampleNetcdf&& file) -> SampleNetcdf& {
      return file.dimension("nx", 0.5, 0.5, 720).dimension("ny", 38, 0.5, 11).dimension("nct", 0, 1, 4);
    };
    grid(SampleNetcdf(site / "h_atlas.nc"))
        .text("con", {"nct"}, "m2  ")
        .variable("lon_z", {"nx"}, "degree_east", coordinate(0))
        .variable("lat_z", {"ny"}, "degree_north", coordinate(0))
        .variable("hRe", {"nx", "ny"}, "millimeter", part(true, 1000), NC_INT)
        .variable("hIm", {"nx", "ny"}, "millimeter", part(false, 1000), NC_INT);
    grid(SampleNetcdf(site / "u_atlas.nc"))
        .text("con", {"nct"}, "m2  ")
        .variable("lon_v", {"nx"}, "degree_east", coordinate(0, 20))
        .variable("lat_v", {"ny"}, "degree_north", coordinate(0, -0.25))
        .variable("lon_u", {"nx"}, "degree_east", coordinate(0))
        .variable("lat_u", {"ny"}, "degree_north", coordinate(0))
        .variable("uRe", {"nx", "ny"}, "centimeter^2/sec", part(true, 1e4))
        .variable("uIm", {"nx", "ny"}, "centimeter^2/sec", part(false, 1e4))
        .variable("vRe", {"nx", "ny"}, "centimeter^2/sec", part(true, 1e3))
        .variable("vIm", {"nx", "ny"}, "centimeter^2/sec", part(false, 1e3));
    const Setup atlas = sea_with(west_side("tide = '?_atlas.nc'"), site);
    QCOMPARE(problem_of(atlas), "");
    QCOMPARE_LT(atlas_error(atlas), 0.0015);
    const Harmonic& m2 = atlas.model.boundaries[0].tide[0];
    FS_COMPARE_NEAR(m2.inflow.at(2), m2.level.at(2), 0.0015);

    grid(SampleNetcdf(site / "h_global.nc"))
        .dimension("nc", 1, 1, 2)
        .text("con", {"nc", "nct"}, "m2  k1  ")
        .variable("lon_z", {"nx", "ny"}, "degree_east", coordinate(0))
        .variable("lat_z", {"nx", "ny"}, "degree_north", coordinate(1))
        .variable("hRe", {"nc", "nx", "ny"}, "meter", part(true, 1))
        .variable("hIm", {"nc", "nx", "ny"}, "meter", part(false, 1));
    const Setup global = sea_with(west_side("tide = 'h_global.nc', only = 'K1'"), site);
    QCOMPARE(problem_of(global), "");
    QCOMPARE_LT(atlas_error(global, 0, 2), 1e-5);
    FS_VERIFY_CONTAINS(problem_of(sea_with(west_side("tide = 'h_*.nc'"), site)), "another file has m2 too");
  }

  void got_names_its_constituent_and_faulty_atlases_are_refused() {
    const Site site;
    const auto problem = [&] { return problem_of(sea_with(west_side("tide = 'tide.nc', only = 'O1'"), site)); };
    const auto write = [&](double west, const char* variable, const char* unit) {
      SampleNetcdf(site / "tide.nc")
          .attribute("Constituent", "O1")
          .dimension("lat", 38, 1, 6)
          .dimension("lon", west, 1, 6)
          .variable("latitude", {"lat"}, "", [](const auto& at) { return at[0]; })
          .variable("longitude", {"lon"}, "", [](const auto& at) { return at[0]; })
          .variable(variable, {"lat", "lon"}, unit, [](const auto&) { return 5; })
          .variable("phase", {"lat", "lon"}, "", [](const auto&) { return 0; });
      return problem();
    };
    QCOMPARE(write(285, "amplitude", "cm"), "");
    FS_VERIFY_CONTAINS(write(280, "amplitude", "cm"), "covers longitudes -80 to -75, but is needed from -73");
    FS_VERIFY_CONTAINS(write(285, "amplitude", ""), "has no attribute 'units'");
    FS_VERIFY_CONTAINS(write(285, "height", "cm"), "is no tide atlas");
  }
};

FS_SUITE(TidesTest);

}  // namespace
}  // namespace fieldscope::test

#include "tides_test.moc"
