// Random ties take two passes over the candidates: the first finds how many tie on each partition,
// and the second counts each one's partitions by that number.
#include <algorithm>
#include <unordered_map>

#include "counting/enumerate/block.hpp"

namespace overfit::enumeration {
namespace {

class SharedTieCounter final : public BlockCounter {
 public:
  SharedTieCounter(const Board& job_board, std::size_t row_budget_bytes)
      : BlockCounter(job_board, row_budget_bytes),
        class_of_partition_(rows().longest() * Line::bit_count),
        class_of_size_(job_board.start().size() + 1) {}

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

std::unique_ptr<BlockCounter> count_shared_ties(const Board& board, std::size_t row_budget_bytes) {
  return std::make_unique<SharedTieCounter>(board, row_budget_bytes);
}

}  // namespace overfit::enumeration
