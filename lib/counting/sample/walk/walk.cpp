#include "counting/sample/walk/walk.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "core/bits.hpp"
#include "counting/sample/subset_draw.hpp"
#include "counting/sample/walk/lanes.hpp"
#include "counting/sample/walk/patches.hpp"

namespace overfit::graph_walk {
namespace {

class WalkBuilder {
 public:
  explicit WalkBuilder(const CountProblem& problem)
      : contenders_(problem.ranking.contenders),
        words_(words_for(problem.split.objects())),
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

struct WalkSize {
  long flips;
  long steps;
  long blocks;
  /// How many contenders have the least score, on average.
  long tied;
  /// How many come so near to it that their blocks are walked.
  long near;
};

SampleCost cost_of(const CountProblem& problem, const WalkSize& size) {
  constexpr long lanes = lane_count;
  const long objects = problem.split.objects();
  const long columns = std::ssize(problem.ranking.contenders);
  const auto words = static_cast<long>(words_for(objects));
  // More objects push the rows out of one cache, and then out of the next.
  const long per_flip = 2 + (objects > 250 ? 1 : 0) + (objects > 1500 ? 2 : 0);
  const long walking = (2 * size.steps + 25 * size.blocks) * (1 + 100 * size.near / columns) / 100;
  const long batch = per_flip * size.flips + 15 * size.blocks + walking;

  const bool random = problem.ranking.random_ties;
  const long replayed = std::min({size.blocks, 3 + size.tied / 8, random ? size.blocks : 40});
  const long replay = replayed * (size.steps / size.blocks + 10);
  const long naming = random ? 2 * replay + 8 * size.tied : replay;
  return {.set_up = Integer(columns) * (200 + 25 * words) + 6 * (size.flips + size.steps) + batch,
          .each = 30 + objects * per_flip / 24 + batch / lanes + naming,
          .finders = walk_finders,
          .together = lanes};
}

struct Pilot {
  long least;
  long tied;
};

/// Means over a few partitions.
Pilot run_pilot(const CountProblem& problem) {
  constexpr long trials = 4;
  const Word reverse = side_is_training(problem.split) ? 0 : ~Word{0};
  std::array<SubsetDraw, trials> sides;
  for (long trial = 0; trial < trials; ++trial) {
    RandomStream random(0, trial);
    sides[trial].draw(random, problem.split.objects(), side_size(problem.split));
  }
  std::array<long, trials> least{};
  least.fill(std::numeric_limits<long>::max());
  std::array<long, trials> tied{};
  for (const auto& [column, handicap] : problem.ranking.contenders) {
    const BitSpan bits = problem.matrix.bits(column);
    for (long trial = 0; trial < trials; ++trial) {
      long score = handicap;
      for (std::size_t w = 0; w < bits.size(); ++w) {
        score += std::popcount(bits[w] & (sides[trial].bits()[w] ^ reverse));
      }
      if (score > least[trial]) continue;
      tied[trial] = score < least[trial] ? 1 : tied[trial] + 1;
      least[trial] = score;
    }
  }
  return {std::reduce(least.begin(), least.end()) / trials,
          std::reduce(tied.begin(), tied.end()) / trials};
}

/// The contenders whose block's core is within about three standard deviations of a score.
long contenders_near(const CountProblem& problem, long score) {
  constexpr long above_the_core = 8;
  const long objects = problem.split.objects();
  const long spread = problem.split.train() * problem.split.control() / objects + 1;
  return std::ranges::count_if(problem.ranking.contenders, [&](const Contender& contender) {
    const long m = problem.matrix.errors(contender.column);
    const long gap =
        m * problem.split.train() / objects + contender.handicap - above_the_core - score;
    return gap <= 0 || gap * gap * objects <= 10 * spread * m * (objects - m) / objects;
  });
}

}  // namespace

Walk find_walk(const CountProblem& problem, std::size_t spacing, const RunControl& run) {
  WalkBuilder builder(problem);
  for_each_patch(problem, spacing, run, [&](Patch patch) {
    if (spacing > 1) builder.jump_to(patch.front().bits);
    builder.add(patch);
  });
  return std::move(builder).build();
}

SampleCost least_cost(const CountProblem& problem) {
  const long columns = std::ssize(problem.ranking.contenders);
  return cost_of(problem, {.flips = 0,
                           .steps = columns,
                           .blocks = columns / long{largest_patch} + 1,
                           .tied = 1,
                           .near = 0});
}

std::optional<SampleCost> probed_cost(const CountProblem& problem, const CountOptions& options) {
  const long objects = problem.split.objects();
  if (objects > most_objects) return std::nullopt;
  const long columns = std::ssize(problem.ranking.contenders);
  // Few enough to cost little where the columns turn out to be scattered.
  const long probes = std::clamp(std::min((1L << 15) / objects, columns / 2048), 2L, 16L);
  const Walk pieces = find_walk(problem, columns / probes + 1, options.run);
  const auto in_all = [&](std::size_t count) -> long { return count * columns / pieces.columns; };
  const Pilot pilot = run_pilot(problem);
  const WalkSize size{in_all(pieces.flips.size()), in_all(pieces.steps.size()),
                      in_all(pieces.blocks.size()), pilot.tied,
                      contenders_near(problem, pilot.least)};
  // Vectors that grow may hold twice their size.
  const long bytes = 2 * (4 * size.flips + 8 * size.steps + 128 * size.blocks) + 32 * columns +
                     2 * objects * long{sizeof(Row)};
  if (bytes > options.limits.max_memory_bytes) return std::nullopt;
  return cost_of(problem, size);
}

}  // namespace overfit::graph_walk
