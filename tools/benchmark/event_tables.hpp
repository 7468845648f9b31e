#pragma once

namespace overfit::benchmark {

/// The uniform functional by `event` and by BuDDy, in the body and in the tail.
void event_table();

/// R and the uniform functional by `event`, at sizes near the end of its reach.
void reach_table();

}  // namespace overfit::benchmark
