#include "counting/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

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
  if (options.engine == Engine::event)
    throw InputError(
        Note("no_law", "`engine=event` counts no whole law, only the event at each `eps`"));
  if (engine == engine_table.end()) throw InputError("there is no such engine");
  const Forecast forecast = engine->forecast(job, options);
  // A chain's obstacle is the shape of the job; any other is its size.
  if (forecast.obstacle && engine->engine == Engine::chain) throw InputError(*forecast.obstacle);
  const std::string work =
      engine->engine == Engine::sample
          ? fmt::format("{} samples", options.sampling.samples)
          : fmt::format("{} on {} partitions", engine->name, count_text(job.split.partitions()));
  check_work(forecast.operations, options.max_work_seconds, work);
  if (forecast.obstacle) throw LimitError(*forecast.obstacle);
  return engine;
}

/// Why an engine that `auto` looked at is out of reach.
Note excuse_of(const EngineEntry& engine, const Forecast& forecast, bool too_long) {
  const bool is_sweep = engine.engine == Engine::sweep;
  if (!too_long || (is_sweep && forecast.obstacle)) return *forecast.obstacle;
  const Integer seconds = forecast.operations / operations_per_second;
  // A sweep's dry run ends once it is past the limit.
  const Note note("work_limit",
                  is_sweep ? "{job} would take at least {time}, where its forecast stopped, and "
                             "may take vastly more"
                           : "{job} would take about {time}",
                  {{"job", engine.name}, {"time", duration_text(seconds)}});
  if (is_sweep) return note.advise("a larger `max_work` looks further");
  constexpr long century = 100L * 365 * 24 * 3600;
  return seconds < century ? note.advise("`max_work` lifts the limit") : note;
}

/// On many objects the law itself can outgrow the memory: the best column alone has a long count
/// for each number of training errors, and a count holds about three copies of those. With the
/// other functional's law and the sums over both, the process holds eight.
void check_law_fits(const CountingJob& job, const CountOptions& options) {
  constexpr long negligible_bytes = 1L << 26;
  const Split split = job.split;
  long m = split.objects();
  for (const Contender& c : job.ranking.contenders) m = std::min(m, job.matrix.errors(c.column));
  const Integer counts = std::min({m, split.objects() - m, split.train(), split.control()});
  if (counts * split.objects() < negligible_bytes) return;
  const Integer bytes = counts * mpz_sizeinbase(split.partitions().get_mpz_t(), 256);
  check_memory(8 * bytes, "the exact laws");
  if (3 * bytes > negligible_bytes)
    check_memory(3 * bytes, "the exact law", options.max_memory_bytes);
}

std::vector<const EngineEntry*> plan_within(const CountingJob& job, const CountOptions& options) {
  if (options.engine != Engine::sample) check_law_fits(job, options);
  if (options.engine != Engine::automatic) return {checked_choice(job, options)};

  std::vector<const EngineEntry*> engines;
  std::optional<Note> excuses;
  CountingJob contest = job;
  Integer& least = contest.rival_operations;
  for (const EngineEntry& engine : engine_table) {
    if (engine.engine == Engine::sample) continue;
    if (!engines.empty() && least < negligible_operations) break;
    const Forecast forecast = engine.forecast(contest, options);
    const bool too_long = !within_work_limit(forecast.operations, options.max_work_seconds);
    if (too_long || forecast.obstacle) {
      if (too_long || engine.engine != Engine::chain) {
        const Note excuse = excuse_of(engine, forecast, too_long);
        excuses = excuses ? Note(excuse.code(), "{earlier}, and {last}",
                                 {{"earlier", *excuses}, {"last", excuse}})
                          : excuse;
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
  throw LimitError(Note("out_of_reach",
                        "no exact engine counts these {partitions} partitions{within}: {cause}",
                        {{"partitions", count_text(job.split.partitions())},
                         {"within", limit},
                         {"cause", *excuses}}));
}

}  // namespace

Note with_ways_on(const Note& refusal) {
  return refusal.advise("`engine=sample` gives an estimate")
      .advise("`best=N` keeps the N columns with the fewest errors");
}

const EngineEntry* find_engine(std::string_view name) {
  const EngineEntry* engine = std::ranges::find(engine_table, name, &EngineEntry::name);
  return engine == engine_table.end() ? nullptr : engine;
}

Engine engine_named(std::string_view name) {
  if (name == "auto") return Engine::automatic;
  if (name == "event") return Engine::event;
  if (const EngineEntry* engine = find_engine(name)) return engine->engine;
  throw InputError(Note(
      "unknown_engine",
      "there is no engine {name}; the engines are auto, enumerate, sweep, chain, event and sample",
      {{"name", quote(name)}}));
}

CountingJob counting_job(const ErrorMatrix& matrix, Split split, const Rule& rule) {
  return {matrix, split, rank_columns(rule, matrix, split),
          fmt::format("counting ({})", rule.name())};
}

void check_limits(const CountOptions& options) {
  if (options.max_work_seconds < 1 || options.max_memory_bytes < 1) {
    throw InputError(Note("out_of_range", "`max_work` and `max_memory` must be positive"));
  }
}

CountOptions with_memory_of(std::size_t ranks, CountOptions options) {
  if (std::min(options.max_work_seconds, options.max_memory_bytes) < CountOptions::no_limit) {
    options.max_memory_bytes = usable_memory(options.max_memory_bytes) * static_cast<long>(ranks);
  }
  return options;
}

std::vector<const EngineEntry*> plan_count(const CountingJob& job, const CountOptions& options) {
  check_limits(options);
  try {
    return plan_within(job, with_memory_of(1, options));
  } catch (const LimitError&) {
    // Only now, so that a job that one process can do has the same engine on any number of ranks.
    if (runs::rank_count(options.run) == 1 || options.engine == Engine::sample) throw;
    return plan_within(job, with_memory_of(runs::rank_count(options.run), options));
  }
}

}  // namespace overfit
