// Priors for Occam's razor, and the learning rule that they give. A prior may depend on all L
// objects and their labels, but not on the partition.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/data_set.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/quantity.hpp"
#include "overfit/families/families.hpp"

namespace overfit {

struct WeightGridOptions {
  /// R: each weight, and the intercept, is a whole number from -R to R. From 1 to 100,000.
  long radius = 20;
  bool intercept = true;
  /// A walk that is estimated to take more seconds of one core is refused, as in `Limits`.
  long max_work_seconds = Limits{}.max_work_seconds;
  RunControl run;
};

/// The linear classifiers with whole weights in a cube, as far as the columns of a matrix tell them
/// apart. Scaling the weights changes no prediction, so a finer grid is only a larger cube.
struct WeightGrid {
  ErrorMatrix matrix;
  long radius = 0;
  /// n, the number of weights. An intercept is one of them.
  long dimension = 0;
  /// For each column, the weights of least norm that make exactly its errors and are 0 on no
  /// object. Of several, the first in lexicographic order, intercept first. Absent if there are
  /// none.
  std::vector<std::optional<LinearClassifier>> least;
};

/// The sum of the squares of the weights and the intercept.
[[nodiscard]] Integer squared_norm(const LinearClassifier& classifier);

/// The rows of `matrix` are the objects of `data`, and the class `positive` stands against all
/// others. Takes (2 R + 1)^n L exact operations. Throws InputError if the sizes disagree or no
/// object is of that class, LimitError, and Interrupted.
[[nodiscard]] WeightGrid weight_grid(const ErrorMatrix& matrix, const DataSet& data,
                                     const std::string& positive,
                                     const WeightGridOptions& options = {});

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
