// Puts the contenders in an order in which each is close to the one before, in Hamming distance.
// It needs no edges, so it also serves equal rows, and a family with gaps.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "core/bits.hpp"
#include "counting/engine.hpp"

namespace overfit::graph_walk {

struct Stop {
  const Word* bits;
  std::uint32_t contender;
  /// Scratch for whoever is ordering the stops.
  std::uint32_t key = 0;
};

/// Columns that lie close together.
using Patch = std::span<Stop>;
inline constexpr std::size_t largest_patch = 256;

[[nodiscard]] inline long distance(const Word* a, const Word* b, std::size_t words) {
  long count = 0;
  for (std::size_t w = 0; w < words; ++w) count += std::popcount(a[w] ^ b[w]);
  return count;
}

/// Halves the contenders again and again across their longest extent, and visits each patch in the
/// order of a short tour. The first patch holds the contender with the least mean score. With a
/// `spacing` above 1, it makes only about one patch for that many contenders, evenly spread.
void for_each_patch(const CountProblem& problem, std::size_t spacing, const RunControl& run,
                    const std::function<void(Patch)>& visit);

}  // namespace overfit::graph_walk
