// Occam's razor on whole families, and the choice of its prior.
#include "overfit/bounds/classical.hpp"
#include "proofs/terms.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

using Weights = std::array<long, SmallFamily::max_columns>;

/// The prior is the weights over their sum.
void check_occam_with(const Trial& trial, const Weights& weights, const char* what) {
  constexpr long tenths = 10;
  const Partitions& on = trial.on;
  const Columns columns = trial.family.columns();
  long total = 0;
  for (std::size_t a = 0; a < columns.size(); ++a) total += weights[a];
  for (const long eta : {1, 5, 9}) {
    long failures = 0;
    for (const Mask training : on.training_sets) {
      bool fails = false;
      for (std::size_t a = 0; a < columns.size() && !fails; ++a) {
        const long tail =
            subsets(on.objects, on.train, size_of(columns[a]), size_of(columns[a] & training));
        fails = tail * total * tenths <= eta * weights[a] * on.count;
      }
      failures += fails ? 1 : 0;
    }
    trial.judge.at_most(failures * tenths, eta * on.count, on.count * tenths, trial.at(what));
  }
}

void check_occam_razor(const Trial& trial) {
  Weights weights{};
  weights.fill(1);
  check_occam_with(trial, weights, "a uniform prior; P[failure] and eta");
  for (std::size_t a = 0; a < trial.family.size; ++a) {
    weights[a] = 1L << (trial.on.objects - size_of(trial.family.masks[a]));
  }
  check_occam_with(trial, weights, "p proportional to 2^-m; P[failure] and eta");
  check_occam_with(trial, trial.learn(Learner::pessimistic).chosen, "p = q; P[failure] and eta");
}

using Masses = std::vector<Rational>;

/// The distributions on two or three points whose masses are positive multiples of 1 / n.
std::vector<Masses> distributions_in_steps(long n, std::size_t points) {
  std::vector<Masses> all;
  for (long x = 1; x < n; ++x) {
    if (points == 2) all.push_back({ratio(x, n), ratio(n - x, n)});
    for (long y = 1; points == 3 && x + y < n; ++y) {
      all.push_back({ratio(x, n), ratio(y, n), ratio(n - x - y, n)});
    }
  }
  return all;
}

std::string masses_text(const Masses& masses) {
  std::string text;
  for (const Rational& mass : masses) text += (text.empty() ? "(" : ", ") + mass.get_str();
  return text + ")";
}

using Cost = Enclosure (*)(const Rational& p, long bits);

verify::Real mean_cost(Cost cost, const Masses& q, const Masses& p) {
  return [cost, &q, &p](long bits) {
    Enclosure sum(0, bits);
    for (std::size_t a = 0; a < q.size(); ++a) sum = sum + Enclosure(q[a], bits) * cost(p[a], bits);
    return sum;
  };
}

/// At p = q the two sides are the same expression.
void check_best_prior(Cost cost, long n, std::size_t points, Judge& judge) {
  const std::vector<Masses> all = distributions_in_steps(n, points);
  for (const Masses& q : all) {
    for (const Masses& p : all) {
      if (p == q) continue;
      judge.at_most(mean_cost(cost, q, q), mean_cost(cost, q, p), [&] {
        return Case{fmt::format("q = {}, p = {}; the mean with q as the prior and with p",
                                masses_text(q), masses_text(p))};
      });
    }
  }
}

void check_gibbs(long n, Judge& judge) {
  const Cost cost = [](const Rational& p, long bits) { return -log(Enclosure(p, bits)); };
  check_best_prior(cost, n, 2, judge);
  check_best_prior(cost, n, 3, judge);
}

void check_gibbs_under_root(long n, Judge& judge) {
  const Cost cost = [](const Rational& p, long bits) {
    return occam_penalty({1}, p, ratio(1, 20), bits);
  };
  check_best_prior(cost, n, 2, judge);
}

/// The penalty falls as p grows, so priors are compared by their least mass. That the penalty at
/// p = 1 / D is the one for D vectors is an identity; the library's two enclosures must meet.
void check_uniform_prior(long n, Judge& judge) {
  const Rational eta(1, 20);
  const Enclosure occam = occam_penalty({100}, ratio(1, n), eta);
  const Enclosure finite = finite_penalty({100}, n, eta);
  judge.equal(std::is_lt(compare(occam, finite)) || std::is_gt(compare(occam, finite)) ? 1 : 0, 0,
              1, where("D = {}; whether the two penalties lie apart", n));
  for (const long count : {2, 3}) {
    for (const Masses& p : distributions_in_steps(n, count)) {
      const Rational least = std::ranges::min(p);
      if (least * count == 1) continue;
      judge.at_most([&](long bits) { return finite_penalty({100}, count, eta, bits); },
                    [&](long bits) { return occam_penalty({100}, least, eta, bits); },
                    where("D = {}, least mass {}; the uniform prior's penalty and the largest of "
                          "this one's",
                          count, least));
    }
  }
}

}  // namespace

Claims prior_claims() {
  return {
      {.name = "occam_razor",
       .statement = "P[some column has G(L, l, m, t) <= eta p N] <= eta",
       .conditions = "p may depend on the whole matrix, but not on the partition; checked for "
                     "uniform p, p proportional to 2^-m and p = q, at eta = 1/10, 1/2 and 9/10",
       .source = "Kochedykov 2011",
       .check = on_every_split(check_occam_razor),
       .proof = "occam"},
      {.name = "gibbs",
       .statement = "The prior p = q minimises E ln(1 / p)",
       .source = std::string(lecture) + "; Gibbs' inequality",
       .check =
           Grid{"n", 2, 10, "two and three classifiers; masses in steps of 1 / n", check_gibbs}},
      {.name = "gibbs_under_root",
       .statement = "The prior p = q minimises the mean Occam penalty itself",
       .source = "the lecture's statement, carried over to the root",
       .check = Grid{"n", 2, 100, "two classifiers; masses in steps of 1 / n; l = 1; eta = 1/20",
                     check_gibbs_under_root},
       .expected = false},
      {.name = "uniform_prior",
       .statement = "A uniform prior gives the penalty for D vectors, and no prior has a smaller "
                    "largest penalty",
       .source = lecture,
       .check =
           Grid{"n", 2, 24, "D = n; two and three masses in steps of 1 / n; l = 100; eta = 1/20",
                check_uniform_prior}},
  };
}

}  // namespace overfit::proofs
