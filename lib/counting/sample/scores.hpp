// The vector kernel of sampling: every contender's score on one set of objects.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "counting/sample/random_stream.hpp"

namespace overfit {

/// Objects go in groups of four, so that one byte shuffle counts a group for a vector of columns.
struct ScoreTable {
  static constexpr std::size_t column_block = 32;
  /// The marks of this many columns lie together, group after group, and are read in one run.
  static constexpr std::size_t panel = 4 * column_block;

  /// Padded to a multiple of `column_block`.
  std::size_t columns = 0;
  std::size_t groups = 0;
  /// For each group and column, a bit for each object that scores a point.
  std::vector<std::uint8_t> marks;
  /// Each column's score on the empty set. That of the padding is too high to win.
  std::vector<std::int32_t> start;

  [[nodiscard]] std::size_t index(std::size_t group, std::size_t column) const {
    const std::size_t first = column / panel * panel;
    return first * groups + group * std::min(panel, columns - first) + column % panel;
  }
};

/// 16 group + the bits of the objects that are chosen in it.
using ChosenGroup = std::uint32_t;

/// Writes every column's score, and returns a column with the least: a random one if `ties` is
/// given, and otherwise the first. `chosen` is not empty.
[[nodiscard]] std::size_t best_column(const ScoreTable& table, std::span<const ChosenGroup> chosen,
                                      RandomStream* ties, std::int32_t* scores);

}  // namespace overfit
