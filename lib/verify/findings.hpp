// What a check has found, as plain data that merges in any order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "overfit/exact/numbers.hpp"
#include "verify/small_family.hpp"

namespace overfit::verify {

struct Case {
  /// The parameters, and what is compared.
  std::string text;
  /// These are for a case about a family; otherwise it has no columns.
  SmallFamily family;
  long train = 0;
  Rational eps;
};

/// L, D and the number of the chunk. Of two cases that are otherwise as good, the lower is kept.
using Rank = std::array<long, 3>;

/// One comparison: left <= right, or left = right.
struct Witness {
  Rank rank{};
  Case where;
  Rational left;
  Rational right;
  bool equality = false;
  /// The sides are ends of enclosures: those that settle the comparison.
  bool rounded = false;
};

struct Findings {
  std::uint64_t families = 0;
  std::uint64_t cases = 0;
  std::uint64_t undecided = 0;
  /// The largest and the least left / right among the inequalities that hold with left > 0. Those
  /// between word-sized counts are not considered for the least.
  std::optional<Witness> tightest;
  std::optional<Witness> loosest;
  std::optional<Witness> counterexample;

  /// Commutative and associative over the chunks of one stage, since their ranks differ.
  void merge(const Findings& other);
};

/// Whether a case with these sides and this rank takes the place of the one held.
[[nodiscard]] bool is_tighter(const Rational& left, const Rational& right, const Rank& rank,
                              const std::optional<Witness>& held);
[[nodiscard]] bool is_looser(const Rational& left, const Rational& right, const Rank& rank,
                             const std::optional<Witness>& held);

}  // namespace overfit::verify
