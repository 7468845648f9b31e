#include "verify/extremal/local_search.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "counting/sample/random_stream.hpp"

namespace overfit::verify {
namespace {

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
