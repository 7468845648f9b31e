#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/work.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/verify/verify.hpp"
#include "verify/extremal/problem.hpp"
#include "verify/extremal/row_blocks.hpp"

namespace overfit::verify {
namespace {

void check_extremal_sizes(Split split, long columns, const ExtremalOptions& options) {
  if (columns < 1) {
    throw InputError(Note("out_of_range", "`classifiers` is {value}; it must be at least 1",
                          {{"value", columns}}));
  }
  if (options.max_work_seconds < 1) {
    throw InputError(Note("out_of_range", "`max_work` must be at least 1 s"));
  }
  if (split.objects() > ExtremalOptions::max_objects ||
      columns > ExtremalOptions::max_classifiers) {
    throw LimitError(Note("size_limit",
                          "the search for an extremal family takes at most {objects} objects and "
                          "{classifiers} columns",
                          {{"objects", ExtremalOptions::max_objects},
                           {"classifiers", ExtremalOptions::max_classifiers}}));
  }
}

/// A better start can cut a long search a hundredfold, which is worth another second of climbing.
SearchForecast plan_search(const ExtremalProblem& problem, const FoundFamily& known, long limit,
                           const RunControl& run) {
  SearchForecast plan = forecast_search(problem, known, limit, run);
  if (limit < 10 || within_work_limit(plan.operations, 3) ||
      !within_work_limit(plan.operations / 300, limit)) {
    return plan;
  }
  const FoundFamily climbed = search_locally(problem, {operations_per_second}, 1, run);
  return climbed.value > plan.start.value ? forecast_search(problem, climbed, limit, run) : plan;
}

/// The best of all families, or why it is out of reach.
std::variant<FoundFamily, Note> best_of_all(const ExtremalProblem& problem,
                                            const FoundFamily& known, long limit,
                                            const RunControl& run) {
  if (known.value == problem.at_most) return known;
  if (problem.split.objects() > most_block_objects || problem.columns > most_block_columns) {
    return Note("size_limit",
                "a full search takes at most {objects} objects and {classifiers} columns",
                {{"objects", most_block_objects}, {"classifiers", most_block_columns}});
  }
  const auto [operations, start] = plan_search(problem, known, limit, run);
  if (!within_work_limit(operations, limit)) {
    return Note("work_limit",
                "a full search would take about {time} of one core or more, past the limit of "
                "{limit}",
                {{"time", duration_text(ceil(ratio(operations, operations_per_second)))},
                 {"limit", duration_text(limit)}})
        .advise("`max_work` lifts it");
  }
  if (std::optional<FoundFamily> best = search_fully(problem, start, limit, run)) {
    return *std::move(best);
  }
  return Note("work_limit", "a full search has outrun the limit of {limit} of one core",
              {{"limit", duration_text(limit)}})
      .advise("`max_work` lifts it");
}

/// The columns by falling m, and the rows in falling order, so that the pattern shows.
ErrorMatrix tidy_witness(DigitColumns columns) {
  sort_by_falling_errors(columns);
  std::vector<std::vector<int>> rows(columns.front().size());
  for (auto column = columns.begin(); column != columns.end(); ++column) {
    if (std::find(columns.begin(), column, *column) != column) continue;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back((*column)[i] - '0');
  }
  std::ranges::sort(rows, std::greater());
  return ErrorMatrix::from_rows(rows);
}

}  // namespace
}  // namespace overfit::verify

namespace overfit {

Extremal extremal_family(Split split, long max_classifiers, const Rational& eps,
                         const ExtremalOptions& options, const RunControl& run) {
  // A good family at the start cuts most of the tree.
  constexpr long first_operations = operations_per_second / 10;
  constexpr long climbing_seconds = 10;
  verify::check_extremal_sizes(split, max_classifiers, options);
  const verify::ExtremalProblem problem(split, max_classifiers,
                                        ratio(eps.get_num(), eps.get_den()));
  const auto answer = [&](const verify::FoundFamily& found, const Rational& at_most) {
    return Extremal{split,       max_classifiers, problem.eps, verify::tidy_witness(found.columns),
                    found.value, at_most};
  };
  const verify::FoundFamily known = search_locally(problem, {first_operations}, 0, run);
  const auto full = verify::best_of_all(problem, known, options.max_work_seconds, run);
  if (const auto* best = std::get_if<verify::FoundFamily>(&full)) return answer(*best, best->value);
  if (!options.local_search) {
    throw LimitError(std::get<Note>(full).advise(
        "`local_search` gives the best family that it finds, as a lower bound"));
  }
  const long seconds = std::min(options.max_work_seconds, climbing_seconds);
  const verify::FoundFamily climbed =
      search_locally(problem, {seconds * operations_per_second, true}, options.seed, run);
  return answer(climbed.value < known.value ? known : climbed, problem.at_most);
}

}  // namespace overfit

namespace overfit::verify {

ExtremalProblem::ExtremalProblem(Split sizes, long most_columns, Rational least_gap)
    : split(sizes), columns(most_columns), eps(std::move(least_gap)) {
  std::vector<Rational> tails;
  for (long m = 0; m <= split.objects(); ++m) {
    thresholds.push_back(overfitting_threshold(split, m, eps));
    tails.push_back(overfitting_probability(split, m, eps));
    if (tails.back() > 0) useful_errors.push_back(m);
  }
  std::ranges::stable_sort(useful_errors, [&](long a, long b) { return tails[a] > tails[b]; });
  at_most = std::min<Rational>(1, columns * *std::ranges::max_element(tails));
}

void sort_by_falling_errors(DigitColumns& columns) {
  std::ranges::stable_sort(columns, std::greater(), [](const std::string& column) {
    return std::ranges::count(column, '1');
  });
}

FoundFamily worst_column(const ExtremalProblem& problem) {
  const long errors = problem.useful_errors.empty() ? 0 : problem.useful_errors.front();
  return {{std::string(errors, '1') + std::string(problem.split.objects() - errors, '0')},
          overfitting_probability(problem.split, errors, problem.eps)};
}

}  // namespace overfit::verify
