#include "counting/help_count.hpp"

#include "counting/count_task.hpp"
#include "counting/event/event.hpp"
#include "counting/planner.hpp"
#include "counting/sample/deep_tail.hpp"

namespace overfit {

void help_count(const runs::Task& task, const RunControl& run) {
  runs::ByteReader subject(task.subject);
  const CountingJob job = read_counting_job(subject);
  // The leader has checked the limits.
  CountOptions options{.max_work_seconds = CountOptions::no_limit,
                       .max_memory_bytes = CountOptions::no_limit,
                       .run = run};
  if (task.method == event_method) return help_event(job, subject, task, options);
  if (!subject.rest().empty()) options.sampling = read_sampling(subject);
  if (task.method == rival_terms_method || task.method == union_terms_method) {
    DeepTails(job, options, task.method).help(parse_rational(std::string(subject.text())));
  } else {
    const EngineEntry* engine = find_engine(task.method);
    runs::require_well_formed(engine != nullptr);
    static_cast<void>(engine->count(job, options));
  }
}

}  // namespace overfit
