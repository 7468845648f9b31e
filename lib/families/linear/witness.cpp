// Starts on an edge of the cell, and steps off one hyperplane of the basis after another. Before
// each step the weights are multiplied by just enough that no object already off them changes side.
#include "families/linear/witness.hpp"

#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

namespace overfit {
namespace {

class FmpzMatrix {
 public:
  FmpzMatrix(slong rows, slong columns) { fmpz_mat_init(value_, rows, columns); }
  FmpzMatrix(const FmpzMatrix&) = delete;
  FmpzMatrix& operator=(const FmpzMatrix&) = delete;
  ~FmpzMatrix() { fmpz_mat_clear(value_); }

  fmpz_mat_struct* get() { return value_; }
  fmpz* row(slong index) { return fmpz_mat_entry(value_, index, 0); }

 private:
  fmpz_mat_t value_;
};

/// Row t of `steps` becomes a primitive vector that is 0 on the basis but for its t-th direction,
/// where it has the cell's sign.
void set_dual_basis(FmpzMatrix& steps, const Directions& directions,
                    std::span<const std::uint32_t> basis, BitSpan errors) {
  const slong rank = std::ssize(basis);
  FmpzMatrix transposed(rank, rank);
  for (slong t = 0; t < rank; ++t) {
    for (slong j = 0; j < rank; ++j) {
      fmpz_set(transposed.row(j) + t, directions.rows[basis[t] * rank + j]);
    }
  }
  Fmpz denominator;
  fmpz_mat_inv(steps.get(), denominator, transposed.get());
  Fmpz content;
  for (slong t = 0; t < rank; ++t) {
    const std::uint32_t object = directions.members[basis[t]][0];
    const bool positive =
        test_bit(errors, object) == test_bit(directions.wrong_if_positive, object);
    _fmpz_vec_content(content, steps.row(t), rank);
    if (positive != (fmpz_sgn(denominator) > 0)) fmpz_neg(content, content);
    _fmpz_vec_scalar_divexact_fmpz(steps.row(t), steps.row(t), rank, content);
  }
}

/// The least factor > 0 for which factor * values + changes keeps every sign of `values` but 0.
void set_least_factor(Fmpz& factor, const fmpz* values, const fmpz* changes, slong size) {
  fmpz_one(factor);
  Fmpz scaled;
  for (slong i = 0; i < size; ++i) {
    if (fmpz_sgn(values + i) * fmpz_sgn(changes + i) >= 0) continue;
    fmpz_mul(scaled, factor, values + i);
    if (fmpz_cmpabs(scaled, changes + i) > 0) continue;
    fmpz_tdiv_q(factor, changes + i, values + i);
    fmpz_neg(factor, factor);
    fmpz_add_ui(factor, factor, 1);
  }
}

}  // namespace

std::vector<Integer> witness_weights(const Directions& directions,
                                     std::span<const std::uint32_t> basis, BitSpan errors) {
  const slong rank = std::ssize(basis);
  const auto size = static_cast<slong>(directions.size());
  FmpzMatrix steps(rank, rank);
  set_dual_basis(steps, directions, basis, errors);

  // Each row holds the value on every direction, and then the weights themselves.
  FmpzMatrix rows(2, size + rank);
  fmpz* point = rows.row(0);
  fmpz* step = rows.row(1);
  Fmpz factor;
  for (slong t = rank - 1; t >= 0; --t) {
    _fmpz_vec_set(step + size, steps.row(t), rank);
    for (slong i = 0; i < size; ++i) {
      fmpz_mul(step + i, directions.rows[i * rank], step + size);
      for (slong j = 1; j < rank; ++j) {
        fmpz_addmul(step + i, directions.rows[i * rank + j], step + size + j);
      }
    }
    set_least_factor(factor, point, step, size);
    _fmpz_vec_scalar_addmul_fmpz(step, point, size + rank, factor);
    std::swap(point, step);
  }

  std::vector<Integer> weights(directions.scales.size());
  Integer content = 0;
  for (slong j = 0; j < rank; ++j) {
    const std::size_t coordinate = directions.coordinates[j];
    weights[coordinate] = to_integer(point + size + j) * directions.scales[coordinate];
    content = gcd(content, weights[coordinate]);
  }
  for (Integer& weight : weights) weight /= content;
  return weights;
}

}  // namespace overfit
