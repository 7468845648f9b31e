// Tests a conjectured bound on the probability of overfitting against its exact value.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "overfit/bounds/combinatorial_bounds.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/rule.hpp"
#include "overfit/exact/quantity.hpp"
#include "overfit/exact/split.hpp"
#include "overfit/verify/search.hpp"

namespace overfit {

struct Conjecture {
  using Side = BoundDescription::Side;
  using Functional = BoundDescription::Functional;

  /// The bound on the probability: a Rational, an Enclosure, or an absent Quantity where its
  /// conditions do not hold. It must not depend on the order of the objects. Several threads call
  /// it at once, unless `RunControl::threads` is 1: then only the calling thread does. If it
  /// throws, the search ends with that exception.
  std::function<Quantity(const ErrorMatrix&, Split, const Rational& eps)> bound;
  Functional functional = Functional::overfitting;
  /// Each family comes in one order of its columns, which matters to `Rule::first`. The uniform
  /// functional has no rule.
  Rule rule = Rule::pessimistic();
  Side side = Side::upper;
};

struct ConjectureCase {
  ErrorMatrix matrix;
  Split split;
  Rational eps;
  Rational truth;
  Quantity bound;
};

struct ConjectureResult {
  /// The least one found, in L and then in D. No column or object can be dropped from it.
  std::optional<ConjectureCase> counterexample;
  /// Whether all smaller families were visited, so that no counterexample is smaller.
  bool smallest = false;
  /// Where truth and bound are closest and furthest in ratio, among the cases in which the bound
  /// holds and both are positive.
  std::optional<ConjectureCase> tightest;
  std::optional<ConjectureCase> loosest;
  std::vector<Coverage> covered;
  /// The triples (family, split, eps) that had a bound.
  std::uint64_t cases = 0;
  /// Those in which the bound's enclosure had the truth inside it.
  std::uint64_t undecided = 0;

  /// Whether there were cases, and the bound held in each. That is no proof.
  [[nodiscard]] bool passed() const { return !counterexample && undecided == 0 && cases > 0; }
};

/// Compares the bound with the exact probability on each family of the search, for every l and each
/// of `attainable_eps`. It ends with the first part of the search that has a counterexample. The
/// result does not depend on the threads. Throws InputError for a missing function, an estimate as
/// a bound, or a bad option; LimitError as in SearchOptions; and Interrupted.
[[nodiscard]] ConjectureResult check_conjecture(const Conjecture& conjecture,
                                                const SearchOptions& options = {});

}  // namespace overfit
