// Column b covers column a if it contains a, and no column lies strictly between them.
#pragma once

#include <cstddef>
#include <vector>

#include "core/bits.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

/// Holds the columns transposed and by rising errors, so that one word tests 64 of them.
class CoverFinder {
 public:
  /// `run` must outlive it. Both this and `covers` throw Interrupted.
  CoverFinder(ErrorMatrix matrix, const RunControl& run);

  /// By rising errors, and then by index.
  [[nodiscard]] std::vector<std::size_t> covers(std::size_t column) const;

  /// Operations for all columns, when few have many covers.
  [[nodiscard]] static Integer cost(const ErrorMatrix& matrix);

 private:
  /// Those of the `lanes` of a band that err on all these objects.
  [[nodiscard]] Word containing(std::size_t band, Word lanes,
                                const std::vector<long>& objects) const;

  ErrorMatrix matrix_;
  const RunControl* run_;
  std::vector<std::size_t> by_errors_;
  std::vector<std::size_t> place_;
  /// For each band of 64 columns, and each object, the columns that err there.
  std::vector<Word> erring_;
};

}  // namespace overfit
