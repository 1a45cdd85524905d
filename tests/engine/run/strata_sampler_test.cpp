#include <cmath>

#include "engine/run/sampler.h"
#include "tests/support/layered_beach.h"
#include "tests/support/support.h"

namespace fieldscope::test {
namespace {

struct Beach {
  VerticalSection cut(const SectionRequest& request) {
    return sampler.section(*source->scene(), *source->latest_frame(), request);
  }
  std::vector<Current> look(const std::vector<Sightline>& lines, int stratum = 0) {
    return sampler.currents(*source->scene(), *source->latest_frame(),
                            {{"u", "v"}, {source->scene()->bounds, 400, 200}, lines, stratum});
  }

  std::shared_ptr<FrameSource> source = layered_beach(test_device());
  Sampler sampler{test_device()};
};

class StrataSamplerTest : public QObject {
  Q_OBJECT

 private slots:
  void an_image_is_of_one_stratum_and_its_range_of_all() {
    Beach beach;
    for (int k = 0; k < 3; ++k) {
      const FieldImage image = beach.sampler.sample(*beach.source->scene(), *beach.source->latest_frame(),
                                                    {"salt", {{{10, 8}, {11, 8.6}}, 1, 1}, true, k});
      FS_COMPARE_NEAR(image.texels.download().front().value, 30 - 10 * k + 8.3 / 2, 1e-4);
      FS_COMPARE_NEAR(image.values.min, 10 + 1.0 / 6, 1e-4);  // centroids lie a third of a metre from the sides
      FS_COMPARE_NEAR(image.values.max, 40 - 1.0 / 6, 1e-4);
    }
  }

  void a_section_follows_its_legs_over_water_land_and_nothing() {
    const VerticalSection section = Beach().cut({"salt", {{4, 3}, {16, 12}, {46, 12}}, 90});
    QCOMPARE(section.corner_distances, std::vector({0.0, 15.0, 45.0}));
    QCOMPARE(section.places.size(), 90U);
    for (std::size_t i = 0; i < 90; ++i) {
      const double s = 0.25 + 0.5 * static_cast<double>(i);
      const Point p = s < 15 ? Point{4 + 0.8 * s, 3 + 0.6 * s} : Point{1 + s, 12};
      FS_COMPARE_NEAR(length(section.places[i] - p), 0, 1e-12);
      QCOMPARE(section.top[i], p.x < 32 ? 0 : NAN);
      QCOMPARE(std::isnan(section.bottom[i]), p.x > 40);
      if (p.x < 40) FS_COMPARE_NEAR(section.bottom[i], p.x / 4 - 8, 1e-5);
      if (p.x > 31) continue;
      for (std::size_t k = 0; k < 3; ++k) FS_COMPARE_NEAR(section.values[90 * k + i], 30 - 10 * k + p.y / 2, 1e-4);
    }
  }

  void a_column_is_divided_by_the_shares() {
    // At x = 12 the water is 5 m deep: strata meet at -2.5 and -1 m, and their centres lie at -3.75, -1.75 and -0.5 m.
    const VerticalSection section = Beach().cut({"u", {{12, 5}, {12, 15}}, 1});
    for (const auto& [height, own, smooth] : {std::tuple{-4.9, -1.0F, -1.0},
                                              {-2.75, -1.0F, -0.5},
                                              {-2.25, 0.0F, -0.25},
                                              {-0.75, 1.0F, 0.8},
                                              {-0.1, 1.0F, 1.0}}) {
      QCOMPARE(section.value_at(0, height, false), own);
      FS_COMPARE_NEAR(section.value_at(0, height, true), smooth, 1e-6);
    }
    QVERIFY(std::isnan(section.value_at(0, -5.1, true)) && std::isnan(section.value_at(0, 0.1, true)));
  }

  void a_plain_section_has_the_cells_own_depths() {
    const VerticalSection section = Beach().cut({"depth", {{12, 5.5}, {13, 5.5}}, 2, false});
    QCOMPARE(section.shares.size(), 1U);
    for (int i = 0; i < 2; ++i) {
      const double depth = 8 - (12 + (i + 1) / 3.0) / 4;
      FS_COMPARE_NEAR(section.values[i], depth, 1e-6);
      FS_COMPARE_NEAR(section.bottom[i], -depth, 1e-6);
    }
  }

  void a_line_without_length_is_refused() {
    FS_VERIFY_CONTAINS(error_of([] { Beach().cut({"salt", {{1, 1}, {1, 1}}, 10}); }), "some length");
  }

  void a_current_is_where_a_sightline_meets_the_surface() {
    const std::vector currents = Beach().look({{{5, 5, 2}, {5, 5, -8}}, {{10, 2, 2}, {20, 17, -8}}}, 2);
    QCOMPARE(currents.size(), 2U);
    FS_COMPARE_NEAR(length(currents[0].place - Point3{5, 5, 0}), 0, 1e-9);
    FS_COMPARE_NEAR(length(currents[1].place - Point3{12, 5, 0}), 0, 1e-9);
    QVERIFY(currents[1].velocity == Vector2<float>(1, 0.5));
  }

  void no_current_is_seen_on_land_through_it_or_under_the_edge() {
    const Sightline over_the_bank{{39, 5, 2}, {-1, 5, -4}};
    const Sightline through_the_bank{{44, 5, 2}, {24, 5, -0.5}};
    const Sightline under_the_edge{{-10, 5, 2}, {10, 5, -8}};
    const Sightline on_land{{36, 5, 2}, {36, 5, -8}};
    QCOMPARE(Beach().look({over_the_bank}).size(), 1U);
    QCOMPARE(Beach().look({through_the_bank, under_the_edge, on_land}).size(), 0U);
  }
};

FS_SUITE(StrataSamplerTest);

}  // namespace
}  // namespace fieldscope::test

#include "strata_sampler_test.moc"
