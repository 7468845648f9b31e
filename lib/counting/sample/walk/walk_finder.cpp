// The vectors give each partition's least score, and the blocks that reach it. Only those blocks
// are walked again, for that partition alone, to name the winner.
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>
#include <vector>

#include "counting/sample/walk/lanes.hpp"
#include "counting/sample/walk/walk.hpp"
#include "counting/sample/winners.hpp"

namespace overfit {
namespace graph_walk {
namespace {

class WalkFinder final : public WinnerFinder {
 public:
  WalkFinder(const CountProblem& problem, const Walk& walk)
      : ranking_(problem.ranking),
        walk_(walk),
        reverse_(side_is_training(problem.split) ? 0 : ~Word{0}),
        training_(8 * words_for(problem.split.objects())),
        rows_(row_of(8 * training_.size(), true)),
        records_(walk.blocks.size()),
        by_priority_(walk.blocks.size()),
        matched_(walk.blocks.size()) {
    std::iota(by_priority_.begin(), by_priority_.end(), 0);
    std::ranges::sort(by_priority_, {},
                      [&](std::uint32_t block) { return walk.blocks[block].first_contender; });
  }

  void add(DrawnSide side, RandomStream& random) override {
    const std::size_t lane = streams_.size();
    Row* group = training_.data();
    for (Word word : side.bits) {
      word ^= reverse_;
      for (int byte = 0; byte < 8; ++byte, word >>= 8U) (group++)->lanes[lane] = word;
    }
    streams_.push_back(random);
  }

  void finish(std::vector<Tally::Key>& winners) override {
    // No score is negative, so a lane without a partition holds no block back.
    LaneScores least;
    least.fill(-1);
    std::fill_n(least.begin(), streams_.size(), std::numeric_limits<std::int32_t>::max());
    spread_rows(training_, rows_);
    score_blocks(walk_, rows_.data(), least, records_.data());
    keep_last_records();
    if (ranking_.random_ties) {
      choose_at_random();
    } else {
      choose_by_priority();
    }
    for (std::size_t lane = 0; lane < streams_.size(); ++lane) {
      const Contender& contender = ranking_.contenders[chosen_[lane]];
      winners.push_back({contender.column, least[lane] - contender.handicap});
    }
    streams_.clear();
  }

 private:
  /// Leaves in `matched` the lanes in which a block has the least score of all.
  void keep_last_records() {
    LaneSet beaten_later{};
    for (std::size_t block = records_.size(); block-- > 0;) {
      Records& records = records_[block];
      for (std::size_t w = 0; w < beaten_later.size(); ++w) {
        records.matched[w] &= ~beaten_later[w];
        beaten_later[w] |= records.beaten[w];
      }
    }
  }

  /// Calls visit(score, contender) after each step. Between columns, the score is above theirs.
  template <typename Visit>
  void replay(const Walk::Block& block, std::size_t lane, Visit visit) const {
    const Walk::Step* steps = &walk_.steps[block.first_step];
    const std::uint32_t* contenders = &walk_.contenders[block.first_step];
    const Row* rows = rows_.data();
    std::uint8_t errors = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < block.steps; ++i) {
      errors += rows[steps[i].row].lanes[lane];
      visit(Word{errors} + steps[i].lift, contenders[i]);
    }
  }

  /// The block's least score in the upper half, and the first contender with it in the lower.
  [[nodiscard]] Word best_in(const Walk::Block& block, std::size_t lane) const {
    Word best = ~Word{0};
    replay(block, lane, [&](Word score, std::uint32_t contender) {
      best = std::min(best, score << 32U | contender);
    });
    return best;
  }

  void prefetch(const Walk::Block& block) const {
    for (std::size_t i = block.first_step; i < block.first_step + block.steps; i += 16) {
      __builtin_prefetch(&walk_.steps[i]);
      __builtin_prefetch(&walk_.contenders[i]);
    }
  }

  /// A block is passed over if the winner so far comes before all of its columns.
  void choose_by_priority() {
    chosen_.fill(std::numeric_limits<std::uint32_t>::max());
    std::size_t count = 0;
    for (const std::uint32_t index : by_priority_) {
      matched_[count] = index;
      count += count_bits(records_[index].matched) > 0 ? 1 : 0;
    }
    for (std::size_t i = 0; i < count; ++i) {
      prefetch(walk_.blocks[matched_[std::min(i + 2, count - 1)]]);
      const Walk::Block& block = walk_.blocks[matched_[i]];
      for_each_bit(records_[matched_[i]].matched, [&](std::size_t lane) {
        if (chosen_[lane] < block.first_contender) return;
        chosen_[lane] = std::min(chosen_[lane], static_cast<std::uint32_t>(best_in(block, lane)));
      });
    }
  }

  void choose_at_random() {
    for (std::size_t index = 0; index < records_.size(); ++index) {
      for_each_bit(records_[index].matched,
                   [&](std::size_t lane) { tied_blocks_[lane].push_back(index); });
    }
    for (std::size_t lane = 0; lane < streams_.size(); ++lane) {
      std::size_t count = 0;
      for (const std::uint32_t index : tied_blocks_[lane]) {
        const Walk::Block& block = walk_.blocks[index];
        const Word least = best_in(block, lane) >> 32U;
        tied_.resize(std::max(tied_.size(), count + block.steps));
        replay(block, lane, [&](Word score, std::uint32_t contender) {
          tied_[count] = contender;
          count += score == least ? 1 : 0;
        });
      }
      tied_blocks_[lane].clear();
      const auto drawn = tied_.begin() + streams_[lane].below(count);
      std::nth_element(tied_.begin(), drawn, tied_.begin() + count);
      chosen_[lane] = *drawn;
    }
  }

  const Ranking& ranking_;
  const Walk& walk_;
  Word reverse_;
  std::vector<Row> training_;
  std::vector<Row> rows_;
  std::vector<Records> records_;
  std::vector<std::uint32_t> by_priority_;
  std::vector<std::uint32_t> matched_;
  std::vector<RandomStream> streams_;
  std::array<std::uint32_t, lane_count> chosen_{};
  std::array<std::vector<std::uint32_t>, lane_count> tied_blocks_;
  std::vector<std::uint32_t> tied_;
};

}  // namespace
}  // namespace graph_walk

NewFinder walk_finders(const CountProblem& problem, const RunControl& run) {
  using graph_walk::Walk;
  return [&problem, walk = std::make_shared<const Walk>(graph_walk::find_walk(problem, 1, run))] {
    return std::make_unique<graph_walk::WalkFinder>(problem, *walk);
  };
}

}  // namespace overfit
