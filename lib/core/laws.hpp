#pragma once

#include "overfit/core/outcome_law.hpp"
#include "overfit/core/rule.hpp"

namespace overfit {

/// The `Provenance::engine` of a law whose matrix holds only the columns that were met.
inline constexpr const char* learner_engine = "learner";

/// Throws InputError unless the uniform law is one, and of the same columns and split.
void check_laws(const Laws& laws);

/// The rule that a law names. One that its name does not define, such as a penalised rule or a
/// learner, keeps the name and cannot be counted again.
[[nodiscard]] Rule rule_of(const Provenance& source);

}  // namespace overfit
