// A family of few columns, known by how often each row occurs.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "overfit/exact/numbers.hpp"
#include "verify/small_family.hpp"

namespace overfit::verify {

/// A small number for each column: that of column a is byte a.
using ColumnBytes = WideWord;

/// With these, a byte holds any count of errors below its top bit, and 128 bits hold any sum of a
/// count of partitions for each column.
inline constexpr long most_block_columns = 16;
inline constexpr long most_block_objects = 120;

[[nodiscard]] constexpr ColumnBytes in_column(long column, long value) {
  return static_cast<ColumnBytes>(value) << 8 * column;
}

[[nodiscard]] constexpr long of_column(long column, ColumnBytes bytes) {
  return static_cast<std::uint8_t>(bytes >> 8 * column);
}

/// Added to a column's byte, it sets the top bit of a count above `most`. Requires most >= -1.
[[nodiscard]] constexpr ColumnBytes alarm_above(long column, long most) {
  return in_column(column, 127 - most);
}

/// The top bit of each of the first columns.
[[nodiscard]] constexpr ColumnBytes alarms(long columns) {
  return (~ColumnBytes{0} / 255 << 7U) >> 8 * (most_block_columns - columns);
}

/// Objects with the same row, which has 1 for each column that errs on them.
struct RowBlock {
  ColumnBytes row = 0;
  long size = 0;
};

[[nodiscard]] WideWord as_wide_word(const Integer& count);
[[nodiscard]] Integer as_integer(WideWord count);

inline constexpr long operations_in_a_step = 7;

/// Counts partitions by how many objects of each block they train on.
class BlockCounter {
 public:
  /// `pause` is called every few milliseconds with the steps since its last call, and may throw.
  BlockCounter(long objects, long train, std::function<void(std::uint64_t)> pause);

  /// The partitions on which the first column with the fewest training errors has at most its
  /// threshold of them. There is a threshold for each column, from -1 to l, and they descend.
  [[nodiscard]] WideWord count(std::span<const RowBlock> blocks, std::span<const long> thresholds);

  /// About the most steps that a count of these can take.
  [[nodiscard]] double rough_steps(std::span<const RowBlock> blocks) const;

  /// The steps of all counts so far, with those that were added.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  void add_step() {
    if (++steps_ - paused_at_ > steps_between_pauses) pause();
  }
  void pause() { pause_(steps_ - std::exchange(paused_at_, steps_)); }

 private:
  static constexpr std::uint64_t steps_between_pauses = 1 << 20;

  [[nodiscard]] WideWord count_from(const RowBlock* block, long objects, long train,
                                    ColumnBytes errors);
  [[nodiscard]] bool winner_overfits(ColumnBytes errors) const;

  long objects_;
  long train_;
  /// C(n, j) is at n (L + 1) + j.
  std::vector<WideWord> binomials_;
  std::vector<RowBlock> blocks_;
  std::span<const long> thresholds_;
  ColumnBytes bias_ = 0;
  ColumnBytes alarms_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t paused_at_ = 0;
  std::function<void(std::uint64_t)> pause_;
};

}  // namespace overfit::verify
