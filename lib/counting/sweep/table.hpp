// A state's value: how many prefixes reach it, by (least score, objects taken).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "counting/sweep/arena.hpp"
#include "counting/sweep/recurrence.hpp"

namespace overfit::sweep {

/// The head of a run of memory without pointers. A Range of objects taken follows for each score,
/// and then the counts, row by row, in `limbs` words each. A dry run has tables with no limbs.
struct alignas(Word) Table {
  Range scores;
  Range taken;  ///< Covers all the rows.
  std::uint32_t limbs = 0;
  std::uint32_t cells = 0;

  [[nodiscard]] std::span<const Range> rows() const {
    return {reinterpret_cast<const Range*>(this + 1), scores.size()};
  }
  [[nodiscard]] const Word* counts() const {
    return reinterpret_cast<const Word*>(rows().data() + scores.size());
  }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Table) + scores.size() * sizeof(Range) +
           std::size_t{cells} * limbs * sizeof(Word);
  }
};

/// One term of a sum of tables: a table, moved along both axes.
struct Term {
  const Table* table = nullptr;
  const Term* next = nullptr;
  std::int32_t more_score = 0;
  std::int32_t more_taken = 0;
};

/// The table of the empty prefix.
[[nodiscard]] const Table* unit_table();

/// Adds up lists of terms, in two steps so that the caller can refuse the memory.
class TableAdder {
 public:
  /// Keeps the cells with a feasible number taken. Their counts must fit in `limbs` words.
  TableAdder(Range feasible, std::size_t limbs) : feasible_(feasible), limbs_(limbs) {}

  /// The head of the sum. Throws LimitError if it has 2^32 cells.
  const Table& measure(const Term* terms);

  /// The sum of the terms that were measured last.
  [[nodiscard]] const Table* add(const Term* terms, Arena& arena);

 private:
  /// The short way, if all the terms have the score 0 alone.
  bool measure_one_row(const Term* terms);
  void add_term(const Term& term, Word* counts) const;

  Range feasible_;
  std::size_t limbs_;
  Table head_;
  std::vector<Range> rows_;
  std::vector<std::size_t> row_starts_;
};

}  // namespace overfit::sweep
