// The results of learning on a small matrix, as functions of l and k.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

/// A reduced fraction of polynomials in l and k: a number, times and over factors.
struct Formula {
  /// A factor up to this degree is irreducible.
  static constexpr long max_factored_degree = 16;

  struct Term {
    Integer coefficient;
    long train_power = 0;
    long control_power = 0;
  };
  struct Factor {
    /// By falling degree, and then by falling power of l. The first coefficient is positive.
    std::vector<Term> terms;
    long power = 1;
  };

  Rational coefficient;
  std::vector<Factor> numerator;
  std::vector<Factor> denominator;
  /// It holds for all l >= 1 and k >= 1 with l + k at least this.
  long least_objects = 2;

  /// Throws InputError outside that range.
  [[nodiscard]] Rational at(Split split) const;
};

struct Formulas {
  /// Of the objects on which some column errs.
  static constexpr long max_objects = 64;

  /// P[learning chooses `column`, and it has `train_errors` errors in training].
  struct Outcome {
    std::size_t column = 0;
    long train_errors = 0;
    Formula probability;
  };

  ErrorMatrix matrix;
  std::string rule;
  Formula ccv;
  /// E delta.
  Formula mean_overfitting;
  /// q(a) for each column.
  std::vector<Formula> chosen;
  /// Those that can occur, by column and then by training errors.
  std::vector<Outcome> outcomes;
};

/// The formulas for the n objects on which some column errs, among l + k - n on which none does.
/// With c(a,s,j) for the j-subsets of the n on which the rule chooses a with s errors,
///   P[a, s] = sum over j of c(a,s,j) l^(j) k^(n-j) / (l + k)^(n),   x^(j) = x (x-1) ... (x-j+1).
/// It takes an exact count for each j. Throws InputError for a rule that is not an ERM, whose
/// choice would depend on l and k; LimitError past the limits, which hold for all counts and
/// polynomials together; and Interrupted.
[[nodiscard]] Formulas derive_formulas(const ErrorMatrix& matrix,
                                       const Rule& rule = Rule::pessimistic(),
                                       const Limits& limits = {}, const RunControl& run = {});

}  // namespace overfit
