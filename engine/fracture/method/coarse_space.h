#pragma once

#include <functional>

#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

/// The body cut into boxes, each of which can shift and turn as a whole.
struct Aggregates {
  Extent3 grid;
  int modes = 6;
  std::vector<std::int32_t> of_particle;
  std::vector<std::int32_t> starts{0};  ///< in `members`
  std::vector<std::int32_t> members;
  std::vector<Index3> cells;
  std::vector<Point3> centres;

  explicit Aggregates(const Model& model);
  /// Padded to a multiple of eight.
  int unknowns() const { return (static_cast<int>(cells.size()) * modes + 7) / 8 * 8; }
};

/// Of a symmetric matrix without negative eigenvalues. It leaves out what the matrix hardly resists.
std::vector<double> damped_inverse(std::vector<double> matrix, int size);

/// The preconditioner z = D⁻¹ r + Z (Zᵀ K Z)⁻¹ Zᵀ r, where Z holds the aggregates' rigid motions. With the diagonal
/// alone, the iterations would grow with the body's length in spacings.
class CoarseSpace {
 public:
  /// `mobility` is D⁻¹, and zero along held axes.
  CoarseSpace(const Body& body, Vectors<double> mobility);

  /// Finds Zᵀ K Z from products: `multiply` sets `product` to K times `factor`. It stays usable as the body cracks.
  void assemble(Vectors<double> factor, Vectors<double> product, const std::function<void()>& multiply);
  /// About how many products take as long.
  double assembly_cost() const;
  void precondition(Vectors<double> residual, Vectors<double> result);
  Buffer<double>& inverse() { return inverse_; }

 private:
  void gather(Vectors<double> forces);
  void spread(Vectors<double> residual, Vectors<double> result);

  const Body& body_;
  Vectors<double> mobility_;
  Aggregates aggregates_;
  Buffer<std::int32_t> of_particle_;
  Buffer<std::int32_t> starts_;
  Buffer<std::int32_t> members_;
  Buffer<Point3> centres_;
  Buffer<double> inverse_;
  Buffer<double> forces_;
  Buffer<double> motions_;
};

}  // namespace fieldscope::fracture
