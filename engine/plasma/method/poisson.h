#pragma once

// Only .cu files include this.

#include <functional>

#include "engine/compute/launch.h"
#include "engine/plasma/method/plain_poisson.h"

namespace fieldscope::plasma {

/// A solution, as it lies in the solver's lines.
struct Solution {
  Lines lines;
  const double* values;
  const double* row_scales;

  /// Also in conductors, where it means nothing.
  FS_HOST_DEVICE double unmasked(int node) const { return values[lines.index(lines.domain.node_at(node))]; }
  FS_HOST_DEVICE double operator()(int node) const {
    const double value = unmasked(node);
    return row_scales[node] == 0 ? 0 : value;
  }
};

/// Solves Poisson's equation directly, with all conductors at zero.
///
/// The equations A differ from the plain ones L only in the rows of some nodes along the solids' surfaces, A = L + UD.
/// So by Woodbury's identity, A⁻¹q = L⁻¹(q - Uσ) with (I + DL⁻¹U) σ = DL⁻¹q: two plain solutions, and a product with
/// the inverse of that capacitance matrix.
class Poisson {
 public:
  /// `between_solutions` is called now and then, and may throw.
  Poisson(const Executor& exec, const Domain& domain, const FieldModel& model,
          const std::function<void()>& between_solutions);

  /// Queues the work for the charges `charge(node, once)`, in C/m. `once` is true for one of the calls for a node.
  template <class Charge>
  void solve(const Charge& charge) {
    solve_plain(Corrected<Charge>{charge, row_scales_.data(), nullptr, unit_});
    if (irregular_.size() == 0) return;
    find_corrections();
    solve_plain(Corrected<Charge>{charge, row_scales_.data(), corrections_.data(), unit_});
  }

  Solution solution() const { return {lines_, values_.data(), row_scales_.data()}; }

  template <class Charge>
  struct Corrected {
    Charge charge;
    const double* row_scales;
    const double* corrections;
    double unit;

    FS_HOST_DEVICE double operator()(int node, bool once) const {
      const double scale = row_scales[node];  // before `charge` writes, or this would wait for that
      return unit * (charge(node, once) * scale * (1 / vacuum_permittivity) -
                     (corrections == nullptr ? 0 : corrections[node]));
    }
  };

 private:
  template <class Source>
  void solve_plain(const Source& source) {
    exec_.for_each("plasma.fill_lines", Index{lines_.length} * lines_.domain.nodes.x,
                   FillLines<Source>{lines_, source, values_.data()});
    solve_lines();
  }
  void solve_lines();
  void factorise(const PlainProblem& problem);
  void invert_capacitance(std::span<const IrregularRow> rows, const std::function<void()>& between_solutions);
  void find_corrections();

  Executor exec_;
  Lines lines_;
  bool floats_;
  double unit_;  ///< takes a row to the scale of the tridiagonal systems, and undoes that of the transforms
  LineFft fft_;
  Buffer<double> values_;
  Buffer<double> pivots_;
  Buffer<double> closures_;
  Buffer<double> row_scales_;
  Buffer<IrregularRow> irregular_;
  Buffer<double> residuals_;
  Buffer<double> inverse_capacitance_;
  Buffer<double> corrections_;  ///< by node
};

}  // namespace fieldscope::plasma
