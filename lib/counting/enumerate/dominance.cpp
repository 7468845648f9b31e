#include "counting/enumerate/dominance.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace overfit::enumeration {

void Pruner::drop_dominated(const Board& board, std::vector<Live>& live, long n, long j,
                            std::size_t leader_count) {
  const std::size_t count = live.size();
  const std::size_t size = (count + Lineup::padding - 1) / Lineup::padding * Lineup::padding;
  const std::size_t planes = (n + 7) / 8;
  bytes_.assign((planes + 4) * size, 0);
  std::uint8_t* const marks = bytes_.data();
  std::uint8_t* const scores = marks + planes * size;
  std::uint8_t* const beaten = scores + size;
  std::uint8_t* const margin_needed = beaten + size;
  std::fill_n(margin_needed, board.random_ties() ? 2 * size : size + 1, 1);

  // Cutting a score harms nothing: whoever is 100 behind, with j < 64 draws left, has lost.
  const std::int32_t least = std::ranges::min(live, {}, &Live::score).score;
  promise_.resize(count);
  std::array<std::uint32_t, 256> starts{};
  for (std::size_t i = 0; i < count; ++i) {
    const Live contender = live[i];
    const Word rest = board.marks(contender.contender)[0] & low_bits(n);
    const int score = std::min(contender.score - least, 100);
    for (std::size_t p = 0; p < planes; ++p) marks[p * size + i] = rest >> 8 * p;
    scores[i] = score;
    promise_[i] = std::min(2 * score + std::popcount(rest), 255);
    ++starts[promise_[i]];
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  leaders_.resize(count);
  for (std::uint32_t i = 0; i < count; ++i) leaders_[starts[promise_[i]]++] = i;

  const Lineup lineup{size, planes, marks, scores, margin_needed, beaten};
  for (const std::uint32_t leader : leaders_) {
    if (beaten[leader] != 0) continue;
    mark_dominated(lineup, leader, j);
    if (--leader_count == 0) break;
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    live[kept] = live[i];
    kept += beaten[i] == 0 ? 1 : 0;
  }
  live.resize(kept);
}

}  // namespace overfit::enumeration
