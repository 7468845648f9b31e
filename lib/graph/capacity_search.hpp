// The searches behind `measure_capacity`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {

// A set of objects cuts the columns into cells: those that look alike on the set. It shows as many
// vectors as it has cells, and one more object adds a vector for each cell that it splits.

/// A matrix without the rows that tell no more columns apart: constant rows, and copies and
/// complements of earlier ones. The rest are numbered from the most evenly split to the least.
class DistinctRows {
 public:
  DistinctRows(const ErrorMatrix& matrix, const RunControl& run);

  [[nodiscard]] std::size_t size() const { return objects_.size(); }
  [[nodiscard]] std::size_t words() const { return words_for(size()); }
  [[nodiscard]] std::size_t columns() const { return columns_; }

  /// The object of the matrix that a row stands for.
  [[nodiscard]] long object(std::size_t row) const { return objects_[row]; }

  /// How many rows have at least this many columns on either side. They are the first ones.
  [[nodiscard]] std::size_t rows_with_both_sides(std::size_t least) const;

  /// Rows 64 w to 64 w + 63: a word for each column.
  [[nodiscard]] const Word* band(std::size_t w) const { return bands_.data() + w * columns_; }

 private:
  std::size_t columns_;
  std::vector<long> objects_;
  std::vector<std::size_t> smaller_sides_;
  std::vector<Word> bands_;
};

/// A stretch of a ColumnOrder.
struct ColumnCell {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// The columns, with each cell's side by side. Splitting moves columns only within their cell, so
/// coarser cells stay valid, and a search backtracks for free.
class ColumnOrder {
 public:
  explicit ColumnOrder(const DistinctRows& rows)
      : rows_(&rows), order_(rows.columns()), scratch_(rows.columns()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  [[nodiscard]] ColumnCell whole() const { return {0, static_cast<std::uint32_t>(order_.size())}; }

  /// Operations so far, weighted to be near nanoseconds.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  void add_work(std::uint64_t operations) { work_ += operations; }

  /// The columns of `cell` that err on a row, and the others. Either may be empty.
  std::pair<ColumnCell, ColumnCell> split(ColumnCell cell, std::size_t row) {
    const Word* band = rows_->band(row / word_bits);
    const std::size_t shift = row % word_bits;
    std::uint32_t* order = order_.data();
    std::uint32_t* others = scratch_.data();
    std::size_t middle = cell.begin;
    // Writing each column to both sides avoids a branch that cannot be predicted.
    for (std::size_t i = cell.begin; i < cell.end; ++i) {
      const std::uint32_t column = order[i];
      order[middle] = column;
      others[i - middle] = column;
      middle += band[column] >> shift & 1U;
    }
    std::copy_n(others, cell.end - middle, order + middle);
    work_ += 2 * cell.size() + call_work;
    const auto cut = static_cast<std::uint32_t>(middle);
    return {{cell.begin, cut}, {cut, cell.end}};
  }

  /// Those of the `wanted` rows of band w that split a cell, which is not empty.
  [[nodiscard]] Word splitting_rows(ColumnCell cell, std::size_t w, Word wanted) {
    const Word* band = rows_->band(w);
    const Word first = band[order_[cell.begin]];
    Word unsplit = wanted;
    std::size_t i = cell.begin + 1;
    for (; i < cell.end && unsplit != 0; ++i) unsplit &= ~(band[order_[i]] ^ first);
    work_ += 2 * (i - cell.begin) + call_work;
    return wanted & ~unsplit;
  }

 private:
  static constexpr std::uint64_t call_work = 30;

  const DistinctRows* rows_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> scratch_;
  std::uint64_t work_ = 0;
};

/// `measure_capacity` with its limit in operations, which lets a small matrix reach it.
[[nodiscard]] Capacity capacity_within(const ErrorMatrix& matrix, std::uint64_t max_work,
                                       long max_size, const RunControl& run);

// shattering.cpp

struct Shattering {
  enum class Answer { found, none, out_of_work };

  Answer answer = Answer::none;
  /// The set, if one was found.
  std::vector<std::size_t> rows;
  std::uint64_t work = 0;
};

/// The lexicographically first shattered set of `size` rows, if `max_work` operations reach it. The
/// result, with its work, is that of one thread. Requires 2 <= size and 2^size <= D.
[[nodiscard]] Shattering find_shattered(const DistinctRows& rows, std::size_t size,
                                        std::uint64_t max_work, const RunControl& run);

// growth.cpp

struct GreedyRows {
  std::vector<std::size_t> rows;
  /// How many vectors the first n rows show, from n = 0.
  std::vector<std::size_t> vectors;
};

/// Takes the rows of `start`, then always one that splits the most cells, until there are
/// `most_rows` or all columns are told apart. Each step costs at most one pass over the matrix.
[[nodiscard]] GreedyRows greedy_rows(const DistinctRows& rows,
                                     const std::vector<std::size_t>& start, std::size_t most_rows,
                                     const RunControl& run);

/// An estimate of the operations of `exact_growth` without pruning; none if past 63 bits.
[[nodiscard]] std::optional<std::uint64_t> growth_work(const DistinctRows& rows, std::size_t size);

/// The most vectors on any `size` rows, given that this lies from `at_least` to `at_most`.
/// Requires 2 <= size <= rows.size().
[[nodiscard]] std::size_t exact_growth(const DistinctRows& rows, std::size_t size,
                                       std::size_t at_least, std::size_t at_most,
                                       const RunControl& run);

}  // namespace overfit
