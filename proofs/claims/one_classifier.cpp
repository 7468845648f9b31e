// One classifier: its exact law, and the exponential bounds on its tail.
#include <map>

#include "overfit/bounds/classical.hpp"
#include "overfit/exact/numbers.hpp"
#include "proofs/tails.hpp"
#include "proofs/truth.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

/// The probability of each value of delta.
using DeltaLaw = std::map<Rational, Rational>;

DeltaLaw enumerate_delta(const Partitions& on, long m) {
  std::map<long, long> counts;
  for (const Mask training : on.training_sets) ++counts[size_of(training & ((Mask{1} << m) - 1))];
  DeltaLaw law;
  for (const auto& [s, count] : counts) {
    law[ratio(m - s, on.control) - ratio(s, on.train)] = ratio(count, on.count);
  }
  return law;
}

Rational mass_from(DeltaLaw::const_iterator first, const DeltaLaw& law) {
  Rational sum;
  for (; first != law.end(); ++first) sum += first->second;
  return sum;
}

Grid on_every_column(std::string others,
                     void (*check)(const Partitions&, long m, const DeltaLaw&, Judge&)) {
  return {"L", 2, most_objects, std::move(others), [check](long objects, Judge& judge) {
            for (const Partitions& on : splits_of(objects)) {
              for (long m = 0; m <= objects; ++m) check(on, m, enumerate_delta(on, m), judge);
            }
          }};
}

void check_hypergeometric(const Partitions& on, long m, const DeltaLaw& law, Judge& judge) {
  // Every value of delta is a multiple of 1 / (l k).
  const long steps = 2 * on.train * on.control;
  for (long step = -steps - 2; step <= steps + 2; ++step) {
    const Rational eps = ratio(step, steps);
    judge.equal(overfitting_probability(on.split, m, eps), mass_from(law.lower_bound(eps), law),
                where("L = {}, l = {}, m = {}, eps = {}; formula and enumeration", on.objects,
                      on.train, m, eps));
  }
}

void check_strict_event(const Partitions& on, long m, const DeltaLaw& law, Judge& judge) {
  for (const Rational& eps : on.eps) {
    if (eps == 0) continue;
    judge.equal(mass_from(law.upper_bound(eps), law), mass_from(law.lower_bound(eps), law),
                where("L = {}, l = {}, m = {}, eps = {}; P[delta > eps] and H", on.objects,
                      on.train, m, eps));
  }
}

void check_moments(const Partitions& on, long m, const DeltaLaw& law, Judge& judge) {
  Rational mean;
  Rational square;
  for (const auto& [delta, mass] : law) {
    mean += delta * mass;
    square += delta * delta * mass;
  }
  judge.equal(mean, 0, where("L = {}, l = {}, m = {}; the mean", on.objects, on.train, m));
  judge.equal(square, ratio(m * (on.objects - m), on.train * on.control * (on.objects - 1)),
              where("L = {}, l = {}, m = {}; the variance", on.objects, on.train, m));
}

using TailBound = Enclosure (*)(Split, const Rational& eps, long bits);

Enclosure three_halves_bound(Split split, const Rational& eps, long bits) {
  return Enclosure(ratio(3, 2), bits) * exp(Enclosure(-eps * eps * split.train(), bits));
}

Enclosure harmonic_bound(Split split, const Rational& eps, long bits) {
  const Rational size = ratio(2 * split.train() * split.control(), split.objects());
  return Enclosure(ratio(3, 2), bits) * exp(Enclosure(-eps * eps * size, bits));
}

Grid on_every_tail(long last, bool (*applies)(long l, long k), TailBound bound) {
  const auto check = [=](long objects, Judge& judge) {
    for (long l = 1; l < objects; ++l) {
      if (!applies(l, objects - l)) continue;
      const Split split(Objects{objects}, Train{l});
      for (const WorstTail& tail : worst_tails(split)) {
        // At 0 each bound is 1 or more, and would hide the tightest case of interest.
        if (tail.eps == 0) continue;
        judge.at_most(
            verify::exactly(tail.probability),
            [&](long bits) { return bound(split, tail.eps, bits); },
            where("l = {}, k = {}, m = {}, eps = {}; H and its bound", l, objects - l, tail.errors,
                  tail.eps));
      }
    }
  };
  return {"L", 2, last, "every l that fits; the worst m at each attainable eps > 0", check};
}

bool any_sizes(long /*l*/, long /*k*/) { return true; }

}  // namespace

Claims one_classifier_claims() {
  return {
      {.name = "single_classifier",
       .statement = "P[delta >= eps] = H(m, eps), the hypergeometric probability of at most "
                    "floor(l (m - eps k) / L) training errors",
       .conditions = "one classifier with m errors; any eps",
       .source = lecture,
       .check = on_every_column("every l and m; eps on, between and beyond the jumps",
                                check_hypergeometric),
       .proof = "single_classifier"},
      {.name = "strict_event",
       .statement = "P[delta > eps] = H(m, eps)",
       .conditions = "one classifier with m errors",
       .source = std::string(lecture) + ", in its summary",
       .check = on_every_column("every l, m and attainable eps > 0", check_strict_event),
       .expected = false},
      {.name = "moments",
       .statement = "E delta = 0 and Var delta = m (L - m) / (l k (L - 1))",
       .conditions = "one classifier with m errors",
       .source = "the moments of the hypergeometric law",
       .check = on_every_column("every l and m", check_moments)},
      {.name = "exponential_bound",
       .statement = "H(m, eps) <= (3/2) exp(-eps^2 l)",
       .conditions = "l = k and eps >= 0",
       .source = lecture,
       .check = on_every_tail(
           200, [](long l, long k) { return l == k; }, three_halves_bound)},
      {.name = "exponential_long_control",
       .statement = "H(m, eps) <= (3/2) exp(-eps^2 l) when k > l",
       .conditions = "eps >= 0",
       .source = "an extension of the lecture's bound",
       .check = on_every_tail(
           40, [](long l, long k) { return l < k; }, three_halves_bound)},
      {.name = "exponential_short_control",
       .statement = "H(m, eps) <= (3/2) exp(-eps^2 l) when k < l",
       .conditions = "eps >= 0",
       .source = "the lecture's bound, without its condition l = k",
       .check = on_every_tail(
           40, [](long l, long k) { return l > k; }, three_halves_bound),
       .expected = false},
      {.name = "exponential_any_split",
       .statement = "H(m, eps) <= (3/2) exp(-2 eps^2 l k / L)",
       .conditions = "eps >= 0",
       .source = "a conjecture; no proof is known to this project",
       .check = on_every_tail(40, any_sizes, harmonic_bound)},
      {.name = "serfling",
       .statement = "H(m, eps) <= exp(-2 eps^2 (l k / L) M / (M + 1)), with M = max(l, k)",
       .conditions = "eps >= 0",
       .source = "Serfling 1974",
       .check = on_every_tail(40, any_sizes, serfling_bound)},
      {.name = "hoeffding",
       .statement = "H(m, eps) <= exp(-2 eps^2 l k M / L^2), with M = max(l, k)",
       .conditions = "eps >= 0",
       .source = "Hoeffding 1963",
       .check = on_every_tail(40, any_sizes, hoeffding_bound)},
  };
}

}  // namespace overfit::proofs
