#include "core/runs/task.hpp"

#include "core/runs/checkpoint.hpp"
#include "core/runs/cluster.hpp"

namespace overfit::runs {

const Numbers* fixed_layout(const RunControl& run, const Task& task) {
  if (is_helper(run)) return &run.cluster->assignment().task.layout;
  const Section* section = run.checkpoint ? run.checkpoint->resume(task) : nullptr;
  return section == nullptr ? nullptr : &section->layout;
}

void settle_layout(const RunControl& run, Task& task) {
  if (const Numbers* layout = fixed_layout(run, task)) task.layout = *layout;
}

}  // namespace overfit::runs
