// Gives a functional the strongest answer within the limits: its exact law; else its exact value at
// the asked eps; else an enclosure from the columns that matter, and a sample. Operations are
// counted, and never seconds.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/partial_law.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

struct KnownLaw {
  /// Exact or sampled.
  std::optional<OutcomeLaw> law;
  std::shared_ptr<const PartialLaw> partial;
  /// Why it is not exact, and what would make it narrower.
  std::vector<Note> notes;
};

struct LawQuestion {
  Rule rule;
  /// For the notes.
  std::string_view name;
  /// Those that were asked for, reduced.
  std::vector<Rational> eps;
  /// If not, no means and no q(a) are read from the answer.
  bool wants_all = true;
  /// Nothing is read but the tails at `eps`, now or later, so the cheapest way to them will do.
  bool tails_suffice = false;
};

/// Takes the matrix, the split and the options from the analysis. Throws as `count_outcomes` does
/// if no weaker kind is accepted.
[[nodiscard]] KnownLaw strongest_law(const Analysis& analysis, const LawQuestion& question);

/// `analyze`, for a result whose uniform functional is never read at another eps.
[[nodiscard]] Analysis analyze_at_eps(const ErrorMatrix& matrix, const AnalysisOptions& options);

/// Whether R and the uniform functional may be enclosed.
[[nodiscard]] bool takes_enclosures(const AnalysisOptions& options);

/// The seconds that a step may take if it buys little.
[[nodiscard]] long small_share_of_work(const CountOptions& options);

/// A refusal whose first advice is to accept a weaker kind.
[[nodiscard]] Note advising_accept(const Note& refusal, std::string_view advice);

}  // namespace overfit
