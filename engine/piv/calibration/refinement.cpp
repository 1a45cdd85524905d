#include "engine/piv/calibration/refinement.h"

#include <map>
#include <numeric>

#include "engine/base/parallel.h"
#include "engine/base/statistics.h"
#include "engine/piv/calibration/fit.h"
#include "engine/piv/calibration/peaks.h"

namespace fieldscope::piv {
namespace {

constexpr std::size_t seeds_in_all = 12'000;

struct Round {
  double gate_share;  ///< of the search radius
  int cells;          ///< along the volume's longest side
  int terms;
};

double squared_distance(const Match& a, const Match& b) {
  double sum = 0;
  for (std::size_t c = 0; c < a.misfits.size(); ++c)
    sum += dot(a.misfits[c] - b.misfits[c], a.misfits[c] - b.misfits[c]);
  return sum;
}

/// True matches in one part of the volume miss alike, and chance ones anyhow. Returns the densest cluster of misfits,
/// unless it is too small.
std::vector<Match> true_matches(const std::vector<Match>& matches, double radius) {
  constexpr std::size_t most_probes = 1500;
  const auto is_near = [&](const Match& a, const Match& b) {
    const Point first = a.misfits[0] - b.misfits[0];
    return dot(first, first) < radius * radius && squared_distance(a, b) < radius * radius;
  };
  if (matches.empty()) return {};
  const std::size_t stride = matches.size() / most_probes + 1;
  std::vector<std::ptrdiff_t> counts((matches.size() - 1) / stride + 1);
  const auto probe = [&](std::size_t i) {
    counts[i] = std::ranges::count_if(matches, [&](const Match& other) { return is_near(matches[i * stride], other); });
  };
  parallel_for(counts.size(), probe, 16);
  Match centre = matches[(std::ranges::max_element(counts) - counts.begin()) * stride];
  std::vector<Match> cluster;
  for (int shift = 0; shift < 4; ++shift) {
    cluster.clear();
    std::ranges::copy_if(matches, std::back_inserter(cluster),
                         [&](const Match& other) { return is_near(centre, other); });
    centre = {};
    for (const Match& match : cluster) {
      for (std::size_t c = 0; c < centre.misfits.size(); ++c)
        centre.misfits[c] = centre.misfits[c] + match.misfits[c] * (1.0 / static_cast<double>(cluster.size()));
    }
  }
  return cluster.size() >= 6 ? cluster : std::vector<Match>{};
}

std::vector<Match> true_matches_by_cell(const std::vector<Match>& matches, const Box3& volume, int cells,
                                        double radius) {
  const Point3 size = volume.size();
  Extent3 grid;
  for (int axis = 0; axis < 3; ++axis)
    grid[axis] = std::max(static_cast<int>(std::lround(cells * size[axis] / std::max({size.x, size.y, size.z}))),
                          std::min(cells, 2));
  std::vector<std::vector<Match>> by_cell(grid.size());
  for (const Match& match : matches) {
    Index3 cell;
    for (int axis = 0; axis < 3; ++axis)
      cell[axis] = std::clamp(static_cast<int>((match.place[axis] - volume.min[axis]) / size[axis] * grid[axis]), 0,
                              grid[axis] - 1);
    by_cell[grid.index(cell)].push_back(match);
  }
  parallel_for(by_cell.size(), [&](std::size_t cell) { by_cell[cell] = true_matches(by_cell[cell], radius); }, 1);
  std::vector<Match> all;
  for (const std::vector<Match>& some : by_cell) all.insert(all.end(), some.begin(), some.end());
  return all;
}

std::vector<Point3> places_throughout(const Box3& volume) {
  constexpr Extent3 grid{{6, 6, 6}};
  std::vector<Point3> places(grid.size());
  for (int i = 0; i < grid.size(); ++i) places[i] = volume.at(grid.place(i).as<double>() * 0.2);
  return places;
}

/// For each camera, a polynomial through its misfits.
struct Correction {
  std::vector<Polynomial> polynomials;

  /// A mark of no misfit at each corner keeps it tame where there are no matches.
  Correction(const std::vector<Match>& matches, std::size_t cameras, const Box3& volume, int terms) {
    for (std::size_t c = 0; c < cameras; ++c) {
      std::vector<Mark> marks(8);
      for (int corner = 0; corner < 8; ++corner)
        marks[corner].place = volume.at(Extent3{{2, 2, 2}}.place(corner).as<double>());
      for (const Match& match : matches) marks.push_back({match.place, match.misfits.at(c)});
      polynomials.push_back(fit_polynomial(marks, volume, terms));
    }
  }

  double left_of(const Match& match) const {
    Match fitted{};
    for (std::size_t c = 0; c < polynomials.size(); ++c) fitted.misfits.at(c) = polynomials[c](match.place);
    return squared_distance(match, fitted);
  }

