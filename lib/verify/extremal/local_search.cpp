#include "verify/extremal/local_search.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "counting/forecast_count.hpp"
#include "counting/sample/random_stream.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::verify {
namespace {

class Climb {
 public:
  Climb(const ExtremalProblem& problem, long operations, RandomStream random, const RunControl& run)
      : problem_(problem), left_(operations), random_(random), best_(worst_column(problem)) {
    counting_.max_work_seconds = 2;
    counting_.max_memory_bytes = 1L << 28;
    counting_.run = {.threads = 1, .stop = run.stop};
  }

  /// A step is taken unless it lowers R.
  FoundFamily from(long errors, const std::function<void()>& after_step) && {
    DigitColumns start = spread_columns(errors);
    for (; !start.empty() && !can_afford(start); start.resize(start.size() * 3 / 4)) after_step();
    if (start.empty() || !try_family(std::move(start))) return std::move(best_);
    const long patience = 20 * problem_.split.objects() * problem_.columns;
    for (long step = 1, last_gain = 0; step - last_gain < patience; ++step) {
      if (best_.value == problem_.at_most || left_ < cost_) break;
      if (step % steps_on_one_forecast == 0 && !can_afford(best_.columns)) break;
      const Rational before = best_.value;
      if (try_family(neighbour()) && best_.value > before) last_gain = step;
      after_step();
    }
    drop_idle_columns();
    return std::move(best_);
  }

 private:
  static constexpr long steps_on_one_forecast = 32;
  static constexpr long operations_around_a_count = 50'000;

  /// Each column errs where the earlier ones err least, as overlaps lower R.
  DigitColumns spread_columns(long errors) {
    const long objects = problem_.split.objects();
    std::vector<long> covered(objects);
    std::vector<long> order(objects);
    std::iota(order.begin(), order.end(), 0);
    DigitColumns columns(problem_.columns, std::string(objects, '0'));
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

  /// Mostly one error moves. Otherwise a column gains or loses up to three, or a copy of it does.
  DigitColumns neighbour() {
    DigitColumns columns = best_.columns;
    std::size_t changed = random_.below(columns.size());
    if (std::ssize(columns) < problem_.columns) {
      columns.push_back(columns[changed]);
      changed = columns.size() - 1;
    }
    std::string& column = columns[changed];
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

  bool can_afford(const DigitColumns& columns) {
    const std::optional<Integer> cost =
        forecast_count(ErrorMatrix::from_columns(columns), problem_.split, rule_, counting_);
    if (!cost || *cost + operations_around_a_count > left_) return false;
    cost_ = cost->get_si() + operations_around_a_count;
    return true;
  }

  bool try_family(DigitColumns columns) try {
    left_ -= cost_;
    Rational value =
        count_outcomes(ErrorMatrix::from_columns(columns), problem_.split, rule_, counting_)
            .overfitting_probability(problem_.eps);
    if (value < best_.value) return false;
    best_ = {std::move(columns), std::move(value)};
    return true;
  } catch (const LimitError&) {
    return false;
  }

  void drop_idle_columns() {
    for (long a = std::ssize(best_.columns) - 1; a >= 0 && left_ >= cost_; --a) {
      DigitColumns fewer = best_.columns;
      fewer.erase(fewer.begin() + a);
      if (!fewer.empty()) try_family(std::move(fewer));
    }
  }

  const ExtremalProblem& problem_;
  long left_;
  /// Of one count of a family like the best.
  long cost_ = 0;
  RandomStream random_;
  FoundFamily best_;
  Rule rule_ = Rule::pessimistic();
  CountOptions counting_;
};

}  // namespace

FoundFamily search_locally(const ExtremalProblem& problem, long operations, std::uint64_t seed,
                           const RunControl& run) {
  constexpr long climbs = 8;
  constexpr std::size_t starting_sizes = 6;
  constexpr std::string_view stage = "climbing";
  std::vector<FoundFamily> found(climbs, worst_column(problem));
  if (found.front().value == problem.at_most) return found.front();
  for_each_chunk(run, stage, climbs, [&](std::size_t worker, std::uint64_t climb) {
    const std::vector<long>& errors = problem.useful_errors;
    found[climb] = Climb(problem, operations / climbs, {seed, climb}, run)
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
