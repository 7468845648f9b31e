// What plain and deep-tail sampling share: running the numbered samples, and tallying winners.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "core/runs/task.hpp"
#include "counting/engine.hpp"
#include "counting/sample/random_stream.hpp"
#include "counting/sample/winners.hpp"
#include "overfit/counting/count_outcomes.hpp"

namespace overfit {

struct Trial {
  /// It lasts until the next draw.
  DrawnSide side;
  /// If given, the sample is counted only when this column wins.
  std::optional<std::size_t> wanted;
};

/// Each thread has its own.
using TrialDraw = std::function<Trial(RandomStream&)>;

/// `method` and `target` tell these trials from others with the same problem and sampling. The
/// layout is `chunk_size` and then `tuning`, unless a checkpoint or the leading rank has fixed it.
[[nodiscard]] runs::Task sampling_task(const CountProblem& problem, const CountOptions& options,
                                       std::string_view method, std::string_view target,
                                       long chunk_size, runs::Numbers tuning = {});

[[nodiscard]] Tally count_samples(const CountProblem& problem, const CountOptions& options,
                                  const runs::Task& task, const NewFinder& new_finder,
                                  const std::function<TrialDraw()>& new_draw);

}  // namespace overfit
