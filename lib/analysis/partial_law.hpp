// What is counted of a rule's law where the whole of it is out of reach.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

struct PartialLaw {
  /// Its engine is the one that found the exact `tails`, if there are any.
  Provenance source;
  /// P[delta >= eps] at some eps, each counted or sampled on its own.
  std::map<Rational, Quantity> tails;

  /// The columns that matter most, or none. A column outside them that wins overfits at least as
  /// much as the one that it displaces.
  std::vector<std::size_t> leading;
  /// Of the rule with the other columns barred. A single column may lack it.
  std::optional<OutcomeLaw> leading_law;
  /// If some lead: for each other column, at least the probability that it is among the winners.
  /// For those that lead, 0.
  std::vector<Rational> chances;
};

/// It holds the laws and nothing else.
[[nodiscard]] inline Analysis analysis_of(const Laws& laws) {
  return {laws.law.matrix(), laws.law.split(), {}, laws.law, laws.uniform_law};
}

/// Where the law of an analysis's rule came from. Throws InputError if nothing of it was counted.
[[nodiscard]] const Provenance& source_of(const Analysis& analysis);

}  // namespace overfit
