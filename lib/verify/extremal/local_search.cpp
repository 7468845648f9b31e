#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "counting/planner.hpp"
#include "counting/sample/random_stream.hpp"
#include "overfit/counting/count_outcomes.hpp"
#include "overfit/exact/error.hpp"
#include "verify/extremal/problem.hpp"
#include "verify/extremal/row_blocks.hpp"

namespace overfit::verify {
namespace {

// The exact pessimistic R of one family after another, within an allowance of operations.

class FamilyScorer {
 public:
  FamilyScorer(const ExtremalProblem& problem, Allowance allowance, const RunControl& run);

  /// Nothing if that would pass the allowance.
  [[nodiscard]] std::optional<Rational> score(const DigitColumns& columns);

 private:
  [[nodiscard]] std::optional<Rational> by_blocks(DigitColumns columns);
  [[nodiscard]] std::optional<Rational> by_engines(const DigitColumns& columns);

  const ExtremalProblem& problem_;
  Allowance left_;
  Integer partitions_;
  std::optional<BlockCounter> counter_;
  CountOptions counting_;
};

FamilyScorer::FamilyScorer(const ExtremalProblem& problem, Allowance allowance,
                           const RunControl& run)
    : problem_(problem),
      left_(allowance),
      partitions_(problem.split.partitions()),
      counting_{.limits = {.max_work_seconds = 1, .max_memory_bytes = 1L << 28},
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

class Climb {
 public:
  Climb(const ExtremalProblem& problem, Allowance allowance, RandomStream random,
        const RunControl& run)
      : problem_(problem),
        scorer_(problem, allowance, run),
        random_(random),
        best_(worst_column(problem)) {}

  /// A step is taken unless it lowers R.
  FoundFamily from(long errors, const std::function<void()>& before_step) && {
    for (long size = 1; size < problem_.columns && !at_the_top();) {
      before_step();
      size = std::min(size + 1 + size / 8, problem_.columns);
      if (!try_family(spread_columns(size, errors), 0)) break;
    }
    const long patience = 20 * problem_.split.objects() * std::ssize(current_.columns);
    for (long idle = 0; idle < patience && !at_the_top(); ++idle) {
      before_step();
      const Rational before = current_.value;
      if (!try_family(neighbour(), before)) break;
      if (current_.value > before) idle = 0;
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool at_the_top() const { return best_.value == problem_.at_most; }

  /// Moves to a family whose R is at least `least`. False if it is too dear to count.
  bool try_family(DigitColumns columns, const Rational& least) {
    std::optional<Rational> value = scorer_.score(columns);
    if (!value) return false;
    if (*value >= least) current_ = {std::move(columns), *std::move(value)};
    if (current_.value > best_.value) best_ = current_;
    return true;
  }

  /// Each column errs where the earlier ones err least, as overlaps lower R.
  DigitColumns spread_columns(long size, long errors) {
    const long objects = problem_.split.objects();
    std::vector<long> covered(objects);
    std::vector<long> order(objects);
    std::iota(order.begin(), order.end(), 0);
    DigitColumns columns(size, std::string(objects, '0'));
    for (std::string& column : columns) {
      for (long i = 1; i < objects; ++i) std::swap(order[i], order[random_.below(i + 1)]);
      std::ranges::stable_sort(order, {}, [&](long object) { return covered[object]; });
      for (long i = 0; i < errors; ++i) {
        column[order[i]] = '1';
        ++covered[order[i]];
      }
    }
    return columns;
  }

  /// Mostly one error moves. Otherwise a column gains or loses up to three.
  DigitColumns neighbour() {
    DigitColumns columns = current_.columns;
    std::string& column = columns[random_.below(columns.size())];
    const auto place_of = [&](char digit) {
      std::size_t place = random_.below(column.size());
      while (column[place] != digit && column.find(digit) != std::string::npos) {
        place = random_.below(column.size());
      }
      return place;
    };
    if (random_.below(4) != 0) {
      const std::size_t error = place_of('1');
      std::swap(column[error], column[place_of('0')]);
    } else {
      const bool gains = random_.below(2) == 0;
      for (long flips = 1 + random_.below(3); flips > 0; --flips) {
        column[place_of(gains ? '0' : '1')] = gains ? '1' : '0';
      }
    }
    return columns;
  }

  const ExtremalProblem& problem_;
  FamilyScorer scorer_;
  RandomStream random_;
  FoundFamily current_;
  FoundFamily best_;
};

}  // namespace

FoundFamily search_locally(const ExtremalProblem& problem, Allowance allowance, std::uint64_t seed,
                           const RunControl& run) {
  constexpr long climbs = 8;
  constexpr std::size_t starting_sizes = 6;
  constexpr std::string_view stage = "climbing";
  std::vector<FoundFamily> found(climbs, worst_column(problem));
  if (found.front().value == problem.at_most) return found.front();
  for_each_chunk(run, stage, climbs, [&](std::size_t worker, std::uint64_t climb) {
    const std::vector<long>& errors = problem.useful_errors;
    found[climb] =
        Climb(problem, {allowance.operations / climbs, allowance.engines}, {seed, climb}, run)
            .from(errors[climb % std::min(errors.size(), starting_sizes)], [&] {
              if (worker != 0) return check_stop(run);
              report_progress(run, stage, static_cast<double>(climb) / climbs);
            });
  });
  return *std::ranges::max_element(found, [](const FoundFamily& a, const FoundFamily& b) {
    return a.value != b.value ? a.value < b.value : a.columns.size() > b.columns.size();
  });
}

}  // namespace overfit::verify
