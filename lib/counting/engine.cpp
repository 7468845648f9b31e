#include "counting/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "overfit/exact/error.hpp"

namespace overfit {

CountProblem count_problem(const ErrorMatrix& matrix, Split split, const Rule& rule) {
  return {matrix, split, rank_columns(rule, matrix, split),
          fmt::format("counting ({})", rule.name())};
}

Integer operations_allowed(const CountOptions& options) {
  const Integer for_a_count = Integer(options.limits.max_work_seconds) * operations_per_second;
  return options.run.meter ? std::min<Integer>(for_a_count, options.run.meter->left())
                           : for_a_count;
}

std::optional<Note> work_refusal(const Integer& operations, const CountOptions& options,
                                 std::string_view what) {
  std::optional<Note> refusal = work_refusal(operations, options.limits.max_work_seconds, what);
  return refusal || !options.run.meter ? refusal : options.run.meter->refusal(operations, what);
}

void check_work(const Integer& operations, const CountOptions& options, std::string_view what) {
  if (const auto refusal = work_refusal(operations, options, what)) throw LimitError(*refusal);
}

CountOptions with_operations(CountOptions options, const Integer& operations) {
  options.run.meter = std::make_shared<WorkMeter>(operations, options.run.meter);
  return options;
}

CountOptions with_memory_of(std::size_t ranks, CountOptions options) {
  auto& [seconds, bytes] = options.limits;
  if (std::min(seconds, bytes) < Limits::none)
    bytes = usable_memory(bytes) * static_cast<long>(ranks);
  return options;
}

}  // namespace overfit
