#include <algorithm>
#include <array>
#include <utility>

#include "counting/enumerate/block.hpp"

namespace overfit::enumeration {
namespace {

class PriorityCounter final : public BlockCounter {
 public:
  PriorityCounter(const Board& job_board, std::size_t row_budget_bytes)
      : BlockCounter(job_board, row_budget_bytes), wins_(job_board.outcome_count()) {}

  void flush(Tally& tally) override {
    for (std::size_t outcome = 0; outcome < wins_.size(); ++outcome) {
      if (wins_[outcome] == 0) continue;
      tally.add(board().key_of(outcome, 1), std::exchange(wins_[outcome], 0));
    }
  }

 private:
  std::uint64_t award(std::span<const Live> candidates, long j, long score) override {
    constexpr std::size_t batch_size = 4 * rows_per_pass;
    std::array<const Line*, batch_size> batch{};
    std::array<std::uint64_t, batch_size> won{};
    std::uint64_t operations = 0;
    while (!candidates.empty() && !open().lines.empty()) {
      rows().keep_to_budget();
      const std::size_t count = std::min(candidates.size(), batch_size);
      for (std::size_t i = 0; i < count; ++i) {
        batch[i] = rows().at_most(j, candidates[i].contender, score - candidates[i].score);
      }
      std::size_t padded = count;
      while (padded % rows_per_pass != 0) batch[padded++] = rows().empty();
      operations += padded * (5 + 2 * open().lines.size());
      claim_rows({batch.data(), padded}, open(), won.data());
      for (std::size_t i = 0; i < count; ++i) {
        wins_[board().outcome(candidates[i].contender, score)] += won[i];
      }
      candidates = candidates.subspan(count);
    }
    return operations;
  }

  std::vector<std::uint64_t> wins_;
};

}  // namespace

std::unique_ptr<BlockCounter> count_by_priority(const Board& board, std::size_t row_budget_bytes) {
  return std::make_unique<PriorityCounter>(board, row_budget_bytes);
}

}  // namespace overfit::enumeration
