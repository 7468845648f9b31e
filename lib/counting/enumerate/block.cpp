#include "counting/enumerate/block.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace overfit::enumeration {

BlockCounter::BlockCounter(const Board& board, std::size_t row_budget_bytes)
    : board_(board),
      rows_(board, row_budget_bytes),
      open_{.bits = std::vector<Line>(rows_.longest())},
      least_scores_(board.start().size()),
      candidates_(board.start().size()) {}

void BlockCounter::open_first(std::uint64_t partitions) {
  open_.lines.resize(lines_for(partitions));
  std::iota(open_.lines.begin(), open_.lines.end(), 0);
  for (const std::uint32_t line : open_.lines) {
    for (Word& word : open_.bits[line].words) {
      word = low_bits(partitions);
      partitions -= std::min<std::uint64_t>(partitions, word_bits);
    }
  }
}

std::uint64_t BlockCounter::count(std::span<const Live> live, long n, long j) {
  open_first(board_.subsets(n, j));
  long score = std::numeric_limits<long>::max();
  for (std::size_t i = 0; i < live.size(); ++i) {
    const long unmarked = n - board_.marks_below(live[i].contender, n);
    const long least = live[i].score + std::max(0L, j - unmarked);
    least_scores_[i] = static_cast<std::int32_t>(least);
    score = std::min(score, least);
  }
  std::uint64_t operations = 100 + live.size() * (1 + words_for(n));
  for (; !open_.lines.empty(); ++score) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < live.size(); ++i) {
      candidates_[count] = live[i];
      count += least_scores_[i] <= score ? 1 : 0;
    }
    operations += live.size() + award({candidates_.data(), count}, j, score);
  }
  return operations;
}

}  // namespace overfit::enumeration
