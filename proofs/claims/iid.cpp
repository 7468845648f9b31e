// Independent draws. There are two points and two labels, so a sample is four counts, and its
// probability is a multinomial weight.
#include <algorithm>
#include <array>
#include <map>

#include "overfit/bounds/classical.hpp"
#include "proofs/tails.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

/// For (first point, negative), (first, positive), (second, negative) and (second, positive).
using Atoms = std::array<long, 4>;

constexpr long mass_unit = 10;
constexpr std::array<Atoms, 3> atom_masses{{{2, 3, 3, 2}, {1, 4, 4, 1}, {6, 1, 1, 2}}};

/// Where each classifier errs. The first three are thresholds, of capacity 1; all four have 2.
constexpr std::array<Atoms, 4> classifier_losses{
    {{0, 1, 0, 1}, {0, 1, 1, 0}, {1, 0, 1, 0}, {1, 0, 0, 1}}};

long loss_on(const Atoms& loss, const Atoms& amounts) {
  return loss[0] * amounts[0] + loss[1] * amounts[1] + loss[2] * amounts[2] + loss[3] * amounts[3];
}

/// Both times 10 n.
struct SampleGaps {
  long deviation = 0;  ///< The largest |risk - training error rate|.
  long excess = 0;     ///< The risk of the worst ERM, less the least risk.

  friend auto operator<=>(const SampleGaps&, const SampleGaps&) = default;
};

struct Experiment {
  long n;
  long capacity;
  Atoms masses;
  /// Weights over 10^n.
  std::map<SampleGaps, Integer> law;

  [[nodiscard]] SampleGaps gaps_of(const Atoms& counts) const {
    SampleGaps gaps;
    long least_risk = mass_unit;
    std::pair<long, long> chosen{n + 1, 0};
    for (long a = 0; a < capacity + 2; ++a) {
      const long risk = loss_on(classifier_losses[a], masses);
      const long errors = loss_on(classifier_losses[a], counts);
      gaps.deviation = std::max(gaps.deviation, std::abs(risk * n - errors * mass_unit));
      least_risk = std::min(least_risk, risk);
      chosen = std::min(chosen, {errors, -risk});
    }
    gaps.excess = (-chosen.second - least_risk) * n;
    return gaps;
  }

  void enumerate() {
    std::array<std::vector<Integer>, 4> powers;
    for (std::size_t atom = 0; atom < 4; ++atom) {
      powers[atom].emplace_back(1);
      for (long i = 0; i < n; ++i) powers[atom].emplace_back(powers[atom].back() * masses[atom]);
    }
    for (long w = 0; w <= n; ++w) {
      for (long x = 0; w + x <= n; ++x) {
        const Integer head = pascal(n, w) * pascal(n - w, x) * powers[0][w] * powers[1][x];
        for (long y = 0, z = n - w - x; z >= 0; ++y, --z) {
          law[gaps_of({w, x, y, z})] += head * pascal(y + z, y) * powers[2][y] * powers[3][z];
        }
      }
    }
  }

  template <typename Value>
  [[nodiscard]] Rational mean(Value value) const {
    Integer sum;
    for (const auto& [gaps, weight] : law) sum += weight * value(gaps);
    Integer total;
    mpz_ui_pow_ui(total.get_mpz_t(), mass_unit, n);
    return ratio(sum, total);
  }

  [[nodiscard]] Rational mean_deviation() const {
    return mean([](SampleGaps gaps) { return gaps.deviation; }) / (mass_unit * n);
  }

  /// P[gap > limit]. A limit that cannot be placed is counted as undecided.
  [[nodiscard]] Rational above(long SampleGaps::*gap, const verify::Real& limit,
                               Judge& judge) const {
    const auto whole =
        judge.whole_part([&](long bits) { return Enclosure(mass_unit * n, bits) * limit(bits); });
    return mean([&](SampleGaps gaps) { return whole && gaps.*gap > *whole ? 1 : 0; });
  }

  [[nodiscard]] verify::Describe at(std::string what) const {
    return [this, what = std::move(what)] {
      return Case{fmt::format("n = {}, d = {}, masses {} {} {} {} tenths, {}", n, capacity,
                              masses[0], masses[1], masses[2], masses[3], what)};
    };
  }
};

Grid on_every_experiment(void (*check)(const Experiment&, Judge&)) {
  return {"n", 1, 32,
          "three distributions on two points and two labels; d = 1 and 2; every sample; "
          "eta = 1/20, 1/2 and 99/100",
          [check](long n, Judge& judge) {
            for (long d = 1; d <= std::min(n, 2L); ++d) {
              for (const Atoms& masses : atom_masses) {
                Experiment experiment{n, d, masses};
                experiment.enumerate();
                check(experiment, judge);
              }
            }
          }};
}

const std::array<Rational, 3> iid_levels{Rational(1, 20), Rational(1, 2), Rational(99, 100)};

void check_iid_deviation(const Experiment& on, Judge& judge) {
  for (const Rational& eta : iid_levels) {
    const auto bound = [&](long bits) { return iid_penalty({on.n}, on.capacity, eta, bits); };
    judge.at_most(on.above(&SampleGaps::deviation, bound, judge), eta,
                  on.at(fmt::format("eta = {}; P[deviation > B] and eta", eta)));
  }
}

