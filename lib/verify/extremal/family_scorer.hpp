// The exact pessimistic R of one family after another, within an allowance of operations.
#pragma once

#include <optional>

#include "overfit/counting/count_outcomes.hpp"
#include "verify/extremal/problem.hpp"
#include "verify/extremal/row_blocks.hpp"

namespace overfit::verify {

struct Allowance {
  long operations = 0;
  /// Whether a family with too many kinds of rows for a BlockCounter goes to the counting engines.
  /// Their forecast alone can take a good part of a second.
  bool engines = false;
};

class FamilyScorer {
 public:
  FamilyScorer(const ExtremalProblem& problem, Allowance allowance, const RunControl& run);

  /// Nothing if that would pass the allowance.
  [[nodiscard]] std::optional<Rational> score(const DigitColumns& columns);

 private:
  [[nodiscard]] std::optional<Rational> by_blocks(DigitColumns columns);
  [[nodiscard]] std::optional<Rational> by_engines(const DigitColumns& columns);

  const ExtremalProblem& problem_;
  Allowance left_;
  Integer partitions_;
  std::optional<BlockCounter> counter_;
  CountOptions counting_;
};

}  // namespace overfit::verify
