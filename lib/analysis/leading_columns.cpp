#include "analysis/leading_columns.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>
#include <utility>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "counting/planner.hpp"
#include "exact/urn.hpp"

namespace overfit {
namespace {

/// A count that buys little may take one of so many parts of the work.
constexpr long brief_parts = 8;

/// A column keeps up with its rival if X - Y <= lead, where training holds X of the objects on
/// which it alone errs, and Y of those on which the rival alone errs.
struct Race {
  long own = 0;
  long rivals = 0;
  long lead = 0;
};

Race race_of(const CountProblem& problem, std::size_t place, std::size_t rival_place) {
  const auto [a, handicap] = problem.ranking.contenders[place];
  const auto [c, rival_handicap] = problem.ranking.contenders[rival_place];
  const long own = count_difference(problem.matrix.bits(a), problem.matrix.bits(c));
  const bool loses_ties = !problem.ranking.random_ties && rival_place < place;
  return {own, own + problem.matrix.errors(c) - problem.matrix.errors(a),
          rival_handicap - handicap - (loses_ties ? 1 : 0)};
}

/// Put each object in training with probability p = l / L. Then l are there with probability at
/// least sqrt(L / (8 l k)), so P[X - Y <= lead] <= sqrt(8 l k / L) E z^(lead - X + Y) for z >= 1.
class ChernoffBound {
 public:
  static constexpr long unit = 1L << 28;

  explicit ChernoffBound(Split split) {
    const Enclosure scale = Enclosure(unit, 64) / log(Enclosure(2, 64));
    const auto bits_in = [&](const Rational& x) { return log(Enclosure(x, 64)) * scale; };
    const auto above = [&](const Rational& x) { return ceil(bits_in(x).upper()).get_si(); };
    const Rational p = ratio(split.train(), split.objects());
    start_ = above(8 * p * split.control()) / 2 + 1;
    for (long step = 4; step < 1L << 28; step += step / (step < 1L << 16 ? 4 : 1)) {
      const Rational z = 1 + ratio(step, 4096);
      tilts_.push_back({above(1 - p + p / z), above(1 - p + p * z), above(z), -above(1 / z)});
    }
  }

  /// At least `unit` times the binary logarithm of the probability.
  [[nodiscard]] long exponent(const Race& race) const {
    long least = std::numeric_limits<long>::max();
    for (const Tilt& tilt : tilts_) {
      least = std::min(least, race.own * tilt.own + race.rivals * tilt.rivals +
                                  race.lead * (race.lead > 0 ? tilt.lead_above : tilt.lead_below));
    }
    return start_ + least;
  }

 private:
  struct Tilt {
    long own;
    long rivals;
    long lead_above;
    long lead_below;
  };
  long start_ = 0;
  std::vector<Tilt> tilts_;
};

/// The partitions on which the column keeps up.
Integer count_race(Split split, const Race& race) {
  const std::vector<Integer> own = binomial_row(race.own, race.own);
  const std::vector<Integer> rivals = binomial_row(race.rivals, race.rivals);
  const long l = split.train();
  const long others = split.objects() - race.own - race.rivals;
  long taken = std::max(0L, l - others);
  Integer completions = binomial(others, l - taken);
  Integer count;
  for (; taken <= std::min(l, race.own + race.rivals); ++taken) {
    Integer ways;
    for (long x = std::max(0L, taken - race.rivals);
         x <= std::min(taken, race.own) && 2 * x - taken <= race.lead; ++x) {
      add_product(ways, own[x], rivals[taken - x]);
    }
    count += ways * completions;
    rescale(completions, l - taken, others - l + taken + 1);
  }
  return count;
}

double race_operations(Split split, const Race& race) {
  const auto own = static_cast<double>(race.own + 1);
  const auto rivals = static_cast<double>(race.rivals + 1);
  const auto words = static_cast<double>(words_for(split.objects()));
  return own * rivals * (10 + own * rivals / 8192) +
         (own + rivals) * (300 + words * (4 + (own + rivals) / 64)) + 2000 + words * words;
}

/// Rounded up to a few bits, so that many columns share a chance.
Rational short_share(const Integer& count, const Integer& partitions) {
  const std::size_t shift =
      6 + mpz_sizeinbase(partitions.get_mpz_t(), 2) - mpz_sizeinbase(count.get_mpz_t(), 2);
  return Rational(ceil(ratio(count << shift, partitions))) >> shift;
}

}  // namespace

std::vector<Rational> win_chances(const CountProblem& problem,
                                  const std::vector<std::size_t>& order, const RunControl& run,
                                  long exact_operations) {
  constexpr long negligible_bits = 128;
  const std::size_t race_cost = 100 + words_for(problem.split.objects());
  const std::size_t rivals = std::min(
      order.size(), std::clamp<std::size_t>(100'000'000 / (order.size() * race_cost), 1, 16));
  const ChernoffBound chernoff(problem.split);
  const Integer partitions = problem.split.partitions();
  auto operations_left = static_cast<double>(exact_operations);

  std::vector<Rational> chances(problem.matrix.classifiers());
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i % 1024 == 0)
      report_progress(run, "finding the columns that matter",
                      static_cast<double>(i) / static_cast<double>(order.size()));
    Race hardest;
    long exponent = std::numeric_limits<long>::max();
    for (std::size_t rival = 0; rival < std::min(i, rivals); ++rival) {
      const Race race = race_of(problem, order[i], order[rival]);
      if (const long found = chernoff.exponent(race); found < exponent) {
        exponent = found;
        hardest = race;
      }
    }
    const long bits = std::clamp(-exponent / ChernoffBound::unit, 0L, negligible_bits);
    Rational& chance = chances[problem.ranking.contenders[order[i]].column];
    chance = Rational(1) >> bits;
    const double operations = race_operations(problem.split, hardest);
    if (bits == negligible_bits || operations > operations_left) continue;
    operations_left -= operations;
    chance = short_share(count_race(problem.split, hardest), partitions);
  }
  return chances;
}

