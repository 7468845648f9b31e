#include "counting/event/event.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "core/parallel.hpp"
#include "core/runs/checkpoint.hpp"
#include "core/runs/cluster.hpp"
#include "core/work.hpp"
#include "counting/count_task.hpp"
#include "counting/event/event_recurrence.hpp"
#include "counting/planner.hpp"
#include "counting/sweep/level_loop.hpp"
#include "counting/sweep/limits.hpp"
#include "overfit/counting/count_event.hpp"

namespace overfit {
namespace event {
namespace {

/// Small parts are swept together, so that a level is worth its threads; large ones alone, so that
/// it fits the caches and the memory.
constexpr long operations_of_a_pass = 40'000'000;
/// A shorter count needs no forecast.
constexpr long operations_before_a_forecast = 400'000'000;

Note no_random_ties() {
  return Note("random_ties", "event cannot share a tie at random").advise("`engine=auto` can");
}

class EventCount {
 public:
  EventCount(const CountingJob& job, const CountOptions& options, bool is_forecast)
      : job_(job), options_(options), is_forecast_(is_forecast) {}

  Tally count(const std::vector<Rational>& eps) {
    // The job is named by the count alone, as it is for every other engine.
    if (options_.run.checkpoint) options_.run.checkpoint->find(count_subject(job_));
    std::uint64_t unchecked = 0;
    parts_ = cut_into_parts(job_, eps, [&](std::uint64_t operations) {
      unchecked += operations;
      if (unchecked < 10'000'000) return;
      spent_ += std::exchange(unchecked, 0);
      report_progress(options_.run, job_.stage, 0);
      sweep::check_counted_work(spent_, 0, options_, event_method);
    });
    Tally tally;
    for (std::size_t first = 0, size = 2; first < parts_.size();) {
      size = std::min(size, parts_.size() - first);
      const sweep::Swept swept = pass(first, size);
      tally.add(swept.tally);
      spent_ += swept.operations;
      first += size;
      const Integer fitting = size * Integer(operations_of_a_pass) / (swept.operations + 1);
      size = std::clamp<Integer>(fitting, 1, 4 * size).get_ui();
    }
    return tally;
  }

 private:
  sweep::Swept pass(std::size_t first, std::size_t size) {
    const EventRecurrence recurrence(job_, std::span(parts_).subspan(first, size));
    // The parts are in the subject, so saved work is never taken for that of other parts.
    runs::Task task{.method = std::string(event_method)};
    if (runs::is_saved_or_shared(options_.run)) {
      runs::ByteWriter out;
      write_parts(out, recurrence.parts());
      task.subject = count_subject(job_, out.take());
    }
    sweep::LevelHooks hooks{
        .check_work = [&](const Integer& operations, const Integer& last_level) {
          sweep::check_counted_work(spent_ + operations, last_level, options_, event_method);
          if (spent_ + operations + 2 * last_level > operations_before_a_forecast) check_forecast();
        }};
    if (options_.run.progress) {
      hooks.progress = [&](long goal, double part) {
        const double share =
            (static_cast<double>(goal) + part) / static_cast<double>(recurrence.depth() + 2);
        options_.run.progress(
            {job_.stage, (static_cast<double>(first) + share * static_cast<double>(size)) /
                             static_cast<double>(parts_.size())});
      };
    }
    return run_levels(recurrence, task, options_, hooks);
  }

  void check_forecast() {
    if (std::exchange(is_forecast_, true)) return;
    const Forecast forecast = forecast_levels(
        EventRecurrence(job_, parts_), with_memory_of(runs::rank_count(options_.run), options_), 0,
        parts_.size(), event_method);
    if (forecast.obstacle) throw LimitError(*forecast.obstacle);
    if (within_work_limit(forecast.operations, options_.max_work_seconds)) return;
    throw LimitError(Note("work_limit",
                          "event would take over {time} of one core, past the limit of {limit}",
                          {{"time", duration_text(forecast.operations / operations_per_second)},
                           {"limit", duration_text(options_.max_work_seconds)}})
                         .advise("`max_work` lifts it"));
  }

  const CountingJob& job_;
  const CountOptions& options_;
  bool is_forecast_;
  std::vector<Part> parts_;
  /// Before the pass that is running.
  Integer spent_;
};

}  // namespace
}  // namespace event

Forecast forecast_event(const CountingJob& job, const std::vector<Rational>& eps,
                        const CountOptions& options) try {
  if (job.ranking.random_ties) return {0, event::no_random_ties()};
  const double effort = sweep::forecast_effort(options, job.rival_operations);
  std::uint64_t spent = 0;
  const auto meter = [&](std::uint64_t operations) {
    check_stop(options.run);
    spent += operations;
    if (static_cast<double>(spent) <= effort) return;
    throw LimitError(Note("too_many_columns", "too many columns stay in the race for event"));
  };
  // A vast matrix would use up the effort in any case.
  if (const std::uint64_t cells = job.ranking.contenders.size() * job.split.objects();
      static_cast<double>(cells) > effort / 10)
    meter(10 * cells);
  const auto parts = event::cut_into_parts(job, eps, meter);
  Forecast forecast = forecast_levels(event::EventRecurrence(job, parts),
                                      with_memory_of(runs::rank_count(options.run), options),
                                      job.rival_operations, parts.size(), event_method);
  forecast.operations += spent;
  return forecast;
} catch (const LimitError& limit) {
  return {0, limit.note()};
}

std::vector<Rational> count_by_event(const CountingJob& job, const std::vector<Rational>& eps,
                                     const CountOptions& options, bool is_forecast) try {
  check_limits(options);
  if (job.ranking.random_ties) throw InputError(event::no_random_ties());
  const Integer partitions = job.split.partitions();
  const Tally tally = event::EventCount(job, options, is_forecast).count(eps);
  std::vector<Rational> shares(eps.size());
  for (const auto& [key, count] : tally.counts()) {
    runs::require_well_formed(key.column < shares.size());
    shares[key.column] = ratio(count, partitions);
  }
  return shares;
} catch (const runs::MalformedBytes&) {
  if (!options.run.checkpoint) throw;
  options.run.checkpoint->refuse(runs::damaged("its saved work is malformed"));
}

std::vector<Rational> count_event(const ErrorMatrix& matrix, Split split, const Rule& rule,
                                  const std::vector<Rational>& eps, const CountOptions& options) {
  return count_by_event(counting_job(matrix, split, rule), eps, options, false);
}

void help_event(const CountingJob& job, runs::ByteReader& rest, const runs::Task& task,
                const CountOptions& options) {
  const std::vector<event::Part> parts = event::read_parts(rest);
  static_cast<void>(sweep::run_levels(event::EventRecurrence(job, parts), task, options, {}));
}

}  // namespace overfit
