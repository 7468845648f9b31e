#pragma once

namespace overfit::benchmark {

/// The uniform functional by `event` and by BuDDy, in the body and in the tail.
void event_table();

/// The most objects for which `event` is forecast to take a minute of two cores, in 4 GB.
void reach_table();

}  // namespace overfit::benchmark
