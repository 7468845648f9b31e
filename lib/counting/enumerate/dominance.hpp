#pragma once

#include <cstdint>
#include <vector>

#include "counting/enumerate/board.hpp"

namespace overfit::enumeration {

/// Drops contenders that win on no partition of a node (n, j). A leader b beats a on every
/// completion if
///   (score(b) + min(j, |marks(b) \ marks(a)|), priority of b) < (score(a), priority of a),
/// where only the marks on the first n objects count. Under random ties the scores alone must
/// differ.
class Pruner {
 public:
  /// Tries up to `leader_count` of the most promising contenders as leaders. Requires n <= 64.
  void drop_dominated(const Board& board, std::vector<Live>& live, long n, long j,
                      std::size_t leader_count);

 private:
  std::vector<std::uint8_t> bytes_;
  std::vector<std::uint8_t> promise_;
  std::vector<std::uint32_t> leaders_;
};

/// The live contenders as arrays of bytes, so that a leader meets a whole vector of them at once.
struct Lineup {
  static constexpr std::size_t padding = 64;

  /// The length of each array: a multiple of `padding`.
  std::size_t size;
  /// Array p holds byte p of each contender's marks.
  std::size_t planes;
  const std::uint8_t* marks;
  /// Above the least score, and cut to at most 100.
  const std::uint8_t* scores;
  /// At [size + a - b]: 0 if b wins a tie with a, and otherwise 1.
  const std::uint8_t* margin_needed;
  /// Not 0 once a contender is dominated.
  std::uint8_t* beaten;
};

/// Marks the contenders that `leader` dominates.
void mark_dominated(const Lineup& lineup, std::size_t leader, std::uint8_t draws_left);

}  // namespace overfit::enumeration
