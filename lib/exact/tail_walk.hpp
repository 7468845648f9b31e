#pragma once

#include <functional>

#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

/// Calls visit(m, C(L,l) H(m, eps)) for m = 0, ..., L: the number of partitions on which one
/// classifier with m errors overfits. Each step costs a few products of a count by a word.
void for_each_overfitting_count(Split split, const Rational& eps,
                                const std::function<void(long, const Integer&)>& visit);

}  // namespace overfit
