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

/// Says "positive" where intercept + weights . x > 0, with x in the units of the data set.
struct LinearClassifier {
  Integer intercept;
  std::vector<Integer> weights;
};

struct LinearOptions {
  /// Without one, every hyperplane passes through the origin.
  bool intercept = true;
  FamilyOptions family;
};

class LinearFamily;

/// The error vectors of all hyperplanes that pass through no object, for the class `positive`
/// against all others. Points may repeat or lie in any special position.
///
/// Let the vectors (1, x), or x without an intercept, span n distinct lines and have rank r. The
/// cost is at most O(C(n - 1, r - 2) (L + n log n + n r)) operations on integers, and O(r L / 64)
/// for each column. `max_errors` saves memory and the second term.
///
/// Throws InputError if no object is of class `positive`, if no column is within `max_errors`, or
/// if an object lies at the origin and there is no intercept. Throws LimitError at once if
/// cover_count(n, r) > `max_classifiers`. With `max_errors` that limit applies to the columns kept,
/// the steps are n C(n - 1, r - 2), and r must be below 128.
[[nodiscard]] LinearFamily linear_family(const DataSet& data, const std::string& positive,
                                         const LinearOptions& options = {});

/// It never changes, so copies are cheap and threads may share it.
class LinearFamily {
 public:
  [[nodiscard]] const ErrorMatrix& matrix() const;
  [[nodiscard]] const std::vector<std::string>& feature_names() const;

  /// Coprime integers that make exactly this column's errors, and are 0 on no object. They need
  /// not be the smallest. Each call costs O(n r^2). Throws InputError for a bad index.
  [[nodiscard]] LinearClassifier classifier(std::size_t column) const;

 private:
  struct Parts;
  explicit LinearFamily(std::shared_ptr<const Parts> parts);
  friend LinearFamily linear_family(const DataSet&, const std::string&, const LinearOptions&);
  std::shared_ptr<const Parts> parts_;
};

/// 2 sum_{i < weights} C(points - 1, i): the most dichotomies that hyperplanes through the origin
/// make of `points` vectors with `weights` coordinates, reached in general position (Cover, 1965).
/// An intercept is one more weight. Throws InputError unless both are at least 1, and has the limit
/// of `binomial`.
[[nodiscard]] Integer cover_count(long points, long weights);

}  // namespace overfit
