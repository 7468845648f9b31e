#pragma once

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
  Engine engine = Engine::automatic;
  /// For each count, which is also held to what is left on `run.meter`. The memory is that of an
  /// engine's states and tables.
  Limits limits;
  /// For `Engine::sample`.
  SamplingOptions sampling;
  RunControl run;
};

/// The law of what `rule` learns, over all C(L,l) partitions. Throws InputError if the split or the
/// engine does not fit the matrix, LimitError if the job is past its limit, and Interrupted.
[[nodiscard]] OutcomeLaw count_outcomes(const ErrorMatrix& matrix, Split split, const Rule& rule,
                                        const CountOptions& options = {});

}  // namespace overfit