void check_iid_mean(const Experiment& on, Judge& judge) {
  const auto bound = [&](long bits) {
    const Enclosure logarithm = Enclosure(1, bits) + log(Enclosure(ratio(on.n, on.capacity), bits));
    return sqrt(Enclosure(ratio(8 * on.capacity, on.n), bits) * logarithm);
  };
  judge.at_most(verify::exactly(on.mean_deviation()), bound,
                on.at("the mean deviation and its bound"));
}

void check_iid_concentration(const Experiment& on, Judge& judge) {
  const Rational mean = on.mean_deviation();
  for (const Rational& eta : iid_levels) {
    const auto limit = [&](long bits) {
      return Enclosure(mean, bits) +
             sqrt(log(Enclosure(2 / eta, bits)) / Enclosure(2 * on.n, bits));
    };
    judge.at_most(on.above(&SampleGaps::deviation, limit, judge), eta / 2,
                  on.at(fmt::format("eta = {}; the probability and eta / 2", eta)));
  }
}

void check_twice_the_deviation(const Experiment& on, Judge& judge) {
  const verify::Describe describe = on.at("the excess risk and twice the deviation");
  for (const auto& [gaps, weight] : on.law) {
    judge.at_most(gaps.excess, 2 * gaps.deviation, mass_unit * on.n, describe);
  }
}

template <bool AsPrinted>
void check_iid_excess(const Experiment& on, Judge& judge) {
  for (const Rational& eta : iid_levels) {
    const auto bound = [&](long bits) { return iid_excess_risk({on.n}, on.capacity, eta, bits); };
    const Rational within = 1 - on.above(&SampleGaps::excess, bound, judge);
    if constexpr (AsPrinted) {
      judge.at_most(within, 1 - eta,
                    on.at(fmt::format("eta = {}; P[excess <= 2 B] and 1 - eta", eta)));
    } else {
      judge.at_most(1 - eta, within,
                    on.at(fmt::format("eta = {}; 1 - eta and P[excess <= 2 B]", eta)));
    }
  }
}

void check_iid_monotone(long n, Judge& judge) {
  const auto penalty = [](long size, long d) -> verify::Real {
    return [=](long bits) { return iid_penalty({size}, d, ratio(1, 20), bits); };
  };
  for (long d = 1; d <= n; ++d) {
    judge.at_most(penalty(n + 1, d), penalty(n, d),
                  where("n = {}, d = {}; B at n + 1 and n", n, d));
    if (d == n) break;
    judge.at_most(penalty(n, d), penalty(n, d + 1),
                  where("n = {}, d = {}; B at d and d + 1", n, d));
  }
}

}  // namespace

Claims iid_claims() {
  const std::string conditions =
      "n independent, identically distributed objects; 0/1 loss; "
      "a capacity 1 <= d <= n";
  return {
      {.name = "iid_deviation",
       .statement = "With probability at least 1 - eta, no risk is further from its training error "
                    "rate than B = 2 sqrt(2 d ln(e n / d) / n) + sqrt(ln(2 / eta) / (2 n))",
       .conditions = conditions,
       .source = vc_article,
       .check = on_every_experiment(check_iid_deviation)},
      {.name = "iid_mean_deviation",
       .statement = "The mean of the largest deviation is at most 2 sqrt(2 d ln(e n / d) / n)",
       .conditions = conditions,
       .source = "the first term of the article's bound",
       .check = on_every_experiment(check_iid_mean)},
      {.name = "iid_concentration",
       .statement = "The largest deviation passes its mean by more than sqrt(ln(2 / eta) / (2 n)) "
                    "with probability at most eta / 2",
       .conditions = conditions,
       .source = "the second term of the article's bound; McDiarmid's inequality",
       .check = on_every_experiment(check_iid_concentration)},
      {.name = "erm_excess_risk",
       .statement = "The excess risk of ERM is at most twice the largest deviation",
       .conditions = "the excess is over the best member of the family",
       .source = vc_article,
       .check = on_every_experiment(check_twice_the_deviation)},
      {.name = "iid_excess_risk",
       .statement = "P[the excess risk of ERM <= 2 B] >= 1 - eta",
       .conditions = conditions,
       .source = std::string(vc_article) + "; corrected",
       .check = on_every_experiment(check_iid_excess<false>)},
      {.name = "iid_excess_risk_printed",
       .statement = "P[the excess risk of ERM <= 2 B] <= 1 - eta",
       .conditions = conditions,
       .source = std::string(vc_article) + ", as printed",
       .check = on_every_experiment(check_iid_excess<true>),
       .expected = false},
      {.name = "iid_penalty_monotone",
       .statement = "B falls as n grows, and grows with d",
       .conditions = "1 <= d <= n",
       .source = vc_article,
       .check = Grid{"n", 1, 60, "every d; eta = 1/20", check_iid_monotone}},
  };
}

}  // namespace overfit::proofs
