#include "overfit/counting/count_outcomes.hpp"

#include <fmt/core.h>

#include "counting/planner.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

OutcomeLaw count_outcomes(const ErrorMatrix& matrix, Split split, const Rule& rule,
                          const CountOptions& options) {
  const CountingJob job = counting_job(matrix, split, rule);
  const std::vector<const EngineEntry*> engines = plan_count(job, options);
  for (std::size_t tried = 0;; ++tried) {
    const EngineEntry& engine = *engines[tried];
    try {
      Provenance provenance{rule.name(), engine.name};
      if (engine.engine == Engine::sample) {
        provenance.samples = options.sampling.samples;
        provenance.seed = options.sampling.seed;
      }
      return {matrix, split, engine.count(job, options).outcomes(), provenance};
    } catch (const LimitError& limit) {
      // A forecast is an estimate, and the run itself can still meet a limit.
      if (tried + 1 < engines.size()) continue;
      if (options.engine != Engine::automatic) throw;
      throw LimitError(fmt::format("{}. {}", limit.what(), ways_on));
    }
  }
}

}  // namespace overfit
