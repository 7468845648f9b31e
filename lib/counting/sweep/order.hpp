// The order of the objects, on which the number of states depends.
#pragma once

#include <cstddef>
#include <vector>

#include "counting/sweep/law_recurrence.hpp"

namespace overfit::sweep {

/// Two thirds for each error beyond the fewest, but never nothing. Whole numbers make the order the
/// same on every machine, and the weights of all columns add up in a word.
[[nodiscard]] Word weight_of_column(long extra_errors);

/// For each object, the weight of the columns that err on it. The matrix must outlive it.
class RowWeights {
 public:
  explicit RowWeights(const ErrorMatrix& matrix) : matrix_(matrix), rows_(matrix.objects()) {}

  void add(std::size_t column, Word weight);
  [[nodiscard]] Word erring(long object) const { return rows_[object].erring; }
  /// By the weight on the lighter side, where those that err count 1 / `discount`. Equal rows are
  /// adjacent.
  [[nodiscard]] std::vector<long> most_disputed_first(std::vector<long> objects,
                                                      Word discount) const;

 private:
  struct Row {
    Word erring = 0;
    Word hash = 0;
  };

  const ErrorMatrix& matrix_;
  std::vector<Row> rows_;
  Word total_ = 0;
};

/// First the objects on which the columns with few errors disagree most.
[[nodiscard]] std::vector<long> most_disputed_first(const LawRecurrence& recurrence,
                                                    const RunControl& run);

}  // namespace overfit::sweep
