// The sets behind each column's connectivity and inferiority, which the combinatorial bounds need.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {

/// Every pair of columns that differ on one object, sorted by `to`, then by `object`.
[[nodiscard]] std::vector<GraphEdge> find_edges(const ErrorMatrix& matrix, const RunControl& run);

/// The columns that no edge enters, ascending.
[[nodiscard]] std::vector<std::size_t> source_columns(const ErrorMatrix& matrix,
                                                      const std::vector<GraphEdge>& edges);

/// The columns that contain no other, ascending, given the sources.
[[nodiscard]] std::vector<std::size_t> minimal_columns(const ErrorMatrix& matrix,
                                                       const std::vector<std::size_t>& sources,
                                                       const RunControl& run);

/// Inf(a) for each column a, given the minimal columns.
[[nodiscard]] BitTable inferior_sets(const ErrorMatrix& matrix,
                                     const std::vector<std::size_t>& minimal,
                                     const RunControl& run);

/// Each table has a set of objects for each column a, and is as large as the matrix.
struct FamilyStructure {
  std::vector<GraphEdge> edges;
  std::vector<std::size_t> sources;
  std::vector<std::size_t> minimal;
  BitTable up;        ///< Up(a): the x outside a for which a + x is a column.
  BitTable down;      ///< Dn(a): the x in a for which a - x is a column.
  BitTable inferior;  ///< Inf(a): the union of a \ b over the columns b inside a.
};

[[nodiscard]] FamilyStructure family_structure(const ErrorMatrix& matrix, const RunControl& run);
/// The same, from the result of `find_edges`.
[[nodiscard]] FamilyStructure family_structure(const ErrorMatrix& matrix,
                                               std::vector<GraphEdge> edges, const RunControl& run);

/// Cuts `count` items, each about a column's work, into chunks for the threads.
class ColumnBatches {
 public:
  ColumnBatches(const ErrorMatrix& matrix, std::size_t count)
      : count_(count), length_(std::clamp(1'000'000 / matrix.objects(), 1L, 256L)) {}

  [[nodiscard]] std::size_t size() const { return (count_ + length_ - 1) / length_; }

  /// Calls work(batch, item) for each item; in ascending order within a batch.
  template <typename Work>
  void for_each(const RunControl& run, std::string_view stage, Work work) const {
    for_each_chunk(run, stage, size(), [&](std::size_t, std::uint64_t batch) {
      const std::size_t end = std::min<std::size_t>(count_, (batch + 1) * length_);
      for (std::size_t item = batch * length_; item < end; ++item) work(batch, item);
    });
  }

 private:
  std::size_t count_;
  std::size_t length_;
};

// Column b covers column a if it contains a, and no column lies strictly between them.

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
