#include "counting/enumerate/dominance.hpp"

#include <algorithm>

namespace overfit::enumeration {

void drop_dominated(const Board& board, std::vector<Live>& live, long n, long j,
                    std::size_t leader_count) {
  // Score and priority in one number, which orders them as the rule does.
  const std::int64_t priority_mask = board.random_ties() ? 0 : 0xFFFFFFFF;
  const auto standing = [&](const Live& c) {
    return c.score * (std::int64_t{1} << 32) + (c.contender & priority_mask);
  };
  const auto rest = [&](const Live& c) { return board.marks(c.contender)[0] & low_bits(n); };

  struct Leader {
    std::int64_t promise;
    std::int64_t standing;
    Word rest;
  };
  std::vector<Leader> leaders;
  leaders.reserve(live.size());
  for (const Live& c : live) {
    const std::int64_t promise = 2 * c.score + std::popcount(rest(c));
    leaders.push_back({promise * (std::int64_t{1} << 32) + c.contender, standing(c), rest(c)});
  }
  leader_count = std::min(leader_count, leaders.size());
  const auto last = leaders.begin() + static_cast<std::ptrdiff_t>(leader_count);
  std::ranges::nth_element(leaders, last, {}, &Leader::promise);
  leaders.resize(leader_count);
  std::ranges::sort(leaders, {}, &Leader::promise);

  std::erase_if(live, [&](const Live& c) {
    const std::int64_t to_beat = standing(c);
    const Word clear = ~rest(c);
    return std::ranges::any_of(leaders, [&](const Leader& leader) {
      const std::int64_t worst = std::min<std::int64_t>(j, std::popcount(leader.rest & clear));
      return leader.standing + (worst << 32) < to_beat;
    });
  });
}

}  // namespace overfit::enumeration
