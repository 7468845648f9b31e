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

/// "512 bytes", "64 MiB".
std::string memory_text(long bytes) {
  for (const char* unit : {" bytes", " KiB", " MiB"}) {
    if (bytes < 1024 || (bytes < 100 << 10 && bytes % 1024 != 0))
      return std::to_string(bytes) + unit;
    bytes /= 1024;
  }
  return std::to_string(bytes) + " GiB";
}

Note with_way_to_more_memory(const Note& refusal, long allowed_bytes) {
  return refusal.advise(allowed_bytes < usable_memory() ? "`max_memory` lifts that"
                                                        : "the system gives this process no more");
}

Note past_work(std::string_view pattern, std::string_view what, const Integer& operations,
               const Integer& limit) {
  return Note("work_limit", pattern,
              {{"job", what}, {"time", work_text(operations)}, {"limit", work_text(limit)}})
      .advise("`max_work` lifts it");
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

std::string work_text(const Integer& operations) {
  return duration_text(ceil(ratio(operations, operations_per_second)));
}

std::string count_text(const Integer& count) {
  return count < 1'000'000'000'000 ? count.get_str() : to_decimal(count, 3);
}

bool within_work_limit(const Integer& operations, long max_work_seconds) {
  return max_work_seconds == Limits::none ||
         operations <= Integer(max_work_seconds) * operations_per_second;
}

std::optional<Note> work_refusal(const Integer& operations, long max_work_seconds,
                                 std::string_view what) {
  if (within_work_limit(operations, max_work_seconds)) return {};
  return past_work("{job} would take about {time} of one core, past the limit of {limit}", what,
                   operations, Integer(max_work_seconds) * operations_per_second);
}

void check_work(const Integer& operations, long max_work_seconds, std::string_view what) {
  if (const auto refusal = work_refusal(operations, max_work_seconds, what))
    throw LimitError(*refusal);
}

WorkMeter::WorkMeter(long max_work_seconds, std::string what)
    : limit_(capped(Integer(max_work_seconds) * operations_per_second)), what_(std::move(what)) {}

WorkMeter::WorkMeter(const Integer& operations, std::shared_ptr<WorkMeter> job)
    : limit_(capped(operations)), what_("this step"), job_(std::move(job)) {}

void WorkMeter::spend(const Integer& operations) {
  spent_ += std::min(capped(operations), left());
  if (job_) job_->spend(operations);
}

void WorkMeter::add(long operations) {
  if (job_) job_->spend(operations);
  const auto spent = spent_ += operations;
  if (spent < limit_) return;
  throw LimitError(past_work("{job} takes more than the limit of {limit} of one core", what_,
                             spent_.load(), limit_));
}

long WorkMeter::left() const { return std::max(0L, limit_ - spent_); }

std::optional<Note> WorkMeter::refusal(const Integer& operations, std::string_view what) const {
  if (operations <= left()) return {};
  return past_work("{job} would take about {time} of one core, past what is left of {limit}", what,
                   operations, limit_);
}

void spend_work(const RunControl& run, const Integer& operations) {
  if (run.meter) run.meter->spend(operations);
}

long usable_memory(long option) {
  // The rest is for code, stacks, and the input and the result of the job.
  return std::min(option, system_memory() / 5 * 4);
}

Note past_memory(std::string_view what, long allowed_bytes) {
  return with_way_to_more_memory(Note("memory_limit", "{job} needs more than the {memory} allowed",
                                      {{"job", what}, {"memory", memory_text(allowed_bytes)}}),
                                 allowed_bytes);
}

std::optional<Note> memory_refusal(const Integer& bytes, std::string_view what, long option) {
  const long limit = usable_memory(option);
  if (bytes <= limit) return {};
  const auto megabytes = [](const Integer& size) { return count_text(size >> 20); };
  return with_way_to_more_memory(
      Note("memory_limit", "{job} would need about {size} MB, past the {limit} MB allowed",
           {{"job", what}, {"size", megabytes(bytes)}, {"limit", megabytes(limit)}}),
      limit);
}

void check_memory(const Integer& bytes, std::string_view what, long option) {
  if (const auto refusal = memory_refusal(bytes, what, option)) throw LimitError(*refusal);
}

}  // namespace overfit
