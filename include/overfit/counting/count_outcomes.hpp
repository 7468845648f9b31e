#pragma once

#include <limits>
#include <string_view>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"
#include "overfit/core/rule.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/counting/sampling_options.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

enum class Engine {
  automatic,  ///< The cheapest exact engine for the job. It never samples.
  enumerate,  ///< Visits every partition. Any matrix and rule.
  sweep,      ///< Merges prefixes that have the same future. Any matrix and rule.
  chain,      ///< For columns in an order along which each object flips at most once.
  sample,     ///< Draws partitions at random, so its law is an estimate.
  event,      ///< Counts no law, only the event delta >= eps: see `count_event`.
};

/// "auto", "enumerate", and so on. Throws InputError for any other name.
[[nodiscard]] Engine engine_named(std::string_view name);

struct CountOptions {
  static constexpr long no_limit = std::numeric_limits<long>::max();

  Engine engine = Engine::automatic;
  /// A count that is estimated to take more seconds of one core is refused. The estimate counts
  /// operations, at 10^9 to the second, so it is the same on any machine and any number of threads.
  long max_work_seconds = 1000;
  /// The most memory that `sweep` and `event` may hold their states in.
  long max_memory_bytes = 4L << 30;
  /// For `Engine::sample`.
  SamplingOptions sampling;
  RunControl run;
};

/// The law of what `rule` learns, over all C(L,l) partitions. Throws InputError if the split or the
/// engine does not fit the matrix, LimitError if the job is past its limit, and Interrupted.
[[nodiscard]] OutcomeLaw count_outcomes(const ErrorMatrix& matrix, Split split, const Rule& rule,
                                        const CountOptions& options = {});

}  // namespace overfit
