// Counts the ways to choose training objects along a walk so that the winner is never beaten.
#pragma once

#include <gmp.h>

#include <span>
#include <vector>

#include "core/bits.hpp"
#include "counting/chain/column_chain.hpp"

namespace overfit {

/// The counts by (objects taken, the winner's errors among them). A row holds the counts for one
/// number taken, side by side in slots of one width that none of them overflows. So a row is a
/// long integer, and one sum or product of integers adds or convolves two rows.
class WalkTable {
 public:
  /// `count_bits` bits hold C(L, l), and so every count that can be part of a partition.
  WalkTable(Split split, long count_bits);

  void count(const Walk& walk, const RunControl& run);

  /// The partitions that join a walk of this table to one of `other`, by training errors.
  [[nodiscard]] std::vector<Integer> join(const WalkTable& other, const RunControl& run) const;

 private:
  struct Row {
    long base = 0;  ///< The errors that the first slot stands for.
    long low = 0;   ///< Slots outside [low, high] hold 0.
    long high = -1;
    std::vector<Word> digits;

    [[nodiscard]] long size() const { return high - low + 1; }
  };

  /// Not many more than min(l, k) rows are in use at a time, so they lie in a ring.
  [[nodiscard]] Row& row(long taken) { return rows_[taken & (rows_.size() - 1)]; }
  [[nodiscard]] const Row& row(long taken) const { return rows_[taken & (rows_.size() - 1)]; }
  [[nodiscard]] Word* slot(Row& of, long errors) const {
    return of.digits.data() + (errors - of.base) * width_;
  }

  void open_row(long taken, long least_errors, long most_errors);
  void widen();
  void pass(std::span<const WalkStep> steps, long passed);
  void advance(long taken, WalkStep step);
  void pack(long taken, long slot_limbs, std::vector<mp_limb_t>& limbs) const;

  Split split_;
  long count_bits_;
  long width_ = 1;  ///< The digits in a slot.
  long first_ = 0;  ///< The rows in use are those from `first_` to `last_`.
  long last_ = 0;
  std::vector<Row> rows_;
};

}  // namespace overfit
