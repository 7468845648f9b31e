#include "analysis/win_chances.hpp"

#include <algorithm>
#include <limits>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "overfit/exact/enclosure.hpp"
#include "overfit/exact/hypergeometric.hpp"

namespace overfit {
namespace {

/// A column keeps up with its rival if X - Y <= lead, where training holds X of the objects on
/// which it alone errs, and Y of those on which the rival alone errs.
struct Race {
  long own = 0;
  long rivals = 0;
  long lead = 0;
};

Race race_of(const CountingJob& job, std::size_t place, std::size_t rival_place) {
  const auto [a, handicap] = job.ranking.contenders[place];
  const auto [c, rival_handicap] = job.ranking.contenders[rival_place];
  const long own = count_difference(job.matrix.bits(a), job.matrix.bits(c));
  const bool loses_ties = !job.ranking.random_ties && rival_place < place;
  return {own, own + job.matrix.errors(c) - job.matrix.errors(a),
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

std::vector<Integer> pascal_row(long n) {
  std::vector<Integer> row{1};
  for (long j = 0; j < n; ++j) row.emplace_back(Integer(row.back() * (n - j) / (j + 1)));
  return row;
}

/// The partitions on which the column keeps up.
Integer count_race(Split split, const Race& race) {
  const std::vector<Integer> own = pascal_row(race.own);
  const std::vector<Integer> rivals = pascal_row(race.rivals);
  const long l = split.train();
  const long others = split.objects() - race.own - race.rivals;
  long taken = std::max(0L, l - others);
  Integer ways_on = binomial(others, l - taken);
  Integer count;
  for (; taken <= std::min(l, race.own + race.rivals); ++taken) {
    Integer ways;
    for (long x = std::max(0L, taken - race.rivals);
         x <= std::min(taken, race.own) && 2 * x - taken <= race.lead; ++x) {
      mpz_addmul(ways.get_mpz_t(), own[x].get_mpz_t(), rivals[taken - x].get_mpz_t());
    }
    count += ways * ways_on;
    ways_on = ways_on * (l - taken) / (others - l + taken + 1);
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

std::vector<Rational> win_chances(const CountingJob& job, const std::vector<std::size_t>& order,
                                  const RunControl& run, long exact_operations) {
  constexpr long negligible_bits = 128;
  const std::size_t race_cost = 100 + words_for(job.split.objects());
  const std::size_t rivals = std::min(
      order.size(), std::clamp<std::size_t>(100'000'000 / (order.size() * race_cost), 1, 16));
  const ChernoffBound chernoff(job.split);
  const Integer partitions = job.split.partitions();
  auto operations_left = static_cast<double>(exact_operations);

  std::vector<Rational> chances(job.matrix.classifiers());
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i % 1024 == 0)
      report_progress(run, "finding the columns that matter",
                      static_cast<double>(i) / static_cast<double>(order.size()));
    Race hardest;
    long exponent = std::numeric_limits<long>::max();
    for (std::size_t rival = 0; rival < std::min(i, rivals); ++rival) {
      const Race race = race_of(job, order[i], order[rival]);
      if (const long found = chernoff.exponent(race); found < exponent) {
        exponent = found;
        hardest = race;
      }
    }
    const long bits = std::clamp(-exponent / ChernoffBound::unit, 0L, negligible_bits);
    Rational& chance = chances[job.ranking.contenders[order[i]].column];
    chance = Rational(1) >> bits;
    const double operations = race_operations(job.split, hardest);
    if (bits == negligible_bits || operations > operations_left) continue;
    operations_left -= operations;
    chance = short_share(count_race(job.split, hardest), partitions);
  }
  return chances;
}

}  // namespace overfit
