#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

#include "counting/sample/winners.hpp"

namespace overfit {
namespace {

class PopcountFinder final : public WinnerFinder {
 public:
  explicit PopcountFinder(const CountProblem& problem)
      : problem_(problem), scores_(problem.ranking.contenders.size()) {
    for (const Contender& contender : problem.ranking.contenders) {
      columns_.push_back(problem.matrix.bits(contender.column).data());
    }
  }

  void add(DrawnSide side, RandomStream& random) override {
    const auto& contenders = problem_.ranking.contenders;
    const Word reverse = side_is_training(problem_.split) ? 0 : ~Word{0};
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      long score = contenders[at].handicap;
      for (std::size_t w = 0; w < side.bits.size(); ++w) {
        score += std::popcount(columns_[at][w] & (side.bits[w] ^ reverse));
      }
      scores_[at] = score;
    }
    const long least = std::ranges::min(scores_);
    std::size_t to_skip =
        problem_.ranking.random_ties ? random.below(std::ranges::count(scores_, least)) : 0;
    std::size_t best = 0;
    while (scores_[best] != least || to_skip-- > 0) ++best;
    winners_.push_back({contenders[best].column, least - contenders[best].handicap});
  }

  void finish(std::vector<Tally::Key>& winners) override { winners.swap(winners_); }

 private:
  const CountProblem& problem_;
  std::vector<const Word*> columns_;
  std::vector<long> scores_;
  std::vector<Tally::Key> winners_;
};

}  // namespace

NewFinder popcount_finders(const CountProblem& problem, const RunControl& /*run*/) {
  return [&problem] { return std::make_unique<PopcountFinder>(problem); };
}

}  // namespace overfit
