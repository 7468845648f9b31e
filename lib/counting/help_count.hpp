#pragma once

#include "core/runs/task.hpp"

namespace overfit {

/// A helping rank's part of a count, for `Cluster::serve`.
void help_count(const runs::Task& task, const RunControl& run);

}  // namespace overfit
