#include "overfit/bounds/combinatorial_bounds.hpp"

#include <fmt/core.h>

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
  throw InputError(fmt::format("there is no bound {}; the bounds are {}", quote(name), names));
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
  if (!description.covers(job.options().rule)) {
    bound.skipped =
        fmt::format("it holds for {} and not for the {} rule",
                    description.rules == BoundDescription::Rules::erm ? "ERM" : "pessimistic ERM",
                    job.options().rule.name());
    return bound;
  }
  combinatorial::Counts counts;
  try {
    job.start_bound();
    counts = row.formula(job);
  } catch (const LimitError& limit) {
    bound.skipped = limit.what();
    return bound;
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
    throw InputError(
        fmt::format("the limits of a bound are {} s and {} bytes; both must be positive",
                    options.max_work_seconds, options.max_memory_bytes));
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
