// Starts on an edge of the cell, and steps off one hyperplane of the basis after another. Before
// each step the weights are multiplied by just enough that no object already off them changes side.
#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

#include "families/linear/arithmetic.hpp"
#include "families/linear/directions.hpp"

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

/// The vector in machine words, or nothing if it does not fit.
std::vector<std::int64_t> vector_in_words(const fmpz* vector, std::size_t size) {
  std::vector<std::int64_t> words;
  for (const fmpz& entry : std::span(vector, size)) {
    if (fmpz_bits(&entry) > 63) return {};
    words.push_back(fmpz_get_si(&entry));
  }
  return words;
}

/// The least factor > 0 for which factor * point + step keeps every sign that `point` has.
void set_least_factor(Fmpz& factor, const Directions& directions, const fmpz* point,
                      const fmpz* step) {
  const std::size_t rank = directions.rank();
  const std::vector<std::int64_t> short_point = vector_in_words(point, rank);
  const std::vector<std::int64_t> short_step = vector_in_words(step, rank);
  const bool in_words =
      !directions.short_rows.empty() && !short_point.empty() && !short_step.empty();
  // Few directions need a factor above 1, and machine words rule out the others quickly.
  const auto may_change_side = [&](std::size_t direction) {
    WordArithmetic::Product value = 0;
    WordArithmetic::Product change = 0;
    for (std::size_t j = 0; j < rank; ++j) {
      const WordArithmetic::Product entry = directions.short_rows[direction * rank + j];
      value += entry * short_point[j];
      change += entry * short_step[j];
    }
    return value > 0 ? -change >= value : change >= -value;
  };

  fmpz_one(factor);
  Fmpz value;
  Fmpz loss;
  for (std::size_t direction = 0; direction < directions.size(); ++direction) {
    if (in_words && !may_change_side(direction)) continue;
    fmpz_zero(value);
    fmpz_zero(loss);
    for (std::size_t j = 0; j < rank; ++j) {
      fmpz_addmul(value, directions.rows[direction * rank + j], point + j);
      fmpz_submul(loss, directions.rows[direction * rank + j], step + j);
    }
    if (fmpz_sgn(value) * fmpz_sgn(loss) <= 0) continue;
    fmpz_tdiv_q(loss, loss, value);
    if (fmpz_cmp(loss, factor) >= 0) fmpz_add_ui(factor, loss, 1);
  }
}

}  // namespace

std::vector<Integer> witness_weights(const Directions& directions,
                                     std::span<const std::uint32_t> basis, BitSpan errors) {
  const slong rank = std::ssize(basis);
  FmpzMatrix steps(rank, rank);
  set_dual_basis(steps, directions, basis, errors);
  // Row t becomes the point after its step.
  Fmpz factor;
  for (slong t = rank - 2; t >= 0; --t) {
    set_least_factor(factor, directions, steps.row(t + 1), steps.row(t));
    _fmpz_vec_scalar_addmul_fmpz(steps.row(t), steps.row(t + 1), rank, factor);
  }

  std::vector<Integer> weights(directions.scales.size());
  Integer content = 0;
  for (slong j = 0; j < rank; ++j) {
    const std::size_t coordinate = directions.coordinates[j];
    weights[coordinate] = to_integer(steps.row(0) + j) * directions.scales[coordinate];
    content = gcd(content, weights[coordinate]);
  }
  for (Integer& weight : weights) weight /= content;
  return weights;
}

}  // namespace overfit
