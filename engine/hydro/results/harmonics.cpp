#include "engine/hydro/results/harmonics.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>
#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/hydro/results/scene.h"
#include "engine/io/csv.h"

namespace fieldscope::hydro {
namespace {

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

std::string amplitude_key(const Constituent& constituent) { return "amplitude_" + constituent.name; }
std::string phase_key(const Constituent& constituent) { return "phase_" + constituent.name; }

/// Its sine follows.
Eigen::Index cosine_term(const AnalysisPlan& plan, const Constituent& constituent) {
  return 1 + 2 * (std::ranges::find(plan.candidates, constituent) - plan.candidates.begin());
}

/// The inverse of the normal matrix of the mean and the `fitted` constituents. The rows of other terms are NaN.
Matrix inverse_for(const AnalysisPlan& plan, const std::vector<double>& normal_matrix,
                   const std::vector<Constituent>& fitted) {
  const auto size = static_cast<Eigen::Index>(plan.terms());
  Matrix inverse = Matrix::Constant(size, size, NAN);
  if (fitted.empty()) return inverse;
  std::vector<Eigen::Index> terms{0};
  for (const Constituent& constituent : fitted)
    terms.insert(terms.end(), {cosine_term(plan, constituent), cosine_term(plan, constituent) + 1});
  const Matrix part = Eigen::Map<const Matrix>(normal_matrix.data(), size, size)(terms, terms);
  inverse(terms, Eigen::placeholders::all).setZero();
  inverse(terms, terms) = Matrix(part.ldlt().solve(Matrix::Identity(part.rows(), part.cols())));
  return inverse;
}

}  // namespace

std::vector<Field> harmonic_fields(const AnalysisPlan& plan) {
  std::vector<Field> fields;
  if (plan.resolved.empty()) return fields;
  const auto add = [&](std::string key, std::string label, const char* unit, Palette palette) {
    fields.push_back(
        {std::move(key), std::move(label), unit, "max_level", palette, Location::cell, Cadence::cumulative});
  };
  add("mean_level", "Mean level", "m", Palette::sequential);
  add("residual_speed", "Residual speed", "m/s", Palette::sequential);
  add("residual_x", "Residual velocity, x", "m/s", Palette::diverging);
  add("residual_y", "Residual velocity, y", "m/s", Palette::diverging);
  for (const Constituent& constituent : plan.resolved) {
    add(amplitude_key(constituent), constituent.name + " amplitude", "m", Palette::sequential);
    add(phase_key(constituent), constituent.name + " phase lag", "rad", Palette::cyclic);
  }
  return fields;
}

HarmonicAnalysis::HarmonicAnalysis(const Executor& exec, const Setup& setup)
    : exec_(exec),
      plan_(setup.analysis),
      cells_(setup.model.bed.size()),
      normal_matrix_(plan_.terms() * plan_.terms()),
      sums_(exec, cells_, plan_.terms()) {}

double HarmonicAnalysis::next_sample() const { return samples_ < plan_.samples() ? plan_.time_of(samples_) : INFINITY; }

std::vector<double> HarmonicAnalysis::count_sample() {
  const double time = plan_.time_of(samples_++);
  std::vector<double> basis{1};
  for (const Constituent& candidate : plan_.candidates) {
    const std::complex<double> wave = candidate.phasor(plan_.date) * std::polar(1.0, candidate.speed * time);
    basis.insert(basis.end(), {wave.real(), wave.imag()});
  }
  for (std::size_t i = 0; i < normal_matrix_.size(); ++i)
    normal_matrix_[i] += basis[i / basis.size()] * basis[i % basis.size()];
  return basis;
}

void HarmonicAnalysis::sample(const ShallowWater& flow) {
  const FieldArrays arrays = arrays_of(exec_, scratch_, cells_);
  flow.capture(next_sample(), arrays);
  sums_.add(arrays, count_sample(), plan_.dry_depth);
  maps_.clear();
}

void HarmonicAnalysis::fit() {
  const Matrix inverse = inverse_for(plan_, normal_matrix_, plan_.separable(plan_.resolved, samples_));
  const auto rows = [&](Eigen::Index first, std::size_t count) {
    return std::span(&inverse(first, 0), count * plan_.terms());
  };
  const HarmonicSums::Means means = sums_.means(rows(0, 1));
  maps_ = {{"mean_level", means.level},
           {"residual_speed", means.speed},
           {"residual_x", means.velocity_x},
           {"residual_y", means.velocity_y}};
  for (const Constituent& constituent : plan_.resolved) {
    const HarmonicSums::Wave wave = sums_.wave(rows(cosine_term(plan_, constituent), 2));
    maps_[amplitude_key(constituent)] = wave.amplitude;
    maps_[phase_key(constituent)] = wave.phase;
  }
}

void HarmonicAnalysis::capture(Frame& frame) {
  if (maps_.empty() && !plan_.resolved.empty()) fit();
  for (const auto& [key, map] : maps_) frame.fields[key] = map;
}

void HarmonicAnalysis::save(Archive& checkpoint) const {
  checkpoint.put("harmonics/samples", std::vector{samples_});
  sums_.save(checkpoint);
}

void HarmonicAnalysis::restore(const Archive& checkpoint) {
  const std::size_t samples = checkpoint.get<std::size_t>("harmonics/samples", 1).front();
  while (samples_ < samples) count_sample();
  sums_.restore(checkpoint);
}

std::string harmonics_csv(const Setup& setup, const Frame& frame, Log& log) {
  std::vector<std::string> rows(setup.gauges.size());
  for (const Constituent& constituent : setup.analysis.resolved) {
    const std::vector<float> amplitudes = frame.fields.at(amplitude_key(constituent))->download();
    const std::vector<float> phases = frame.fields.at(phase_key(constituent))->download();
    const bool is_fitted = std::ranges::any_of(amplitudes, [](float amplitude) { return !std::isnan(amplitude); });
    for (std::size_t gauge = 0; gauge < rows.size(); ++gauge) {
      const std::int32_t cell = setup.model.gauge_cells[gauge];
      if (is_fitted && rows[gauge].empty() && std::isnan(amplitudes[cell]))
        log.warn(
            fmt::format("Gauge {} fell dry during the analysis, so it has no harmonics.", setup.gauges[gauge].name));
      rows[gauge] += fmt::format("{},{},{},{}\n", csv_text(setup.gauges[gauge].name), csv_text(constituent.name),
                                 csv_number(amplitudes[cell], 6), csv_number(degrees_in_turn(phases[cell]), 6));
    }
  }
  std::string text = "name,constituent,amplitude,phase\n";
  for (const std::string& row : rows) text += row;
  return text;
}

}  // namespace fieldscope::hydro
