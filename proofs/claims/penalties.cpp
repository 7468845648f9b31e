// The inverted bounds. Each is a union bound, so a check that gives every classifier its worst m
// covers every family at once.
#include <array>

#include "overfit/bounds/classical.hpp"
#include "overfit/graph/family_graph.hpp"
#include "proofs/tails.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

using verify::Real;

const std::array<Rational, 4> risk_levels{Rational(1, 1000), Rational(1, 20), Rational(1, 2),
                                          Rational(9, 10)};
constexpr const char* risk_levels_text = "eta = 1/1000, 1/20, 1/2 and 9/10";

/// The worst P[delta > penalty] on a split with l = k.
class EvenSplit {
 public:
  explicit EvenSplit(long l) : l_(l), tails_(worst_tails({Train{l}, Control{l}})) {}

  /// A penalty that cannot be placed between two values of delta is counted as undecided.
  [[nodiscard]] WorstTail above(const Real& penalty, Judge& judge) const {
    const auto steps =
        judge.whole_part([&](long bits) { return Enclosure(l_, bits) * penalty(bits); });
    return steps && *steps < l_ ? tails_.at(*steps + 1) : WorstTail{};
  }

 private:
  long l_;
  std::vector<WorstTail> tails_;
};

void check_finite_penalty(long l, Judge& judge) {
  const EvenSplit split(l);
  for (const Rational& eta : risk_levels) {
    for (const long count : {1, 2, 3, 10, 1000, 1'000'000}) {
      const WorstTail tail =
          split.above([&](long bits) { return finite_penalty({l}, count, eta, bits); }, judge);
      judge.at_most(count * tail.probability, eta,
                    where("l = {}, D = {}, m = {}, eta = {}; D P[delta > penalty] and eta", l,
                          count, tail.errors, eta));
    }
  }
}

/// One classifier is checked exactly. For more, the union bound must clear every family.
void check_penalty_without_root(long l, Judge& judge) {
  const EvenSplit split(l);
  const Rational eta(1, 20);
  for (long count = 1; !judge.findings().counterexample; ++count) {
    const WorstTail tail = split.above(
        [&](long bits) { return log(Enclosure(count * 3 / (2 * eta), bits)) / Enclosure(l, bits); },
        judge);
    if (count > 1 && count * tail.probability > eta) return judge.count_undecided();
    judge.at_most(
        count * tail.probability, eta,
        where("l = k = {}, D = {}, m = {}; P[delta > penalty] and eta", l, count, tail.errors));
    if (tail.probability == 0) return;
  }
}

void check_capacity_penalty(long l, Judge& judge) {
  const EvenSplit split(l);
  for (const Rational& eta : risk_levels) {
    for (long h = 0; h <= std::min(2 * l, 12L); ++h) {
      const WorstTail tail =
          split.above([&](long bits) { return capacity_penalty({l}, h, eta, bits); }, judge);
      judge.at_most(sauer_sum(2 * l, h) * tail.probability, eta,
                    where("l = {}, h = {}, m = {}, eta = {}; Sauer's sum times P[delta > penalty], "
                          "and eta",
                          l, h, tail.errors, eta));
    }
  }
}

void check_penalty_grows(long l, Judge& judge) {
  const Rational eta(1, 20);
  for (long h = 0; h < 2 * l; ++h) {
    judge.at_most([&](long bits) { return capacity_penalty({l}, h, eta, bits); },
                  [&](long bits) { return capacity_penalty({l}, h + 1, eta, bits); },
                  where("l = {}, h = {}; the penalties at h and h + 1", l, h));
  }
}

void check_penalty_grows_for_ever(long l, Judge& judge) {
  const auto term = [l](long h) -> Real {
    return [=](long bits) {
      return Enclosure(h, bits) * (Enclosure(1, bits) + log(Enclosure(ratio(2 * l, h), bits)));
    };
  };
  for (long h = 1; h <= 6 * l; ++h) {
    judge.at_most(term(h), term(h + 1),
                  where("l = {}, h = {}; h ln(2 e l / h) at h and h + 1", l, h));
  }
}

const std::array<Rational, 4> prior_masses{Rational(1), Rational(1, 3), Rational(1, 100),
                                           Rational(1, 1'000'000)};

