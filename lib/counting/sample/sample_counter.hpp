// What plain and deep-tail sampling share: finding the winner of a drawn partition, and tallying.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/bits.hpp"
#include "counting/engine.hpp"
#include "counting/sample/random_stream.hpp"
#include "counting/sample/scores.hpp"
#include "overfit/counting/sampling_options.hpp"

namespace overfit {

/// A partition is drawn as its smaller *side*: the training set, or else the control set.
[[nodiscard]] inline bool side_is_training(Split split) { return split.train() <= split.control(); }
[[nodiscard]] inline long side_size(Split split) {
  return side_is_training(split) ? split.train() : split.control();
}

[[nodiscard]] ScoreTable score_table(const CountingJob& job);

/// Applies a job's rule to one partition after another. Each thread needs its own.
class WinnerFinder {
 public:
  WinnerFinder(const CountingJob& job, const ScoreTable& table);

  /// The winner, given the side as bits or as a list. Only random ties draw from `random`.
  Tally::Key from_bits(BitSpan side, RandomStream& random);
  Tally::Key from_members(std::span<const std::uint32_t> side, RandomStream& random);

 private:
  Tally::Key winner(std::size_t groups, RandomStream& random);

  const Ranking& ranking_;
  const ScoreTable& table_;
  std::vector<ChosenGroup> chosen_;
  std::vector<std::int32_t> scores_;
};

/// Draws one sample, and returns the outcome to count, if any.
using SampleTrial = std::function<std::optional<Tally::Key>(RandomStream&)>;

/// Runs the numbered samples in chunks, with one trial from `new_trial` for each thread. `method`
/// and `target` tell these trials from others with the same job and sampling.
[[nodiscard]] Tally count_samples(const CountingJob& job, const CountOptions& options,
                                  const SamplingOptions& sampling, std::string_view method,
                                  std::string_view target, long operations_each,
                                  const std::function<SampleTrial()>& new_trial);

}  // namespace overfit
