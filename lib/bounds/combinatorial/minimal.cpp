// Dropping a column that contains another cannot raise the R of pessimistic ERM. So the exact R of
// the minimal columns alone is a lower bound.
#include <map>

#include "bounds/combinatorial/certain_limits.hpp"
#include "bounds/combinatorial/shared/terms.hpp"
#include "core/work.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::combinatorial {
namespace {

OutcomeLaw law_of_minimal_columns(const Job& job, const std::vector<std::size_t>& columns) {
  const CombinatorialBoundOptions& options = job.options();
  // The caller's checkpoint and other processes belong to the count of the whole family.
  const RunControl run{options.run.threads, options.run.stop, options.run.progress};
  try {
    return count_outcomes(job.matrix().select(columns), job.split(), Rule::pessimistic(),
                          {.max_work_seconds = options.max_work_seconds,
                           .max_memory_bytes = options.max_memory_bytes,
                           .run = run});
  } catch (const LimitError&) {
    throw LimitError(Note("minimal_count_limit",
                          "an exact count on the {columns} minimal columns is past the limit of "
                          "{time} or of {bytes} bytes",
                          {{"columns", columns.size()},
                           {"time", duration_text(options.max_work_seconds)},
                           {"bytes", options.max_memory_bytes}})
                         .advise("`max_bound_work` and `max_bound_memory` lift them"));
  }
}

}  // namespace

Counts minimal(Job& job) {
  const std::vector<std::size_t>& columns = job.structure().minimal;
  TermSum sum(job);
  if (columns.size() == 1) {
    add_pinned_terms(job, {{{job.matrix().errors(columns[0]), 0, 0}, columns}}, "minimal bound",
                     sum);
    return std::move(sum).counts_at_each_eps();
  }
  job.charge(Integer(columns.size()) * job.points() * job.prices().step);
  const OutcomeLaw law = law_of_minimal_columns(job, columns);
  std::map<std::size_t, std::map<long, Integer>> by_column;
  for (const Outcome& outcome : law.outcomes()) {
    by_column[columns[outcome.column]][outcome.train_errors] += outcome.weight.get_num();
  }
  for (const auto& [column, by_errors] : by_column) {
    TermBuilder term(job, job.matrix().errors(column));
    for (const auto& [train_errors, partitions] : by_errors) term.add(train_errors, partitions);
    sum.add({&column, 1}, std::move(term).build());
  }
  return std::move(sum).counts_at_each_eps();
}

Enclosures enclosed_minimal(Job& job) {
  const ErrorMatrix minimal = job.matrix().select(job.structure().minimal);
  std::vector<Rational> eps(job.points());
  for (std::size_t point = 0; point < eps.size(); ++point) eps[point] = job.eps(point);
  // A count that was given up may have used the limit once already.
  const LimitsOptions options{.uniform = false,
                              .chosen = false,
                              .operations = job.operations_left() / 2,
                              .max_memory_bytes = job.options().max_memory_bytes,
                              .run = job.run()};
  Enclosures result;
  for (const Limits& limits :
       certain_limits(minimal, job.split(), Rule::pessimistic(), eps, options).overfitting) {
    result.totals.push_back(Enclosure::between(limits.lower, limits.upper));
  }
  return result;
}

}  // namespace overfit::combinatorial
