#include "overfit/counting/count_outcomes.hpp"

#include <algorithm>

#include "core/runs/checkpoint.hpp"
#include "counting/count_task.hpp"
#include "counting/planner.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

using Engines = std::vector<const EngineEntry*>;

/// The engine that the checkpoint has fixed for this count, or null.
const EngineEntry* saved_engine(const CountingJob& job, const CountOptions& options) {
  if (!options.run.checkpoint) return nullptr;
  Checkpoint& checkpoint = *options.run.checkpoint;
  const runs::Section* section = checkpoint.find(
      count_subject(job, options.engine == Engine::sample ? sampling_bytes(options.sampling) : ""));
  if (section == nullptr) return nullptr;
  const EngineEntry* engine = find_engine(section->method);
  if (engine == nullptr) {
    checkpoint.refuse(Note("newer_checkpoint",
                           "is of a newer release: it has work of the engine {engine}",
                           {{"engine", quote(section->method)}}));
  }
  if (options.engine != Engine::automatic && options.engine != engine->engine) {
    checkpoint.refuse(Note("checkpoint_of_another_engine", "has work of the engine {engine}",
                           {{"engine", engine->name}})
                          .advise("`engine={engine}` resumes it"));
  }
  return engine;
}

/// Those that an unbroken run would try after this one.
Engines engines_after(const EngineEntry* engine, const CountingJob& job,
                      const CountOptions& options) try {
  const Engines engines = plan_count(job, options);
  const auto place = std::ranges::find(engines, engine);
  return place == engines.end() ? Engines() : Engines(place + 1, engines.end());
} catch (const LimitError&) {
  return {};
}

OutcomeLaw count_with(const EngineEntry& engine, const CountingJob& job, const Rule& rule,
                      const CountOptions& options) try {
  Provenance provenance{
      .rule = rule.name(), .engine = engine.name, .notes = rule.definition().notes};
  if (engine.engine == Engine::sample) {
    provenance.samples = options.sampling.samples;
    provenance.seed = options.sampling.seed;
  }
  return {job.matrix, job.split, engine.count(job, options).outcomes(), provenance};
} catch (const runs::MalformedBytes&) {
  if (!options.run.checkpoint) throw;
  options.run.checkpoint->refuse(runs::damaged("its saved work is malformed"));
}

}  // namespace

OutcomeLaw count_or_refuse(const ErrorMatrix& matrix, Split split, const Rule& rule,
                           const CountOptions& options) {
  const CountingJob job = counting_job(matrix, split, rule);
  check_limits(options);
  const EngineEntry* saved = saved_engine(job, options);
  Engines engines = saved != nullptr ? Engines{saved} : plan_count(job, options);
  for (;;) {
    const EngineEntry* engine = engines.front();
    engines.erase(engines.begin());
    try {
      return count_with(*engine, job, rule, options);
    } catch (const LimitError&) {
      // A forecast is an estimate, and the run itself can still meet a limit.
      if (options.engine != Engine::automatic) throw;
      if (engine == saved) engines = engines_after(saved, job, options);
      if (engines.empty()) throw;
    }
  }
}

OutcomeLaw count_outcomes(const ErrorMatrix& matrix, Split split, const Rule& rule,
                          const CountOptions& options) try {
  return count_or_refuse(matrix, split, rule, options);
} catch (const LimitError& limit) {
  if (options.engine != Engine::automatic) throw;
  throw LimitError(with_ways_on(limit.note()));
}

}  // namespace overfit
