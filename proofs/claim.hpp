#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "verify/family_search.hpp"

namespace overfit::proofs {

using verify::Case;
using verify::FamilyCheck;
using verify::Judge;

/// A check over a fixed range. One size is one chunk, so it should take well under a second.
struct Grid {
  /// What the size is, such as "L".
  std::string variable;
  long first = 0;
  long last = 0;
  /// The other parameters, in words.
  std::string others;
  std::function<void(long size, Judge&)> check;
};

struct Claim {
  std::string name;
  std::string statement;
  std::string conditions;
  std::string source;
  /// A Grid, or a check that is run on each family of the search.
  std::variant<Grid, FamilyCheck> check;
  /// False for a statement that the check must refute. Such a check compares nothing else.
  bool expected = true;
  /// The theorem in proofs/coq that proves it for all sizes, if there is one.
  std::string proof;
};

using Claims = std::vector<Claim>;

inline constexpr const char* lecture = "the lecture \"Generalization Theory\"";
inline constexpr const char* vc_article = "the article on VC dimension and predictive loss";

[[nodiscard]] const Claims& catalogue();

/// Throws InputError if there is none.
[[nodiscard]] const Claim& claim_named(const std::string& name);

}  // namespace overfit::proofs
