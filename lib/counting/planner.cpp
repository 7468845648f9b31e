#include "counting/planner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/runs/cluster.hpp"
#include "core/work.hpp"
#include "counting/chain/chain.hpp"
#include "counting/enumerate/enumerate.hpp"
#include "counting/sample/sample.hpp"
#include "counting/sweep/sweep.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// In order of the cost of a forecast.
constexpr std::array<EngineEntry, 4> engine_table{{
    {Engine::enumerate, "enumerate", forecast_enumeration, count_by_enumeration},
    {Engine::chain, "chain", forecast_chain, count_by_chain},
    {Engine::sweep, "sweep", forecast_sweep, count_by_sweep},
    {Engine::sample, "sample",
     [](const CountingJob& job, const CountOptions& options) {
       return forecast_sample(job, options, options.sampling);
     },
     [](const CountingJob& job, const CountOptions& options) {
       return count_by_sampling(job, options, options.sampling);
     }},
}};

/// Below this, a further forecast would cost more than it could save.
constexpr long negligible_operations = 2'000'000;

const EngineEntry* checked_choice(const CountingJob& job, const CountOptions& options) {
  const EngineEntry* engine = std::ranges::find(engine_table, options.engine, &EngineEntry::engine);
  if (engine == engine_table.end()) throw InputError("there is no such engine");
  const Forecast forecast = engine->forecast(job, options);
  // A chain's obstacle is the shape of the job; any other is its size.
  if (!forecast.obstacle.empty() && engine->engine == Engine::chain) {
    throw InputError(forecast.obstacle);
  }
  const std::string work =
      engine->engine == Engine::sample
          ? fmt::format("{} samples", options.sampling.samples)
          : fmt::format("{} on {} partitions", engine->name, count_text(job.split.partitions()));
  check_work(forecast.operations, options.max_work_seconds, work);
  if (!forecast.obstacle.empty()) throw LimitError(fmt::format("{}: {}", work, forecast.obstacle));
  return engine;
}

/// Why an engine that `auto` looked at is out of reach.
std::string excuse_of(const EngineEntry& engine, const Forecast& forecast, bool too_long) {
  if (!too_long) return forecast.obstacle;
  // A sweep's dry run ends once it is past the limit.
  return fmt::format("{} would take {} {}", engine.name,
                     engine.engine == Engine::sweep ? "over" : "about",
                     duration_text(forecast.operations / operations_per_second));
}

std::vector<const EngineEntry*> plan_within(const CountingJob& job, const CountOptions& options) {
  if (options.engine != Engine::automatic) return {checked_choice(job, options)};

  std::vector<const EngineEntry*> engines;
  std::vector<std::string> excuses;
  CountingJob contest = job;
  Integer& least = contest.rival_operations;
  for (const EngineEntry& engine : engine_table) {
    if (engine.engine == Engine::sample) continue;
    if (!engines.empty() && least < negligible_operations) break;
    const Forecast forecast = engine.forecast(contest, options);
    const bool too_long = !within_work_limit(forecast.operations, options.max_work_seconds);
    if (too_long || !forecast.obstacle.empty()) {
      if (too_long || engine.engine != Engine::chain) {
        excuses.push_back(excuse_of(engine, forecast, too_long));
      }
    } else if (engines.empty() || forecast.operations < least) {
      engines.insert(engines.begin(), &engine);
      least = forecast.operations;
    }
  }
  if (!engines.empty()) return engines;
  const std::string limit =
      options.max_work_seconds == CountOptions::no_limit
          ? ""
          : fmt::format(" within {} of one core", duration_text(options.max_work_seconds));
  throw LimitError(fmt::format("no exact engine counts these {} partitions{}: {}. {}",
                               count_text(job.split.partitions()), limit, fmt::join(excuses, "; "),
                               ways_on));
}

}  // namespace

const EngineEntry* find_engine(std::string_view name) {
  const EngineEntry* engine = std::ranges::find(engine_table, name, &EngineEntry::name);
  return engine == engine_table.end() ? nullptr : engine;
}

Engine engine_named(std::string_view name) {
  if (name == "auto") return Engine::automatic;
  if (const EngineEntry* engine = find_engine(name)) return engine->engine;
  throw InputError(
      fmt::format("there is no engine {}; the engines are auto, enumerate, sweep, chain and sample",
                  quote(name)));
}

CountingJob counting_job(const ErrorMatrix& matrix, Split split, const Rule& rule) {
  return {matrix, split, rank_columns(rule, matrix, split),
          fmt::format("counting ({})", rule.name())};
}

void check_limits(const CountOptions& options) {
  if (options.max_work_seconds < 1 || options.max_memory_bytes < 1) {
    throw InputError("the limits on work and memory must be positive");
  }
}

CountOptions with_all_memory(CountOptions options) {
  const auto ranks = static_cast<long>(runs::rank_count(options.run));
  options.max_memory_bytes =
      std::min(options.max_memory_bytes, CountOptions::no_limit / ranks) * ranks;
  return options;
}

std::vector<const EngineEntry*> plan_count(const CountingJob& job, const CountOptions& options) {
  check_limits(options);
  try {
    return plan_within(job, options);
  } catch (const LimitError&) {
    // Only now, so that a job that one process can do has the same engine on any number of ranks.
    if (runs::rank_count(options.run) == 1 || options.engine == Engine::sample) throw;
    return plan_within(job, with_all_memory(options));
  }
}

}  // namespace overfit
