// What the planner needs of an engine: a forecast of its cost, and the count itself.
#pragma once

#include <optional>
#include <string>

#include "core/ranking.hpp"
#include "core/work.hpp"
#include "counting/tally.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/exact/note.hpp"

namespace overfit {

struct CountingJob {
  ErrorMatrix matrix;
  Split split;
  Ranking ranking;
  std::string stage;  ///< The job's name in progress reports.
  /// The least forecast of the engines asked so far, or 0. A dry run must cost far less than that.
  Integer rival_operations;
};

/// It depends on the job and the limits alone: never on a clock, the processor or the threads.
struct Forecast {
  /// About one for each nanosecond of one core.
  Integer operations;
  /// Why the engine cannot take the job at any cost.
  std::optional<Note> obstacle;
};

struct EngineEntry {
  Engine engine;
  const char* name;
  Forecast (*forecast)(const CountingJob&, const CountOptions&);
  /// Requires a forecast without an obstacle.
  Tally (*count)(const CountingJob&, const CountOptions&);
};

}  // namespace overfit
