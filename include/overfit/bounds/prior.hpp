// Priors for Occam's razor, and the learning rule that they give. A prior may depend on all L
// objects and their labels, but not on the partition.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "overfit/bounds/weight_grid.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"
#include "overfit/core/rule.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

/// A mass p(a) >= 0 for each distinct column of one matrix. The masses sum to at most 1, and are
/// not all 0. It never changes, so copies are cheap and threads may share it.
class Prior {
 public:
  /// 1 / D each.
  [[nodiscard]] static Prior uniform(const ErrorMatrix& matrix);

  /// A mass for each column that was given, as in `ErrorMatrix::column_map`; equal columns add
  /// theirs. Throws InputError for another number of masses, a negative one, or a sum of 0 or
  /// above 1.
  [[nodiscard]] static Prior from_masses(const ErrorMatrix& matrix,
                                         const std::vector<Rational>& masses);

  /// q(a), which makes E ln(1 / p) least for the rule of this law. For a sampled law it is the
  /// sample's shares: judge that prior on another sample.
  [[nodiscard]] static Prior from_law(const OutcomeLaw& law);

  /// exp(-|w|^2 / (2 sigma^2)) / Z for the column's weights w of least norm, and 0 if it has none.
  /// Z sums over the whole grid. Takes O(R) exponentials. Throws InputError unless
  /// 10^-6 <= sigma <= 10^6, or if no column has weights.
  [[nodiscard]] static Prior gaussian(const WeightGrid& grid, const Rational& sigma);

  /// "uniform", "masses", "q" or "gaussian".
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const ErrorMatrix& matrix() const;

  /// Exact, but an enclosure for a Gaussian mass that is not 0. Throws InputError for a bad index.
  [[nodiscard]] Quantity mass(std::size_t column) const;

  struct Definition;  ///< Private to the library.
  explicit Prior(std::shared_ptr<const Definition> definition);
  [[nodiscard]] const Definition& definition() const { return *definition_; }

 private:
  std::shared_ptr<const Definition> definition_;
};

/// Penalised ERM, named "penalised": the least s + sqrt(l ln(3 / (2 eta p))) among the columns with
/// p > 0. Every comparison is proved. A tie goes to the column with the most errors in all, and
/// then to the first. Throws InputError unless 0 < eta < 1; counting with it throws InputError
/// unless l = k and the matrix is the prior's.
[[nodiscard]] Rule penalised_rule(const Prior& prior, const Rational& eta);

}  // namespace overfit
