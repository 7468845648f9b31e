// Any learning method, given as a function, in place of a rule that picks a column of a matrix.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/outcome_law.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/counting/sampling_options.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

/// Takes the l training objects, ascending and counted from 0. Returns, for each of the L objects,
/// whether what it learned errs on it. The answer must depend on the training set alone.
using Learner = std::function<std::vector<bool>(const std::vector<long>& training)>;

struct LearnerOptions {
  /// The law's `Provenance::rule`. It may not be a name that `Rule::named` knows.
  std::string name = "learner";
  /// Draws the partitions that `Engine::sample` draws. If absent, all C(L,l) are visited.
  std::optional<SamplingOptions> sampling;
  /// A job that needs more calls is refused before the first.
  long max_calls = 1'000'000;
  /// If false, every call is made on the calling thread, whatever `run.threads` is.
  bool thread_safe = false;
  /// For the law's matrix: one for each object, or none at all.
  std::vector<std::string> object_ids;
  /// Its checkpoint is not used.
  RunControl run;
};

/// The law of a learner, which is called once for each partition. Its engine is "learner". Its
/// matrix is the family that was really used: the distinct answers by error count, then by their
/// sets of errors in lexicographic order, named a1, a2, ... A sample may miss part of that family.
///
/// For the whole ladder, `analyze` the `analysis_of` this law.
///
/// Takes O(L) steps besides each call. Throws InputError for an answer that is not L long,
/// LimitError past `max_calls` or the limits of ErrorMatrix, Interrupted, and what `learner`
/// throws.
[[nodiscard]] OutcomeLaw count_learner(const Learner& learner, Split split,
                                       const LearnerOptions& options = {});

}  // namespace overfit
