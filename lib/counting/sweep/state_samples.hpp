// Two independent samples of a level's states.
//
// Two prefixes that would merge are seldom both in a sample, so its weights alone would count
// prefixes and not states. But the weights also say how many states the two samples should share.
// If they share more, there are fewer states by that factor: this is capture and recapture.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "counting/sweep/level.hpp"

namespace overfit::sweep {

struct SampledState {
  State* state = nullptr;
  /// States of one stratum are about equally likely to be met.
  std::uint32_t stratum = 0;
  /// In each sample, how many states it stands for, or 0 if it is not in it.
  std::array<double, 2> weights{};

  [[nodiscard]] double weight() const { return (weights[0] + weights[1]) / 2; }
};

using StateSamples = std::vector<SampledState>;

[[nodiscard]] std::uint32_t stratum_of(const Recurrence& recurrence, Key key);

/// Of each sample. The square root of a stratum's true size is enough for the samples to meet.
struct SampleSizes {
  double times_the_root;
  double fewest_in_all;
  double most_in_all;
};

/// Returns whether any state was left out.
bool thin(StateSamples& samples, const SampleSizes& sizes, Word seed);

/// Corrects the weights, and returns the share of the total weight that is left.
double allow_for_unseen_merges(StateSamples& samples);

}  // namespace overfit::sweep
