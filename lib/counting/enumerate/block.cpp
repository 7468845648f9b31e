#include "counting/enumerate/block.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace overfit::enumeration {
namespace {

/// A partition goes to the first candidate that reaches the score.
class PriorityCounter final : public BlockCounter {
 public:
  PriorityCounter(const Board& problem_board, std::size_t row_budget_bytes)
      : BlockCounter(problem_board, row_budget_bytes), wins_(problem_board.outcome_count()) {}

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

/// A partition is shared by all candidates that reach the score. That takes two passes over them:
/// the first finds how many tie on each partition, and the second counts each one's partitions by
/// that number.
class SharedTieCounter final : public BlockCounter {
 public:
  SharedTieCounter(const Board& problem_board, std::size_t row_budget_bytes)
      : BlockCounter(problem_board, row_budget_bytes),
        class_of_partition_(rows().longest() * Line::bit_count),
        class_of_size_(problem_board.start().size() + 1) {}

  void flush(Tally& tally) override {
    for (const auto& [outcome, by_class] : wins_) {
      for (std::size_t c = 1; c < by_class.size(); ++c) {
        if (by_class[c] != 0) tally.add(board().key_of(outcome, size_of_class_[c]), by_class[c]);
      }
    }
    wins_.clear();
  }

 private:
  std::uint64_t award(std::span<const Live> candidates, long j, long score) override {
    const auto row_of = [&](const Live& candidate) {
      rows().keep_to_budget();
      return rows().at_most(j, candidate.contender, score - candidate.score);
    };
    std::uint64_t operations = candidates.size() * (30 + 15 * open().lines.size());
    digits_ = std::bit_width(candidates.size());
    sizes_.assign(rows().longest() * digits_, Line{});
    winners_.clear();
    for (const Live& candidate : candidates) {
      if (add_to_sizes(row_of(candidate))) winners_.push_back(candidate);
    }
    classify_partitions();
    for (const Live& winner : winners_) {
      auto& by_class = wins_[board().outcome(winner.contender, score)];
      by_class.resize(size_of_class_.size());
      operations += 2 * count_by_class(row_of(winner), by_class.data());
    }
    close_awarded();
    return operations;
  }

  /// Adds 1 to the size of each open partition in the row, and says whether there was any.
  bool add_to_sizes(const Line* row) {
    bool any = false;
    for (const std::uint32_t line : open().lines) {
      Line carry = open().bits[line];
      for (std::size_t w = 0; w < Line::word_count; ++w) carry.words[w] &= row[line].words[w];
      for (Line* digit = &sizes_[line * digits_]; !is_empty(carry); ++digit) {
        any = true;
        for (std::size_t w = 0; w < Line::word_count; ++w) {
          digit->words[w] ^= carry.words[w];
          carry.words[w] &= ~digit->words[w];
        }
      }
    }
    return any;
  }

  /// Sizes are numbered as they turn up, so that a few large ones need no large tables.
  void classify_partitions() {
    for (const std::uint32_t line : open().lines) {
      std::uint32_t* classes = &class_of_partition_[line * Line::bit_count];
      std::fill_n(classes, Line::bit_count, 0);
      for (std::size_t digit = 0; digit < digits_; ++digit) {
        for_each_bit(sizes_[line * digits_ + digit].words,
                     [&](std::size_t bit) { classes[bit] |= 1U << digit; });
      }
      for_each_bit(open().bits[line].words, [&](std::size_t bit) {
        const std::uint32_t size = classes[bit];
        if (size != 0 && class_of_size_[size] == 0) {
          class_of_size_[size] = static_cast<std::uint32_t>(size_of_class_.size());
          size_of_class_.push_back(size);
        }
        classes[bit] = class_of_size_[size];
      });
    }
  }

  /// Returns the number of partitions counted.
  std::uint64_t count_by_class(const Line* row, std::uint64_t* by_class) {
    std::uint64_t counted = 0;
    for (const std::uint32_t line : open().lines) {
      Line won = open().bits[line];
      for (std::size_t w = 0; w < Line::word_count; ++w) won.words[w] &= row[line].words[w];
      const std::uint32_t* classes = &class_of_partition_[line * Line::bit_count];
      for_each_bit(won.words, [&](std::size_t bit) {
        ++by_class[classes[bit]];
        ++counted;
      });
    }
    return counted;
  }

  void close_awarded() {
    std::erase_if(open().lines, [&](std::uint32_t line) {
      Line& bits = open().bits[line];
      for (std::size_t digit = 0; digit < digits_; ++digit) {
        const Line& awarded = sizes_[line * digits_ + digit];
        for (std::size_t w = 0; w < Line::word_count; ++w) bits.words[w] &= ~awarded.words[w];
      }
      return is_empty(bits);
    });
  }

  static bool is_empty(const Line& line) {
    Word any = 0;
    for (const Word word : line.words) any |= word;
    return any == 0;
  }

  /// The sizes of the tied sets in binary: for each line, a Line for each of `digits_` digits.
  std::vector<Line> sizes_;
  std::size_t digits_ = 0;
  std::vector<Live> winners_;
  std::vector<std::uint32_t> class_of_partition_;
  std::vector<std::uint32_t> class_of_size_;
  std::vector<std::uint32_t> size_of_class_{0};
  std::unordered_map<std::size_t, std::vector<std::uint64_t>> wins_;
};

}  // namespace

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

std::unique_ptr<BlockCounter> block_counter(const Board& board, std::size_t row_budget_bytes) {
  if (board.random_ties()) return std::make_unique<SharedTieCounter>(board, row_budget_bytes);
  return std::make_unique<PriorityCounter>(board, row_budget_bytes);
}

}  // namespace overfit::enumeration
