#pragma once

#include <string>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// What picking the top of a leaderboard costs, in plain words that hold no text of a user's. Empty
/// unless the columns have names of their own or are few, and the rule takes the best score.
[[nodiscard]] std::string leaderboard_sentences(const Analysis& analysis,
                                                std::string (*number)(const Quantity&));

}  // namespace overfit
