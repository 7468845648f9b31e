#include "counting/sample/walk/walk.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/bits.hpp"
#include "counting/sample/walk/patches.hpp"

namespace overfit::graph_walk {
namespace {

class WalkBuilder {
 public:
  explicit WalkBuilder(const CountingJob& job)
      : contenders_(job.ranking.contenders),
        words_(words_for(job.split.objects())),
        core_(words_) {}

  /// Goes to a column at no cost.
  void jump_to(const Word* bits) { core_.assign(bits, bits + words_); }

  void add(Patch patch) {
    while (!patch.empty()) {
      const std::size_t size = block_size(patch);
      add_block(patch.first(size));
      patch = patch.subspan(size);
    }
  }

  Walk build() && { return std::move(walk_); }

 private:
  /// Past this, a new block costs less than the steps to the next column.
  static constexpr long longest_hop = 24;

  [[nodiscard]] long handicap(const Stop& stop) const {
    return contenders_[stop.contender].handicap;
  }

  /// How many of the first stops keep their scores within a byte.
  std::size_t block_size(Patch patch) {
    const Word* origin = patch.front().bits;
    varying_.assign(words_, 0);
    long least = handicap(patch.front());
    long most = least;
    std::size_t size = 1;
    for (; size < patch.size(); ++size) {
      const Stop& stop = patch[size];
      if (distance(patch[size - 1].bits, stop.bits, words_) > longest_hop) break;
      for (std::size_t w = 0; w < words_; ++w) varying_[w] |= stop.bits[w] ^ origin[w];
      least = std::min(least, handicap(stop));
      most = std::max(most, handicap(stop));
      if (count_bits(varying_) + most - least >= Walk::no_column) break;
    }
    return size;
  }

  template <typename Visit>
  void for_each_row(const Word* from, const Word* to, Visit visit) const {
    for (std::size_t w = 0; w < words_; ++w) {
      for (Word rest = from[w] ^ to[w]; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        visit(row_of(w * word_bits + bit, (to[w] >> bit & 1U) != 0));
      }
    }
  }

  void add_block(Patch stops) {
    last_core_.swap(core_);
    jump_to(stops.front().bits);
    Walk::Block block{.first_flip = walk_.flips.size(),
                      .first_step = walk_.steps.size(),
                      .handicap = static_cast<std::int32_t>(handicap(stops.front())),
                      .first_contender = stops.front().contender};
    for (const Stop& stop : stops) {
      for (std::size_t w = 0; w < words_; ++w) core_[w] &= stop.bits[w];
      block.handicap = std::min<long>(block.handicap, handicap(stop));
      block.first_contender = std::min(block.first_contender, stop.contender);
    }
    for_each_row(last_core_.data(), core_.data(),
                 [&](std::uint32_t row) { walk_.flips.push_back(row); });

    const auto step = [&](std::uint32_t row) {
      walk_.steps.push_back({Walk::no_column, row});
      walk_.contenders.push_back(0);
    };
    const Word* position = core_.data();
    if (distance(position, stops.front().bits, words_) == 0) step(0);
    for (const Stop& stop : stops) {
      for_each_row(std::exchange(position, stop.bits), stop.bits, step);
      walk_.steps.back().lift = handicap(stop) - block.handicap;
      walk_.contenders.back() = stop.contender;
    }
    block.flips = walk_.flips.size() - block.first_flip;
    block.steps = walk_.steps.size() - block.first_step;
    walk_.blocks.push_back(block);
    walk_.columns += stops.size();
  }

  const std::vector<Contender>& contenders_;
  std::size_t words_;
  std::vector<Word> core_;
  std::vector<Word> last_core_;
  std::vector<Word> varying_;
  Walk walk_;
};

}  // namespace

Walk find_walk(const CountingJob& job, std::size_t spacing, const RunControl& run) {
  WalkBuilder builder(job);
  for_each_patch(job, spacing, run, [&](Patch patch) {
    if (spacing > 1) builder.jump_to(patch.front().bits);
    builder.add(patch);
  });
  return std::move(builder).build();
}

}  // namespace overfit::graph_walk
