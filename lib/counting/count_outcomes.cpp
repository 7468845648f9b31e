#include "overfit/counting/count_outcomes.hpp"

#include <fmt/core.h>

#include "counting/enumerate/enumerate.hpp"
#include "counting/work.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

Engine engine_named(std::string_view name) {
  if (name == "auto") return Engine::automatic;
  if (name == "enumerate") return Engine::enumerate;
  throw InputError(fmt::format("there is no engine {}", quote(name)));
}

OutcomeLaw count_outcomes(const ErrorMatrix& matrix, Split split, const Rule& rule,
                          const CountOptions& options) {
  const CountingJob job{matrix, split, rank_columns(rule, matrix, split),
                        fmt::format("counting ({})", rule.name())};
  const Forecast forecast = forecast_enumeration(job, options);
  check_work(forecast.operations, options.max_work_seconds,
             count_text(split.partitions()) + " partitions");
  if (!forecast.obstacle.empty()) throw LimitError(forecast.obstacle);
  return {matrix, split, count_by_enumeration(job, options).outcomes(), {rule.name(), "enumerate"}};
}

}  // namespace overfit