  std::vector<double> left_of(const std::vector<Match>& matches) const {
    std::vector<double> squares;
    std::ranges::transform(matches, std::back_inserter(squares), [&](const Match& match) { return left_of(match); });
    return squares;
  }
};

/// Matches far from the fit are chance, and are left out. The degree is the
/// one that Schwarz's criterion prefers, for needless terms would turn noise into errors at the corners.
void correct(std::vector<Camera>& cameras, std::vector<Match> matches, const Box3& volume, int most_terms) {
  constexpr int matches_per_term = 8;
  std::vector<int> degrees{1, Polynomial::linear_terms, Polynomial::quadratic_terms, Polynomial::terms};
  std::erase_if(degrees,
                [&](int terms) { return terms > most_terms || terms * matches_per_term > std::ssize(matches); });
  if (degrees.empty()) return;
  for (int fit = 0; fit < 3; ++fit) {
    const Correction trial(matches, cameras.size(), volume, degrees.back());
    std::erase_if(matches, [&, limit = 3 * median(trial.left_of(matches))](const Match& match) {
      return trial.left_of(match) > limit;
    });
  }
  const auto count = static_cast<double>(matches.size());
  const int terms = std::ranges::min(degrees, {}, [&](int trial) {
    const std::vector<double> squares = Correction(matches, cameras.size(), volume, trial).left_of(matches);
    return count * std::log(std::reduce(squares.begin(), squares.end())) + trial * std::log(count);
  });
  const Correction best(matches, cameras.size(), volume, terms);
  for (std::size_t c = 0; c < cameras.size(); ++c) cameras[c].polynomials.push_back(best.polynomials[c]);
}

/// Particles cannot tell where the world is: least squares has spread one camera's error over all, and moved it. This
/// moves it back by the affine map that leaves the least sum of corrections.
std::vector<Camera> anchored(std::span<const Camera> original, std::span<const Camera> corrected, const Box3& volume) {
  const std::vector<Point3> places = places_throughout(volume);
  std::vector<Mark> across;
  std::vector<Mark> deep;
  for (const Point3 place : places) {
    std::vector<Point> pixels;
    for (const Camera& camera : corrected) pixels.push_back(camera(place));
    const Point3 anchor = triangulate(original, pixels, place, 1e-3 * length(volume.size()), 0.005);
    across.push_back({anchor, {place.x, place.y}});
    deep.push_back({anchor, {place.z, 0}});
  }
  const Polynomial to_xy = fit_polynomial(across, volume, Polynomial::linear_terms);
  const Polynomial to_z = fit_polynomial(deep, volume, Polynomial::linear_terms);
  std::vector<Camera> cameras(original.begin(), original.end());
  for (std::size_t c = 0; c < cameras.size(); ++c) {
    std::vector<Mark> marks;
    marks.reserve(places.size());
    for (const Point3 place : places)
      marks.push_back({place, corrected[c]({to_xy(place).x, to_xy(place).y, to_z(place).x}) - original[c](place)});
    cameras[c].polynomials.push_back(fit_polynomial(marks, volume, Polynomial::terms));
  }
  return cameras;
}

std::vector<PointIndex> images_of(const Sighting& moment, double density) {
  std::vector<PointIndex> images;
  for (const ParticleImages& image : moment) images.push_back(image.brightest(density));
  return images;
}

}  // namespace

ParticleImages::ParticleImages(const Image& image) : size(image.size()) {
  constexpr float faintest = 0.3;
  constexpr float glare = 15;
  for (const Peak& peak : find_peaks(image)) {
    if (peak.height > faintest && peak.height < glare) centres.push_back(peak.centre);
  }
}

PointIndex ParticleImages::brightest(double density) const {
  const auto count =
      std::min(std::ssize(centres), static_cast<std::ptrdiff_t>(density * static_cast<double>(size.area())));
  return {{centres.begin(), centres.begin() + count}, size, 8};
}

std::vector<Camera> refined(std::span<const Camera> cameras, std::span<const Sighting> moments, const Box3& volume,
                            double density, double search, const std::function<void()>& between_rounds) {
  constexpr std::array rounds{Round{1, 1, 1},
                              Round{1, 2, Polynomial::linear_terms},
                              Round{0.7, 3, Polynomial::linear_terms},
                              Round{0.7, 3, Polynomial::quadratic_terms},
                              Round{0.5, 4, Polynomial::quadratic_terms},
                              Round{0.5, 4, Polynomial::quadratic_terms},
                              Round{0.4, 4, Polynomial::terms},
                              Round{0.4, 4, Polynomial::terms}};
  std::vector<Camera> corrected(cameras.begin(), cameras.end());
  for (const Round& round : rounds) {
    between_rounds();
    const double gate = round.gate_share * search;
    std::vector<Match> matches;
    for (const Sighting& moment : moments)
      std::ranges::copy(
          find_matches(corrected, images_of(moment, density), volume, gate, seeds_in_all / moments.size()),
          std::back_inserter(matches));
    correct(corrected, true_matches_by_cell(matches, volume, round.cells, gate / 2), volume, round.terms);
  }
  return anchored(cameras, corrected, volume);
}

MatchCount count_matches(std::span<const Camera> cameras, const Sighting& moment, const Box3& volume, double density,
                         double gate) {
  std::map<int, double> best;
  for (const Match& match : find_matches(cameras, images_of(moment, density), volume, gate, seeds_in_all)) {
    const double misfit = std::sqrt(squared_distance(match, {}) / static_cast<double>(cameras.size()));
    double& least = best.try_emplace(match.seed, misfit).first->second;
    least = std::min(least, misfit);
  }
  std::vector<double> misfits;
  misfits.reserve(best.size());
  for (const auto& [seed, misfit] : best) misfits.push_back(misfit);
  return {misfits.size(), median(misfits)};
}

CalibrationCheck check_calibration(std::span<const Camera> cameras, std::span<const Sighting> moments,
                                   const Box3& volume, double density, double gate) {
  Sighting mixed;
  for (std::size_t c = 0; c < cameras.size(); ++c) mixed.push_back(moments[moments.size() - 1 - c % moments.size()][c]);
  return {count_matches(cameras, moments.back(), volume, density, gate),
          count_matches(cameras, mixed, volume, density, gate)};
}

}  // namespace fieldscope::piv
