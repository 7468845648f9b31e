// The search of SearchOptions, for any check of one family.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "overfit/verify/verify.hpp"
#include "verify/findings.hpp"
#include "verify/stage.hpp"

namespace overfit::verify {

/// In a part of over 100,000 families, about one in this many is checked thoroughly.
inline constexpr long thorough_one_in = 4096;

/// A check may keep its costly comparisons for the calls with `thorough`. Each case that it
/// describes carries the family.
using FamilyCheck = std::function<void(const SmallFamily&, bool thorough, Judge&)>;

struct SearchOutcome {
  Findings findings;
  std::vector<Coverage> covered;
  /// No family below the counterexample was left out.
  bool smallest = false;
  /// Some families were not checked thoroughly.
  bool thinned = false;
};

/// The largest L of the search.
[[nodiscard]] long most_objects(const SearchOptions& options);

/// Throws what the search would for these options, at no cost.
void check_search_options(const SearchOptions& options);

/// Ends with the first part that has a counterexample, and shrinks that. `name` is for progress.
[[nodiscard]] SearchOutcome search_families(const std::string& name, const FamilyCheck& check,
                                            const SearchOptions& options, const RunControl& run);

/// A helping rank's share of one part of `search_families`, whose `name` was `recipe.claim`.
void help_search(const Recipe& recipe, const FamilyCheck& check, const RunControl& run);

}  // namespace overfit::verify
