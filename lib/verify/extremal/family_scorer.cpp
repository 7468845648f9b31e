#include "verify/extremal/family_scorer.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "counting/forecast_count.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::verify {

FamilyScorer::FamilyScorer(const ExtremalProblem& problem, Allowance allowance,
                           const RunControl& run)
    : problem_(problem),
      left_(allowance),
      partitions_(problem.split.partitions()),
      counting_{.max_work_seconds = 1,
                .max_memory_bytes = 1L << 28,
                .run = {.threads = 1, .stop = run.stop}} {
  if (problem.split.objects() <= most_block_objects) {
    counter_.emplace(problem.split.objects(), problem.split.train(), [](std::uint64_t) {});
  }
}

std::optional<Rational> FamilyScorer::score(const DigitColumns& columns) {
  left_.operations -= 1000 + 20 * problem_.split.objects() * std::ssize(columns);
  if (left_.operations < 0) return std::nullopt;
  if (counter_ && std::ssize(columns) <= most_block_columns) {
    if (std::optional<Rational> value = by_blocks(columns)) return value;
  }
  return left_.engines ? by_engines(columns) : std::nullopt;
}

std::optional<Rational> FamilyScorer::by_blocks(DigitColumns columns) {
  constexpr double steps_of_an_engine = 200'000;
  sort_by_falling_errors(columns);
  std::vector<long> thresholds;
  std::vector<ColumnBytes> rows(problem_.split.objects());
  for (const std::string& column : columns) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i] += in_column(std::ssize(thresholds), column[i] - '0');
    }
    thresholds.push_back(problem_.thresholds[std::ranges::count(column, '1')]);
  }
  std::ranges::sort(rows, std::greater());
  std::vector<RowBlock> blocks;
  for (const ColumnBytes row : rows) {
    if (blocks.empty() || blocks.back().row != row) blocks.push_back({row, 0});
    ++blocks.back().size;
  }
  const double steps = counter_->rough_steps(blocks);
  if (steps * operations_in_a_step > static_cast<double>(left_.operations)) return std::nullopt;
  if (left_.engines && steps > steps_of_an_engine) return std::nullopt;
  const std::uint64_t before = counter_->steps();
  const WideWord count = counter_->count(blocks, thresholds);
  left_.operations -= static_cast<long>(counter_->steps() - before) * operations_in_a_step;
  return ratio(as_integer(count), partitions_);
}

std::optional<Rational> FamilyScorer::by_engines(const DigitColumns& columns) try {
  const ErrorMatrix matrix = ErrorMatrix::from_columns(columns);
  const Rule rule = Rule::pessimistic();
  const std::optional<Integer> count = forecast_count(matrix, problem_.split, rule, counting_);
  if (!count) return std::nullopt;
  // A short count's forecast takes as long as it does, and is made three times.
  const Integer operations = 4 * *count + 100'000;
  if (operations > left_.operations) return std::nullopt;
  left_.operations -= operations.get_si();
  return count_outcomes(matrix, problem_.split, rule, counting_)
      .overfitting_probability(problem_.eps);
} catch (const LimitError&) {
  return std::nullopt;
}

}  // namespace overfit::verify
