#include "formulas/subset_counts.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "core/ranking.hpp"
#include "core/work.hpp"
#include "counting/planner.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// These objects, and then all-right ones up to `size`, which is at most 64.
ErrorMatrix on_objects(const ErrorMatrix& matrix, const std::vector<long>& objects, long size) {
  ErrorMatrix::Builder builder(size);
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    Word column = 0;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      column |= Word{matrix.errs(objects[i], a)} << i;
    }
    builder.add({&column, 1});
  }
  return std::move(builder).build();
}

/// The columns that share the choice when none of the errors is in training, or all are.
std::vector<std::size_t> winners(const ErrorMatrix& matrix, const Ranking& ranking, bool all) {
  std::vector<std::size_t> columns;
  for (const Contender& contender : ranking.contenders) {
    const long lead = columns.empty() || !all
                          ? 0
                          : matrix.errors(columns.front()) - matrix.errors(contender.column);
    if (lead > 0) columns.clear();
    if (lead >= 0) columns.push_back(contender.column);
  }
  if (!ranking.random_ties) columns.resize(1);
  return columns;
}

/// The operations of the counts for all sizes, from those for three: a forecast is dear itself.
Integer checked_subset_work(const ErrorMatrix& core, const Rule& rule,
                            const Integer& other_operations, const CountOptions& options) {
  const long n = core.objects();
  Integer operations;
  for (const long j : {n / 2, (n + 2) / 4, 3 * n / 4}) {
    const std::optional<Integer> one =
        forecast_count(core, Split(Objects{n}, Train{j}), rule, options);
    if (one) operations += *one * n / 4;
    if (!one ||
        !within_work_limit(operations + other_operations, options.limits.max_work_seconds)) {
      throw LimitError(Note("work_limit",
                            "the formulas of {classifiers} columns that err on {objects} objects "
                            "are past the limits on work and memory",
                            {{"classifiers", core.classifiers()}, {"objects", n}})
                           .advise("`max_work` and `max_memory` lift them"));
    }
  }
  return operations;
}

}  // namespace

Rule erm_named(std::string_view name) {
  for (const auto erm : {Rule::pessimistic, Rule::optimistic, Rule::first, Rule::random}) {
    if (erm().name() == name) return erm();
  }
  throw InputError(Note("no_formula",
                        "{rule} is not one of pessimistic, optimistic, first and random; no other "
                        "rule has formulas, since its choice depends on l and k",
                        {{"rule", quote(name)}}));
}

std::vector<long> erring_objects(const ErrorMatrix& matrix) {
  std::vector<Word> any(words_for(matrix.objects()));
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    std::ranges::transform(any, matrix.bits(a), any.begin(), [](Word x, Word y) { return x | y; });
  }
  std::vector<long> objects;
  for_each_bit(any, [&](std::size_t object) { objects.push_back(static_cast<long>(object)); });
  return objects;
}

SubsetCounts count_subsets(const ErrorMatrix& matrix, const Rule& rule,
                           const Integer& other_operations, const Limits& limits,
                           const RunControl& run) {
  const std::vector<long> objects = erring_objects(matrix);
  const long n = std::ssize(objects);
  const ErrorMatrix core = on_objects(matrix, objects, std::max(n, 2L));
  CountOptions counting{.limits = limits, .run = {.threads = run.threads, .stop = run.stop}};
  double done = 0;
  const auto report = [&](const Progress&) { report_progress(run, "counting subsets", done); };
  counting.run.progress = report;
  // A sweep that reports progress makes one more dry run, which only a long count is worth.
  if (checked_subset_work(core, rule, other_operations, counting) < n * operations_per_second ||
      !run.progress) {
    counting.run.progress = nullptr;
  }

  SubsetCounts counts;
  const auto set = [&](std::size_t column, long errors, long size, const Rational& weight) {
    counts.try_emplace({column, errors}, n + 1).first->second[size] = weight;
  };
  // No split has these two sizes.
  const Ranking ranking = rank_columns(rule, core, Split(Objects{core.objects()}, Train{1}));
  for (const long j : {0L, n}) {
    const std::vector<std::size_t> columns = winners(core, ranking, j > 0);
    for (const std::size_t a : columns) {
      set(a, j > 0 ? core.errors(a) : 0, j, ratio(1, columns.size()));
    }
  }
  for (long j = 1; j < n; ++j) {
    done = static_cast<double>(j - 1) / static_cast<double>(n);
    report({});
    const OutcomeLaw law = count_outcomes(core, Split(Objects{n}, Train{j}), rule, counting);
    for (const Outcome& outcome : law.outcomes()) {
      set(outcome.column, outcome.train_errors, j, outcome.weight);
    }
  }
  return counts;
}

}  // namespace overfit
