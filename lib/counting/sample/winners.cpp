#include "counting/sample/winners.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "core/parallel.hpp"
#include "counting/sample/scores.hpp"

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

// With the control set as the side, s = m - k + (the control objects on which a column is right).
ScoreTable score_table(const CountProblem& problem, const RunControl& run) {
  const auto& contenders = problem.ranking.contenders;
  const bool training = side_is_training(problem.split);
  const std::size_t groups = (problem.split.objects() + 3) / 4;
  constexpr std::size_t block = ScoreTable::column_block;
  ScoreTable table{.columns = (contenders.size() + block - 1) / block * block, .groups = groups};
  table.marks.resize(groups * table.columns);
  table.start.resize(table.columns, std::numeric_limits<std::int32_t>::max());
  for (std::size_t at = 0; at < contenders.size(); ++at) {
    check_stop(run);
    const auto [column, handicap] = contenders[at];
    table.start[at] =
        handicap + (training ? 0 : problem.matrix.errors(column) - problem.split.control());
    const BitSpan errors = problem.matrix.bits(column);
    for (std::size_t group = 0; group < groups; ++group) {
      const Word word = training ? errors[group / 16] : ~errors[group / 16];
      table.marks[table.index(group, at)] = word >> group % 16 * 4 & 15U;
    }
  }
  return table;
}

class TableFinder final : public WinnerFinder {
 public:
  TableFinder(const CountProblem& problem, const ScoreTable& table)
      : ranking_(problem.ranking),
        table_(table),
        chosen_(16 * words_for(problem.split.objects())),
        scores_(table.columns) {}

  void add(DrawnSide side, RandomStream& random) override {
    const std::size_t groups =
        side.members.empty() ? choose_bits(side.bits) : choose_members(side.members);
    const std::size_t best = best_column(table_, std::span(chosen_).first(groups),
                                         ranking_.random_ties ? &random : nullptr, scores_.data());
    const Contender& contender = ranking_.contenders[best];
    winners_.push_back({contender.column, scores_[best] - contender.handicap});
  }

  void finish(std::vector<Tally::Key>& winners) override { winners.swap(winners_); }

 private:
  std::size_t choose_bits(BitSpan side) {
    ChosenGroup* next = chosen_.data();
    ChosenGroup group = 0;
    for (Word word : side) {
      for (int i = 0; i < 16; ++i, word >>= 4U, group += 16) {
        *next = group + word % 16;
        next += word % 16 != 0 ? 1 : 0;
      }
    }
    return next - chosen_.data();
  }

  std::size_t choose_members(std::span<const std::uint32_t> side) {
    std::ranges::transform(side, chosen_.begin(), [](std::uint32_t object) {
      return object / 4 * 16 + (1U << object % 4);
    });
    return side.size();
  }

  const Ranking& ranking_;
  const ScoreTable& table_;
  std::vector<ChosenGroup> chosen_;
  std::vector<std::int32_t> scores_;
  std::vector<Tally::Key> winners_;
};

}  // namespace

NewFinder popcount_finders(const CountProblem& problem, const RunControl& /*run*/) {
  return [&problem] { return std::make_unique<PopcountFinder>(problem); };
}

NewFinder table_finders(const CountProblem& problem, const RunControl& run) {
  return [&problem, table = std::make_shared<const ScoreTable>(score_table(problem, run))] {
    return std::make_unique<TableFinder>(problem, *table);
  };
}

}  // namespace overfit
