#pragma once

#include <cstddef>

#include "counting/engine.hpp"
#include "counting/sample/terms/conditions.hpp"
#include "counting/sample/terms/term.hpp"

namespace overfit::deep_tail {

/// Narrows a contender's term by a duel with the rival that looks hardest, slice by slice, until
/// the slices that are left weigh at most a sixteenth of it or `negligible`, or the next would pass
/// `most_summands`. Returns the summands that it took.
long add_duel(const CountingJob& job, const Conditions& conditions, std::size_t contender,
              const Integer& negligible, long most_summands, Term& term);

}  // namespace overfit::deep_tail
