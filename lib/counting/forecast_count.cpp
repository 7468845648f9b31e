#include "counting/forecast_count.hpp"

#include "counting/planner.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

std::optional<Integer> forecast_count(const ErrorMatrix& matrix, Split split, const Rule& rule,
                                      const CountOptions& options) try {
  const CountingJob job = counting_job(matrix, split, rule);
  return plan_count(job, options).front()->forecast(job, options).operations;
} catch (const LimitError&) {
  return std::nullopt;
}

}  // namespace overfit
