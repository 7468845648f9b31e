#include "counting/sample/walk/walk_cost.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

#include "core/bits.hpp"
#include "counting/sample/subset_draw.hpp"
#include "counting/sample/walk/lanes.hpp"
#include "counting/sample/walk/patches.hpp"
#include "counting/sample/walk/walk.hpp"

namespace overfit::graph_walk {
namespace {

struct WalkSize {
  long flips;
  long steps;
  long blocks;
  /// How many contenders have the least score, on average.
  long tied;
  /// How many come so near to it that their blocks are walked.
  long near;
};

SampleCost cost_of(const CountingJob& job, const WalkSize& size) {
  constexpr long lanes = lane_count;
  const long objects = job.split.objects();
  const long columns = std::ssize(job.ranking.contenders);
  const auto words = static_cast<long>(words_for(objects));
  // More objects push the rows out of one cache, and then out of the next.
  const long per_flip = 2 + (objects > 250 ? 1 : 0) + (objects > 1500 ? 2 : 0);
  const long walking = (2 * size.steps + 25 * size.blocks) * (1 + 100 * size.near / columns) / 100;
  const long batch = per_flip * size.flips + 15 * size.blocks + walking;

  const bool random = job.ranking.random_ties;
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
Pilot run_pilot(const CountingJob& job) {
  constexpr long trials = 4;
  const Word reverse = side_is_training(job.split) ? 0 : ~Word{0};
  std::array<SubsetDraw, trials> sides;
  for (long trial = 0; trial < trials; ++trial) {
    RandomStream random(0, trial);
    sides[trial].draw(random, job.split.objects(), side_size(job.split));
  }
  std::array<long, trials> least{};
  least.fill(std::numeric_limits<long>::max());
  std::array<long, trials> tied{};
  for (const auto& [column, handicap] : job.ranking.contenders) {
    const BitSpan bits = job.matrix.bits(column);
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
long contenders_near(const CountingJob& job, long score) {
  constexpr long above_the_core = 8;
  const long objects = job.split.objects();
  const long spread = job.split.train() * job.split.control() / objects + 1;
  return std::ranges::count_if(job.ranking.contenders, [&](const Contender& contender) {
    const long m = job.matrix.errors(contender.column);
    const long gap = m * job.split.train() / objects + contender.handicap - above_the_core - score;
    return gap <= 0 || gap * gap * objects <= 10 * spread * m * (objects - m) / objects;
  });
}

}  // namespace

SampleCost least_cost(const CountingJob& job) {
  const long columns = std::ssize(job.ranking.contenders);
  return cost_of(job, {.flips = 0,
                       .steps = columns,
                       .blocks = columns / long{largest_patch} + 1,
                       .tied = 1,
                       .near = 0});
}

std::optional<SampleCost> probed_cost(const CountingJob& job, const CountOptions& options) {
  const long objects = job.split.objects();
  if (objects > most_objects) return std::nullopt;
  const long columns = std::ssize(job.ranking.contenders);
  // Few enough to cost little where the columns turn out to be scattered.
  const long probes = std::clamp(std::min((1L << 15) / objects, columns / 2048), 2L, 16L);
  const Walk pieces = find_walk(job, columns / probes + 1, options.run);
  const auto in_all = [&](std::size_t count) -> long { return count * columns / pieces.columns; };
  const Pilot pilot = run_pilot(job);
  const WalkSize size{in_all(pieces.flips.size()), in_all(pieces.steps.size()),
                      in_all(pieces.blocks.size()), pilot.tied, contenders_near(job, pilot.least)};
  // Vectors that grow may hold twice their size.
  const long bytes = 2 * (4 * size.flips + 8 * size.steps + 128 * size.blocks) + 32 * columns +
                     2 * objects * long{sizeof(Row)};
  if (bytes > options.limits.max_memory_bytes) return std::nullopt;
  return cost_of(job, size);
}

}  // namespace overfit::graph_walk
