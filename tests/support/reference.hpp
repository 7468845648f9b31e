// The slow twin: answers straight from the definitions, sharing no code with the engines.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::reference {

/// The number of partitions for each (chosen column, its training errors).
using Law = std::map<std::pair<std::size_t, long>, Rational>;

/// The names that `Rule::named` and `outcomes` take.
inline const std::vector<std::string> all_rules{"pessimistic", "optimistic", "first", "random",
                                                "discrepancy"};

/// C(n, j) as a plain product; 0 unless 0 <= j <= n.
Integer choose(long n, long j);

/// Calls visit(in_training) for every partition, with a flag for each object.
void for_each_partition(Split split, const std::function<void(const std::vector<bool>&)>& visit);

/// Each column's errors on the flagged objects.
std::vector<long> errors_on(const ErrorMatrix& matrix, const std::vector<bool>& objects);

/// (m - s)/k - s/l.
Rational delta(Split split, long errors, long train_errors);

Law outcomes(const ErrorMatrix& matrix, Split split, const std::string& rule);

/// P[delta >= eps] under a law.
Rational overfitting(const Law& law, const ErrorMatrix& matrix, Split split, const Rational& eps);

/// P[delta >= eps] for one classifier, summed term by term.
Rational single_overfitting(Split split, long errors, const Rational& eps);

/// An engine's result, in the form that `outcomes` gives.
Law as_law(const std::vector<Outcome>& outcomes);

}  // namespace overfit::reference
