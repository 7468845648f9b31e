// What an analysis knows, apart from the values that are read from it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

struct LeadingCount {
  /// The columns that matter most. A column outside them that wins overfits at least as much as the
  /// one that it displaces.
  std::vector<std::size_t> columns;
  /// Of the rule with the other columns barred. A single column may lack it.
  std::optional<OutcomeLaw> law;
  /// For each other column, at least the probability that it is among the winners. For those that
  /// lead, 0.
  std::vector<Rational> chances;

  /// The sum of the chances, which may pass 1.
  [[nodiscard]] Rational width() const;
};

/// Such a law's matrix holds only the columns that its sample met.
[[nodiscard]] bool is_sampled_learner(const OutcomeLaw& law);

/// Whether the engine `event` counted some.
[[nodiscard]] bool has_counted_tails(const Known& known);

/// The rule that a law names. One that its name does not define, such as a penalised rule or a
/// learner, keeps the name and cannot be counted again.
[[nodiscard]] Rule rule_of(const Provenance& source);

/// Throws InputError if nothing is known of the rule, or if the two laws do not belong together.
void check_known(const Analysis& analysis);

/// Whether R and the uniform functional may be of a weaker kind.
[[nodiscard]] bool takes_enclosures(const AnalysisOptions& options);

/// What is accepted again when the analysis is used again: exact, unless it fell back.
[[nodiscard]] Accept lasting_accept(const Analysis& analysis);

}  // namespace overfit
