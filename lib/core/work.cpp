#include "core/work.hpp"

#include <algorithm>
#include <utility>

#include "core/system.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// A century of work is as good as any more, and sums of two such amounts fit a long.
long capped(const Integer& operations) {
  constexpr long most = 1L << 62U;
  return operations < most ? operations.get_si() : most - 1;
}

}  // namespace

std::string duration_text(const Integer& seconds) {
  constexpr long minute = 60;
  constexpr long hour = 60 * minute;
  constexpr long day = 24 * hour;
  constexpr long year = 365 * day;
  if (seconds < 2 * minute) return seconds.get_str() + " s";
  if (seconds < 99 * minute) return to_decimal(ratio(seconds, minute), 2) + " min";
  if (seconds < 3 * day) return to_decimal(ratio(seconds, hour), 2) + " h";
  if (seconds < 2 * year) return to_decimal(ratio(seconds, day), 3) + " days";
  return to_decimal(ratio(seconds, year), 3) + " years";
}

std::string count_text(const Integer& count) {
  return count < 1'000'000'000'000 ? count.get_str() : to_decimal(count, 3);
}

bool within_work_limit(const Integer& operations, long max_work_seconds) {
  return max_work_seconds == Limits::none ||
         operations <= Integer(max_work_seconds) * operations_per_second;
}

void check_work(const Integer& operations, long max_work_seconds, std::string_view what) {
  if (within_work_limit(operations, max_work_seconds)) return;
  throw LimitError(Note("work_limit",
                        "{job} would take about {time} of one core, past the limit of {limit}",
                        {{"job", what},
                         {"time", duration_text(ceil(ratio(operations, operations_per_second)))},
                         {"limit", duration_text(max_work_seconds)}})
                       .advise("`max_work` lifts it"));
}

WorkMeter::WorkMeter(long max_work_seconds, std::string what)
    : limit_(capped(Integer(max_work_seconds) * operations_per_second)), what_(std::move(what)) {}

WorkMeter::WorkMeter(const Integer& operations) : limit_(capped(operations)), what_("this step") {}

void WorkMeter::spend(const Integer& operations) { spent_ += std::min(capped(operations), left()); }

void WorkMeter::add(long operations) {
  if ((spent_ += operations) < limit_) return;
  throw LimitError(Note("work_limit", "{job} takes more than the limit of {limit} of one core",
                        {{"job", what_}, {"limit", duration_text(max_work_seconds())}})
                       .advise("`max_work` lifts it"));
}

long WorkMeter::left() const { return std::max(0L, limit_ - spent_); }

long WorkMeter::max_work_seconds() const { return (limit_ - 1) / operations_per_second + 1; }

void spend_work(const RunControl& run, const Integer& operations) {
  if (run.meter) run.meter->spend(operations);
}

long usable_memory(long option) {
  // The rest is for code, stacks, and the input and the result of the job.
  return std::min(option, system_memory() / 5 * 4);
}

void check_memory(const Integer& bytes, std::string_view what, long option) {
  const long limit = usable_memory(option);
  if (bytes <= limit) return;
  const auto megabytes = [](const Integer& size) { return count_text(size >> 20); };
  const Note note("memory_limit", "{job} would need about {size} MB, past the {limit} MB allowed",
                  {{"job", what}, {"size", megabytes(bytes)}, {"limit", megabytes(limit)}});
  throw LimitError(note.advise(limit < usable_memory() ? "`max_memory` lifts that"
                                                       : "the system gives this process no more"));
}

}  // namespace overfit
