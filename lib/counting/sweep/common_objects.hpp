// From the last level to the tally: the objects on which all contenders agree, in closed form.
#pragma once

#include "counting/sweep/law_recurrence.hpp"
#include "counting/sweep/level.hpp"
#include "counting/tally.hpp"

namespace overfit::sweep {

/// Requires the level numbered `recurrence.depth()`, or a shard of it.
[[nodiscard]] Tally count_common_objects(const LawRecurrence& recurrence, const Level& level,
                                         const RunControl& run);

/// The work that `count_common_objects` spends on a state, in the units of Forecast.
[[nodiscard]] double common_object_operations(const LawRecurrence& recurrence, const State& state);

}  // namespace overfit::sweep
