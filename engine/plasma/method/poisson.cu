#include <numbers>

#include "engine/plasma/method/inverse.h"
#include "engine/plasma/method/poisson.h"

namespace fieldscope::plasma {
namespace {

struct UnitSource {
  int place;
  double unit;

  FS_HOST_DEVICE double operator()(int node, bool /*once*/) const { return node == place ? unit : 0; }
};

/// Dφ
struct FindResiduals {
  const IrregularRow* rows;
  Solution solution;
  double* residuals;

  FS_HOST_DEVICE void operator()(Index row) const {
    double sum = 0;
    for (const Term& term : rows[row].difference) sum += term.weight * solution.unmasked(term.node);
    residuals[row] = sum;
  }
};

/// A warp for each row of the matrix.
struct FindCorrections {
  static constexpr int resident_blocks = 4;
  static constexpr int together = 8;

  const IrregularRow* rows;
  int count;
  const double* matrix;
  const double* residuals;
  double* corrections;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const Index row = Warp::item(thread);
    std::array<double, together> sums{};
    for (int first = Warp::lane(); first < count; first += together * Warp::lanes) {
      unrolled<together>([&](int k) {
        if (const int column = first + k * Warp::lanes; column < count)
          sums[k] += matrix[row * count + column] * residuals[column];
      });
    }
    unrolled<together - 1>([&](int k) { sums[0] += sums[k + 1]; });
    const double sum = Warp::sum(sums[0]);
    if (Warp::lane() == 0) corrections[rows[row].node] = sum;
  }
};

std::vector<double> pivots_of(const Lines& lines, const PlainProblem& problem, int mode) {
  const Domain& domain = lines.domain;
  const bool held_left = problem.edges[0] == EdgeKind::dirichlet;
  const bool held_right = problem.edges[1] == EdgeKind::dirichlet;
  const double curvature =
      std::pow(2 * std::sin(std::numbers::pi * mode / lines.length) * domain.spacing.x / domain.spacing.y, 2);
  std::vector<double> links(domain.nodes.x, 2);
  // A mean that nothing holds is tied to zero at the left, through which no flux then passes.
  links.front() = problem.leaks || (mode == 0 && !held_left && !held_right) ? 2 : 1;
  links.back() = 1;
  std::vector<double> pivots(domain.nodes.x);
  for (int i = held_left ? 1 : 0; i < domain.nodes.x - (held_right ? 1 : 0); ++i)
    pivots[i] = 1 / (links[i] + domain.share({i, 0}).x * curvature - (i > 0 ? pivots[i - 1] : 0));
  return pivots;
}

/// What a unit gap between the ends of an open line takes from it, once they are linked.
std::vector<double> closure_for(const std::vector<double>& pivots) {
  std::vector<Planar> response(pivots.size());
  response.front().x = 1;
  response.back().x = -1;
  ModeLine{response.data(), 1, static_cast<int>(pivots.size())}.solve(pivots.data());
  std::vector<double> closure(pivots.size());
  std::ranges::transform(response, closure.begin(),
                         [&](Planar value) { return value.x / (1 + response.front().x - response.back().x); });
  return closure;
}

}  // namespace

Poisson::Poisson(const Executor& exec, const Domain& domain, const FieldModel& model,
                 const std::function<void()>& between_solutions)
    : exec_(exec),
      lines_(domain, model.plain),
      floats_(model.plain.floats),
      unit_(domain.spacing.x / domain.spacing.y / lines_.length),
      fft_(exec, lines_.length, domain.nodes.x),
      values_(exec, lines_.size()),
      pivots_(exec, 0),
      closures_(exec, 0),
      row_scales_(exec, model.row_scales),
      irregular_(exec, model.irregular),
      residuals_(exec, model.irregular.size()),
      inverse_capacitance_(exec, 0),
      corrections_(exec, model.irregular.empty() ? 0 : domain.node_count()) {
  factorise(model.plain);
  invert_capacitance(model.irregular, between_solutions);
}

void Poisson::factorise(const PlainProblem& problem) {
  std::vector<double> pivots;
  std::vector<double> closures;
  for (int mode = 0; mode < lines_.modes; ++mode) {
    const std::vector own = pivots_of(lines_, problem, mode);
    Stretch::added(pivots, own);
    if (lines_.domain.periodic_x()) Stretch::added(closures, closure_for(own));
  }
  pivots_ = Buffer<double>(exec_, pivots);
  closures_ = Buffer<double>(exec_, closures);
}

void Poisson::invert_capacitance(std::span<const IrregularRow> rows, const std::function<void()>& between_solutions) {
  const Index count = std::ssize(rows);
  if (count == 0) return;
  auto columns = Buffer<double>::unset(exec_, count * count);
  for (Index column = 0; column < count; ++column) {
    if (column % 64 == 0) between_solutions();
    solve_plain(UnitSource{rows[column].node, unit_});
    exec_.for_each("plasma.residuals", count,
                   FindResiduals{irregular_.data(), solution(), columns.data() + column * count});
  }
  std::vector matrix = columns.download();
  for (Index i = 0; i < count; ++i) matrix[i * count + i] += 1;
  columns.upload(transposed_inverse(matrix, count));
  inverse_capacitance_ = std::move(columns);
}

void Poisson::solve_lines() {
  fft_.forward(values_.data());
  exec_.for_each_tile(
      "plasma.solve_modes", lines_.modes,
      SolveModes{lines_, floats_, pivots_.data(), closures_.data(), reinterpret_cast<Planar*>(values_.data())});
  fft_.inverse(values_.data());
}

void Poisson::find_corrections() {
  const auto count = static_cast<int>(irregular_.size());
  exec_.for_each("plasma.residuals", count, FindResiduals{irregular_.data(), solution(), residuals_.data()});
  exec_.for_each(
      "plasma.corrections", Warp::threads(exec_, count),
      FindCorrections{irregular_.data(), count, inverse_capacitance_.data(), residuals_.data(), corrections_.data()});
}

}  // namespace fieldscope::plasma
