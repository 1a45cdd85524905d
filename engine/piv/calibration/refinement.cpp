#include "engine/piv/calibration/refinement.h"

#include <map>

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
  for (std::size_t c = 0; c < a.misfits.size(); ++c) sum += dot(a.misfits[c] - b.misfits[c], a.misfits[c] - b.misfits[c]);
  return sum;
}

/// True matches in one part of the volume miss alike, and chance ones anyhow. Returns the densest cluster of misfits, if
/// it stands out.
std::vector<Match> true_matches(const std::vector<Match>& matches, double radius) {
  constexpr std::size_t most_probes = 1500;
  const auto is_near = [&](const Match& a, const Match& b) { return squared_distance(a, b) < radius * radius; };
  Match centre{};
  std::ptrdiff_t most = 0;
  for (std::size_t i = 0; i < matches.size(); i += matches.size() / most_probes + 1) {
    const auto count = std::ranges::count_if(matches, [&](const Match& other) { return is_near(matches[i], other); });
    if (count > most) centre = matches[i];
    most = std::max(most, count);
  }
  std::vector<Match> cluster;
  for (int shift = 0; shift < 4 && most > 0; ++shift) {
    cluster.clear();
    std::ranges::copy_if(matches, std::back_inserter(cluster), [&](const Match& other) { return is_near(centre, other); });
    centre = {};
    for (const Match& match : cluster) {
      for (std::size_t c = 0; c < centre.misfits.size(); ++c) centre.misfits[c] = centre.misfits[c] + match.misfits[c] * (1.0 / static_cast<double>(cluster.size()));
    }
  }
  return cluster.size() >= 6 ? cluster : std::vector<Match>{};
}

std::vector<Match> true_matches_by_cell(const std::vector<Match>& matches, const Box3& volume, int cells, double radius) {
  const Point3 size = volume.size();
  Extent3 grid;
  for (int axis = 0; axis < 3; ++axis) grid[axis] = std::max(static_cast<int>(std::lround(cells * size[axis] / std::max({size.x, size.y, size.z}))), std::min(cells, 2));
  std::vector<std::vector<Match>> by_cell(grid.size());
  for (const Match& match : matches) {
    Index3 cell;
    for (int axis = 0; axis < 3; ++axis) cell[axis] = std::clamp(static_cast<int>((match.place[axis] - volume.min[axis]) / size[axis] * grid[axis]), 0, grid[axis] - 1);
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

/// Matches far from the fit are chance, and are left out of the next. A few marks of no misfit keep it tame where there
/// are no matches.
void correct(std::vector<Camera>& cameras, std::vector<Match> matches, const Box3& volume, int terms) {
  constexpr std::size_t matches_per_term = 8;
  if (matches.size() < matches_per_term * terms) terms = matches.size() < matches_per_term * Polynomial::linear_terms ? 1 : Polynomial::linear_terms;
  std::vector<Polynomial> corrections(cameras.size());
  for (int fit = 0; fit < 4 && !matches.empty(); ++fit) {
    for (std::size_t c = 0; c < cameras.size(); ++c) {
      std::vector<Mark> marks;
      for (const Match& match : matches) marks.push_back({match.place, match.misfits.at(c)});
      for (int corner = 0; corner < 8; ++corner) marks.push_back({volume.at(Extent3{{2, 2, 2}}.place(corner).as<double>())});
      corrections[c] = fit_polynomial(marks, volume, terms);
    }
    const auto left_over = [&](const Match& match) {
      Match fitted{};
      for (std::size_t c = 0; c < cameras.size(); ++c) fitted.misfits.at(c) = corrections[c](match.place);
      return squared_distance(match, fitted);
    };
    std::vector<double> squares;
    std::ranges::transform(matches, std::back_inserter(squares), left_over);
    std::erase_if(matches, [&, limit = 3 * median(squares)](const Match& match) { return left_over(match) > limit; });
  }
  for (std::size_t c = 0; c < cameras.size(); ++c) cameras[c].polynomials.push_back(corrections[c]);
}

/// Particles cannot tell where the world is: least squares has spread one camera's error over all, and moved it. This
/// moves it back by the affine map that leaves the least sum of corrections, and joins those into one polynomial each.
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
    for (const Point3 place : places) marks.push_back({place, corrected[c]({to_xy(place).x, to_xy(place).y, to_z(place).x}) - original[c](place)});
    cameras[c].polynomials.push_back(fit_polynomial(marks, volume, Polynomial::terms));
  }
  return cameras;
}

std::vector<const PointIndex*> images_of(const Sighting& moment) {
  std::vector<const PointIndex*> images;
  for (const PointIndex& image : moment) images.push_back(&image);
  return images;
}

MatchCount count_matches(std::span<const Camera> cameras, std::span<const PointIndex* const> images, const Box3& volume) {
  std::map<int, double> best;
  for (const Match& match : find_matches(cameras, images, volume, MatchCount::gate, seeds_in_all)) {
    const double misfit = std::sqrt(squared_distance(match, {}) / static_cast<double>(cameras.size()));
    double& least = best.try_emplace(match.seed, misfit).first->second;
    least = std::min(least, misfit);
  }
  std::vector<double> misfits;
  for (const auto& [seed, misfit] : best) misfits.push_back(misfit);
  return {misfits.size(), median(misfits)};
}

}  // namespace

PointIndex particle_images(const Image& image) {
  const double most_per_pixel = knob("PPP", 0.004);
  const std::vector<Peak> peaks = find_peaks(image);
  std::vector<Point> centres(std::min(peaks.size(), static_cast<std::size_t>(most_per_pixel * static_cast<double>(image.area()))));
  for (std::size_t i = 0; i < centres.size(); ++i) centres[i] = peaks[i].centre;
  return {std::move(centres), image, 8};
}

std::vector<Camera> refined(std::span<const Camera> cameras, std::span<const Sighting> moments, const Box3& volume, double search,
                            const std::function<void()>& between_rounds) {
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
    for (const Sighting& moment : moments) std::ranges::copy(find_matches(corrected, images_of(moment), volume, gate, seeds_in_all / moments.size()), std::back_inserter(matches));
    correct(corrected, true_matches_by_cell(matches, volume, round.cells, gate * knob("RAD", 0.5)), volume, round.terms);
  }
  return anchored(cameras, corrected, volume);
}

CalibrationCheck check_calibration(std::span<const Camera> cameras, std::span<const Sighting> moments, const Box3& volume) {
  std::vector<const PointIndex*> mixed;
  for (std::size_t c = 0; c < cameras.size(); ++c) mixed.push_back(&moments[moments.size() - 1 - c % moments.size()][c]);
  return {count_matches(cameras, images_of(moments.back()), volume), count_matches(cameras, mixed, volume)};
}

}  // namespace fieldscope::piv