void check_occam_penalty(long l, Judge& judge) {
  const EvenSplit split(l);
  for (const Rational& eta : risk_levels) {
    for (const Rational& p : prior_masses) {
      const WorstTail tail =
          split.above([&](long bits) { return occam_penalty({l}, p, eta, bits); }, judge);
      judge.at_most(tail.probability, eta * p,
                    where("l = {}, m = {}, p = {}, eta = {}; P[delta > penalty] and eta p", l,
                          tail.errors, p, eta));
    }
  }
}

void check_exact_occam_on(Split split, const Rational& p, const Rational& eta, Judge& judge) {
  const long l = split.train();
  std::vector<Integer> failures(split.objects() + 1);
  for (long s = 0; s <= l; ++s) {
    const long allowed = occam_control_errors(split, s, p, eta);
    for (long c = allowed + 1; c <= split.control(); ++c) {
      failures[s + c] += partitions_with(split, s + c, s);
    }
  }
  for (long m = 0; m <= split.objects(); ++m) {
    judge.at_most(ratio(failures[m], pascal(split.objects(), l)), eta * p,
                  where("l = {}, k = {}, m = {}, p = {}, eta = {}; P[failure] and eta p", l,
                        split.control(), m, p, eta));
  }
}

void check_exact_occam(long objects, Judge& judge) {
  for (long l = 1; l < objects; ++l) {
    for (const Rational& eta : risk_levels) {
      for (const Rational& p : prior_masses) {
        check_exact_occam_on({Objects{objects}, Train{l}}, p, eta, judge);
      }
    }
  }
}

void check_exact_occam_is_tighter(long l, Judge& judge) {
  for (const Rational& eta : risk_levels) {
    for (const Rational& p : prior_masses) {
      for (long s = 0; s <= l; ++s) {
        const long allowed = occam_control_errors({Train{l}, Control{l}}, s, p, eta);
        judge.at_most(
            verify::exactly(ratio(allowed - s, l)),
            [&](long bits) { return occam_penalty({l}, p, eta, bits); },
            where("l = {}, s = {}, p = {}, eta = {}; the two penalties", l, s, p, eta));
      }
    }
  }
}

/// The vector that errs exactly on control has delta = 1, on every partition.
void check_prior_from_split(long l, Judge& judge) {
  const Rational eta(1, 20);
  const auto whole = judge.whole_part([&](long bits) { return occam_penalty({l}, 1, eta, bits); });
  if (!whole) return;
  judge.at_most(*whole < 1 ? 1 : 0, eta,
                where("l = k = {}, all mass on the vector that errs exactly on control; "
                      "P[delta > penalty] and eta",
                      l));
}

/// sqrt((ln(1 / p) + ln(3 / (2 eta))) / l), for a p that is not rational.
Enclosure penalty_of_mass(long l, const Enclosure& p, const Rational& eta) {
  return sqrt(log(Enclosure(3 / (2 * eta), p.bits()) / p) / Enclosure(l, p.bits()));
}

/// Every x is 1, so the weight w > 0 errs on the m objects of the negative class.
void check_gaussian_density(long l, Judge& judge) {
  const Rational eta(1, 20);
  const Rational sigma(1, 50);
  const Rational w(1, 1000);
  const WorstTail tail = EvenSplit(l).above(
      [&](long bits) {
        const Enclosure pi = Enclosure::between(parse_rational("3.14159265358979323846"),
                                                parse_rational("3.14159265358979323847"), bits);
        const Enclosure density = exp(Enclosure(-w * w / (2 * sigma * sigma), bits)) /
                                  sqrt(Enclosure(2 * sigma * sigma, bits) * pi);
        return penalty_of_mass(l, density, eta);
      },
      judge);
  judge.at_most(
      tail.probability, eta,
      where("l = k = {}, one classifier with w = {} and m = {}; P[delta > penalty] and eta", l, w,
            tail.errors));
}

void check_gaussian_grid(long l, Judge& judge) {
  constexpr long reach = 3;
  const EvenSplit split(l);
  const Rational eta(1, 20);
  for (const Rational& sigma : {Rational(1, 2), Rational(1), Rational(5)}) {
    const auto weight = [&](long w, long bits) {
      return exp(Enclosure(-w * w / (2 * sigma * sigma), bits));
    };
    Rational failure;
    for (long w = -reach; w <= reach; ++w) {
      const auto penalty = [&](long bits) {
        Enclosure total(0, bits);
        for (long v = -reach; v <= reach; ++v) total = total + weight(v, bits);
        return penalty_of_mass(l, weight(w, bits) / total, eta);
      };
      failure += split.above(penalty, judge).probability;
    }
    judge.at_most(failure, eta,
                  where("l = {}, sigma = {}; the sum of P[delta > penalty], and eta", l, sigma));
  }
}

}  // namespace

