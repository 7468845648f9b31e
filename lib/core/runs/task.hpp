// A piece of work that is saved in one section of a checkpoint, and shared among ranks.
#pragma once

#include <string>

#include "core/runs/bytes.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit::runs {

struct Task {
  /// Such as "enumerate". If the meaning of its layout or of its saved work ever changes, the new
  /// form needs a new name.
  std::string method;
  /// All that fixes the result, and enough for another rank to take part.
  std::string subject;
  /// What tuning may change, such as the size of a chunk. A resumed task keeps its old layout.
  Numbers layout;
};

/// If not, nothing reads a task's subject.
[[nodiscard]] inline bool is_saved_or_shared(const RunControl& run) {
  return run.checkpoint || run.cluster;
}

/// The layout that the checkpoint or the leading rank has fixed for the task, or else null.
[[nodiscard]] const Numbers* fixed_layout(const RunControl& run, const Task& task);

/// Takes on the fixed layout, if there is one.
void settle_layout(const RunControl& run, Task& task);

}  // namespace overfit::runs
