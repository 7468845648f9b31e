#include "overfit/bounds/combinatorial_bounds.hpp"

#include <algorithm>

#include "bounds/combinatorial/table.hpp"
#include "core/ranking.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

using combinatorial::TableRow;

const TableRow& row_named(std::string_view name) {
  std::string names;
  for (const TableRow& row : combinatorial::bound_table()) {
    if (row.description.name == name) return row;
    names += (names.empty() ? "" : ", ") + row.description.name;
  }
  throw InputError(Note("unknown_bound", "there is no bound {name}; the bounds are {known}",
                        {{"name", quote(name)}, {"known", names}}));
}

std::vector<const TableRow*> rows_named(const std::vector<std::string>& names) {
  std::vector<const TableRow*> rows;
  const auto add_once = [&](const TableRow& row) {
    if (std::ranges::find(rows, &row) == rows.end()) rows.push_back(&row);
  };
  for (const std::string& name : names) {
    if (name == "all") {
      std::ranges::for_each(combinatorial::bound_table(), add_once);
    } else {
      add_once(row_named(name));
    }
  }
  return rows;
}

template <typename Number>
std::vector<Rational> as_probabilities(const combinatorial::Job& job,
                                       const std::vector<Number>& counts) {
  std::vector<Rational> probabilities;
  probabilities.reserve(counts.size());
  for (const Number& count : counts) {
    check_stop(job.run());
    probabilities.emplace_back(Rational(count) / job.partitions());
  }
  return probabilities;
}

CombinatorialBound compute_bound(const TableRow& row, combinatorial::Job& job) {
  const BoundDescription& description = row.description;
  CombinatorialBound bound{description};
  const auto skip = [&](const Note& cause) {
    bound.skipped = cause.text(job.run().spelling);
    bound.refusal = cause;
    return bound;
  };
  if (!description.covers(job.options().rule)) {
    const bool any_erm = description.rules == BoundDescription::Rules::erm;
    return skip(
        {"rule_not_covered",
         "it holds for {rules} and not for the {rule} rule",
         {{"rules", any_erm ? "ERM" : "pessimistic ERM"}, {"rule", job.options().rule.name()}}});
  }
  combinatorial::Counts counts;
  try {
    job.start_bound();
    counts = row.formula(job);
  } catch (const LimitError& limit) {
    return skip(limit.note());
  }
  const std::vector<Rational> values = as_probabilities(job, counts.totals);
  for (const std::size_t point : job.point_of_eps()) {
    bound.values.push_back(values[point]);
    if (job.options().terms) bound.terms.push_back(as_probabilities(job, counts.terms[point]));
  }
  if (counts.control_errors) {
    bound.ccv = ratio(*counts.control_errors, job.partitions() * job.split().control());
  }
  bound.chosen = as_probabilities(job, counts.chosen);
  return bound;
}

}  // namespace

bool BoundDescription::covers(const Rule& rule) const {
  if (rules == Rules::any) return true;
  if (rules == Rules::erm) return combinatorial::is_erm(rule);
  return combinatorial::is_pessimistic(rule);
}

const std::vector<BoundDescription>& combinatorial_bound_list() {
  static const std::vector<BoundDescription> list = [] {
    std::vector<BoundDescription> descriptions;
    for (const TableRow& row : combinatorial::bound_table())
      descriptions.push_back(row.description);
    return descriptions;
  }();
  return list;
}

const BoundDescription& combinatorial_bound_named(std::string_view name) {
  return row_named(name).description;
}

std::vector<CombinatorialBound> combinatorial_bounds(const ErrorMatrix& matrix, Split split,
                                                     const std::vector<Rational>& eps,
                                                     const std::vector<std::string>& names,
                                                     const CombinatorialBoundOptions& options) {
  check_split(matrix, split);
  if (options.max_work_seconds <= 0 || options.max_memory_bytes <= 0) {
    throw InputError(Note("bound_limit_not_positive",
                          "`max_bound_work` and `max_bound_memory` must be positive"));
  }
  const std::vector<const TableRow*> rows = rows_named(names);
  std::vector<CombinatorialBound> bounds;
  if (rows.empty()) return bounds;
  combinatorial::Job job(matrix, split, eps, options);
  bounds.reserve(rows.size());
  for (const TableRow* row : rows) bounds.push_back(compute_bound(*row, job));
  return bounds;
}

}  // namespace overfit