Claims penalty_claims() {
  const std::string levels = risk_levels_text;
  const std::string priors = levels + "; p = 1, 1/3, 1/100 and 10^-6";
  return {
      {.name = "finite_penalty",
       .statement = "With probability at least 1 - eta, each of D classifiers has "
                    "delta <= sqrt((ln D + ln(3 / (2 eta))) / l)",
       .conditions = "l = k",
       .source = lecture,
       .check = Grid{"l", 1, 80, levels + "; six D up to 10^6; the worst m", check_finite_penalty}},
      {.name = "finite_penalty_no_root",
       .statement = "With probability at least 1 - eta, each of D classifiers has "
                    "delta <= (ln D + ln(3 / (2 eta))) / l",
       .conditions = "l = k",
       .source = std::string(lecture) + ", read without the root",
       .check = Grid{"l", 1, 12, "eta = 1/20; every D and m", check_penalty_without_root},
       .expected = false},
      {.name = "capacity_penalty",
       .statement = "With probability at least 1 - eta, each classifier of a family of capacity h "
                    "has delta <= sqrt((h ln(2 e l / h) + ln(9 / (4 eta))) / l)",
       .conditions = "l = k and h <= 2 l",
       .source = lecture,
       .check = Grid{"l", 1, 80, levels + "; h to 12; the worst m", check_capacity_penalty}},
      {.name = "capacity_penalty_grows",
       .statement = "The penalty of structural risk minimisation grows with h",
       .conditions = "h <= 2 l",
       .source = lecture,
       .check = Grid{"l", 1, 40, "eta = 1/20; every h", check_penalty_grows}},
      {.name = "capacity_penalty_any_h",
       .statement = "The penalty of structural risk minimisation grows with h, for every h",
       .source = std::string(lecture) + ", as printed",
       .check = Grid{"l", 1, 40, "h to 6 l", check_penalty_grows_for_ever},
       .expected = false},
      {.name = "occam_penalty",
       .statement = "With probability at least 1 - eta, each classifier has "
                    "delta <= sqrt((ln(1 / p) + ln(3 / (2 eta))) / l)",
       .conditions = "l = k; the masses p sum to at most 1, and do not depend on the partition",
       .source = lecture,
       .check = Grid{"l", 1, 80, priors + "; the worst m", check_occam_penalty}},
      {.name = "exact_occam",
       .statement = "With probability at least 1 - eta, each classifier has at most m - s control "
                    "errors, for the largest m with P[at most s training errors] > eta p",
       .conditions = "the masses p sum to at most 1, and do not depend on the partition",
       .source = "Kochedykov 2011",
       .check = Grid{"L", 2, 20, priors + "; every l and m", check_exact_occam},
       .proof = "occam_control_errors"},
      {.name = "exact_occam_tighter",
       .statement = "The exact Occam bound is never looser than the one with a root",
       .conditions = "l = k",
       .source = "derived from the exponential bound",
       .check = Grid{"l", 1, 30, priors + "; every s", check_exact_occam_is_tighter}},
      {.name = "occam_prior_from_split",
       .statement = "The Occam bound holds for a prior that is chosen after the partition",
       .conditions = "l = k",
       .source = "the lecture's bound, without its condition on the prior",
       .check = Grid{"l", 1, 12, "eta = 1/20; all 2^L vectors", check_prior_from_split},
       .expected = false},
      {.name = "gaussian_density_prior",
       .statement = "The Occam bound holds with the Gaussian density of the weights as p",
       .conditions = "l = k; linear classifiers",
       .source = std::string(lecture) + ", as printed",
       .check =
           Grid{"l", 1, 100,
                "one feature, equal to 1; every labelling; w = 1/1000, sigma = 1/50, eta = 1/20",
                check_gaussian_density},
       .expected = false},
      {.name = "gaussian_grid_prior",
       .statement = "The Occam bound holds with p proportional to exp(-w^2 / (2 sigma^2))",
       .conditions = "l = k; the weights lie on a fixed grid, over which p sums to 1",
       .source = std::string(lecture) + "; corrected",
       .check = Grid{"l", 1, 60, "w from -3 to 3; sigma = 1/2, 1 and 5; eta = 1/20; the worst m",
                     check_gaussian_grid}},
  };
}

}  // namespace overfit::proofs
