#pragma once

#include "verify/family_search.hpp"
#include "verify/stage.hpp"

namespace overfit::verify {

/// A helping rank's share of one part of `search_families`, whose `name` was `recipe.claim`.
void help_search(const Recipe& recipe, const FamilyCheck& check, const RunControl& run);

}  // namespace overfit::verify
