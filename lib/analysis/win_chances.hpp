// Upper limits on the probability that a column wins, from how often it keeps up with one rival.
#pragma once

#include <cstddef>
#include <vector>

#include "counting/engine.hpp"

namespace overfit {

/// For each column, at least the probability that it is among the winners, and at most 1. `order`
/// lists the contenders by their places in the ranking; its first few serve as rivals. From its
/// start on, `exact_operations` go into exact counts, and the rest get Chernoff's bound.
[[nodiscard]] std::vector<Rational> win_chances(const CountingJob& job,
                                                const std::vector<std::size_t>& order,
                                                const RunControl& run,
                                                long exact_operations = 200'000'000);

}  // namespace overfit