// If a does as well as c, then s(a) - s(c) <= handicap(c) - handicap(a). So a overfits at least as
// much if its mean score, l m / L + handicap, is no lower. Under maximal discrepancy any winner
// does, and the columns whose delta varies most come first.
LeadingColumns::LeadingColumns(const ErrorMatrix& matrix, Split split, const Rule& rule,
                               const CountOptions& options)
    : rule_(rule),
      problem_(count_problem(matrix, split, rule)),
      order_(problem_.ranking.contenders.size()) {
  const bool is_discrepancy = rule.name() == Rule::discrepancy().name();
  std::vector<long> keys;
  keys.reserve(order_.size());
  for (const auto& [a, handicap] : problem_.ranking.contenders) {
    keys.push_back(is_discrepancy ? std::abs(2 * matrix.errors(a) - split.objects())
                                  : split.train() * matrix.errors(a) + split.objects() * handicap);
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](std::size_t place) { return keys[place]; });
  constexpr long most_exact_operations = 200'000'000;
  chances_ = win_chances(
      problem_, order_, options.run,
      std::min<Integer>(most_exact_operations, operations_allowed(options) / 4).get_si());
}

Integer LeadingColumns::cost(const ErrorMatrix& matrix) {
  return Integer(matrix.classifiers()) * (2000 + words_for(matrix.objects()));
}

std::size_t LeadingColumns::needed_for(const Rational& width) const {
  std::size_t size = order_.size();
  for (Rational others; size > 1; --size) {
    others += chances_[column(size - 1)];
    if (others > width) break;
  }
  return size;
}

Rule LeadingColumns::rule_among(std::size_t size) const {
  std::vector<std::size_t> places(order_.begin(), order_.begin() + static_cast<long>(size));
  std::ranges::sort(places);
  Ranking ranking{.random_ties = problem_.ranking.random_ties};
  for (const std::size_t place : places)
    ranking.contenders.push_back(problem_.ranking.contenders[place]);
  return Rule(std::make_shared<const Rule::Definition>(
      Rule::Definition{rule_.name(), [ranking](const ErrorMatrix&, Split) { return ranking; }}));
}

LeadingCount LeadingColumns::first(std::size_t size, std::optional<OutcomeLaw> law) const {
  LeadingCount count{.law = std::move(law), .chances = chances_};
  for (std::size_t rank = 0; rank < size; ++rank) {
    count.columns.push_back(column(rank));
    count.chances[column(rank)] = 0;
  }
  return count;
}

std::vector<LeadingColumns::Attempt> LeadingColumns::attempts_from(
    std::size_t size, const Goals& goals, const CountOptions& options) const {
  CountOptions alone = options;  // So that any number of ranks, and a resumed run, do the same.
  alone.run.cluster = nullptr;
  alone.run.checkpoint = nullptr;
  std::vector<Attempt> attempts;
  for (bool pays = size >= goals.useful && size <= goals.most_at_length; size < contenders();) {
    const Integer allowed = operations_allowed(options) / (pays ? 1 : brief_parts);
    CountPlan plan = plan_count(problem_.matrix, problem_.split, rule_among(size),
                                with_operations(alone, allowed));
    if (plan.offers.empty()) break;
    attempts.push_back({size, std::move(plan)});
    if (size >= goals.ample) break;
    pays = size >= goals.useful && size < goals.sharp;
    size = size < 8 ? size + 1 : std::min(2 * size, size < goals.sharp ? goals.sharp : goals.ample);
  }
  return attempts;
}

LeadingCount LeadingColumns::count_what_pays(const std::optional<Rational>& to_beat,
                                             const CountOptions& options) const {
  // Beside a sample, a long count pays only where a few columns decide.
  constexpr std::size_t few = 64;
  const Goals goals{.useful = needed_for(to_beat.value_or(ratio(1, 2))),
                    .sharp = needed_for(ratio(1, 1'000'000'000)),
                    .ample = needed_for(Rational(1) >> 70),
                    .most_at_length = to_beat ? few : contenders()};
  const Integer brief = operations_allowed(options) / brief_parts;
  std::vector<Attempt> attempts = attempts_from(goals.useful, goals, options);
  if (attempts.empty() && !to_beat) attempts = attempts_from(1, goals, options);
  for (; !attempts.empty(); attempts.pop_back()) {
    auto& [size, plan] = attempts.back();
    // A forecast that was too low may have used up the work, and a brief count is still worth it.
    const Integer allowed = std::max(brief, operations_allowed(options));
    Counted counted = count_as_planned(std::move(plan), with_operations(options, allowed));
    if (counted.law) return first(size, std::move(counted.law));
  }
  return first(1, {});
}

}  // namespace overfit
