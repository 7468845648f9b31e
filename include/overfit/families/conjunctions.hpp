#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "overfit/core/data_set.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/families/family_options.hpp"

namespace overfit {

/// x[feature] > cut, or x[feature] < cut. A cut lies midway between two adjacent values of its
/// feature, or 1 beyond the least or the greatest.
struct Condition {
  std::size_t feature = 0;
  bool above = true;
  Rational cut;
};

/// Classifiers that say "positive" where all of their conditions hold. It never changes, so copies
/// are cheap and threads may share it.
class ConjunctionFamily {
 public:
  [[nodiscard]] const ErrorMatrix& matrix() const;
  [[nodiscard]] const std::vector<std::string>& feature_names() const;

  /// A shortest list, of at least one condition, that makes exactly this column's errors. Throws
  /// InputError for a bad index.
  [[nodiscard]] std::vector<Condition> conditions(std::size_t column) const;

 private:
  struct Parts;
  explicit ConjunctionFamily(std::shared_ptr<const Parts> parts);
  friend class ConjunctionSearch;
  std::shared_ptr<const Parts> parts_;
};

// Below, the class `positive` stands against all others. Each call throws InputError if no object
// is of that class or no column is within `max_errors`, and LimitError as soon as it holds more
// than `max_classifiers` columns.

/// "Positive above the cut", for every cut: one column more than there are distinct values. Throws
/// InputError unless the data set has exactly one feature.
[[nodiscard]] ConjunctionFamily threshold_family(const DataSet& data, const std::string& positive,
                                                 const FamilyOptions& options = {});

/// One condition on any of the n features, in either direction: at most 2 n (L - 1) + 2 columns.
[[nodiscard]] ConjunctionFamily stump_family(const DataSet& data, const std::string& positive,
                                             const FamilyOptions& options = {});

/// Up to `rank` >= 1 conditions, in either direction; two on one feature make an interval. Rank 1
/// gives the stumps, and each rank contains the one before. Each column of a lower rank costs at
/// most 2 n L steps.
[[nodiscard]] ConjunctionFamily conjunction_family(const DataSet& data, const std::string& positive,
                                                   long rank, const FamilyOptions& options = {});

}  // namespace overfit
