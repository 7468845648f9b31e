// The Vapnik-Chervonenkis ladder, and the order of the learning rules.
#include <algorithm>

#include "overfit/analysis/analyze.hpp"
#include "proofs/truth.hpp"

namespace overfit::proofs {
namespace {

struct Rungs {
  Curve overfitting;
  Curve uniform;
  Curve sum{};
  Curve vc{};
};

void compare_analysis(const Trial& trial, const Rungs& rungs) {
  AnalysisOptions options;
  options.train = trial.on.train;
  options.eps = trial.on.eps;
  options.counting.run.threads = 1;
  const Analysis analysis = analyze(as_matrix(trial.family), options);
  const auto rung = [&](Quantity CurvePoint::*member) {
    std::vector<Rational> values;
    values.reserve(analysis.curve.size());
    for (const CurvePoint& point : analysis.curve) values.push_back((point.*member).exact());
    return values;
  };
  trial.equal(rung(&CurvePoint::overfitting), rungs.overfitting, "the library's R and the count");
  trial.equal(rung(&CurvePoint::uniform), rungs.uniform, "the library's U and the count");
  trial.equal(rung(&CurvePoint::union_bound), rungs.sum, "the library's union bound and the count");
  trial.equal(rung(&CurvePoint::vc), rungs.vc, "the library's VC bound and the count");
}

void check_ladder(const Trial& trial) {
  Rungs rungs{trial.learn(Learner::pessimistic).overfits, trial.uniform()};
  for (std::size_t e = 0; e < trial.on.eps.size(); ++e) {
    for (const Mask column : trial.family.columns()) {
      rungs.sum[e] += trial.on.single[size_of(column)][e];
    }
    for (long m = 0; m <= trial.on.objects; ++m) {
      rungs.vc[e] = std::max(rungs.vc[e], trial.on.single[m][e]);
    }
    rungs.vc[e] *= static_cast<long>(trial.family.size);
  }
  trial.at_most(rungs.overfitting, rungs.uniform, "R and U");
  trial.at_most(rungs.uniform, rungs.sum, "U and the union bound");
  trial.at_most(rungs.sum, rungs.vc, "the union and VC bounds");
  if (trial.thorough) compare_analysis(trial, rungs);
}

void compare_engine(const Trial& trial, Learner learner, const Learned& truth) {
  const Partitions& on = trial.on;
  const long scale = learner == Learner::random ? tie_scale : 1;
  const OutcomeLaw law =
      count_outcomes(as_matrix(trial.family), on.split, rule_of(learner), {.run = {.threads = 1}});
  std::vector<Rational> curve;
  curve.reserve(on.eps.size());
  for (const Rational& eps : on.eps) curve.push_back(law.overfitting_probability(eps));
  trial.equal(curve, truth.overfits, "the library's R and the count", scale);
  trial.judge.equal(law.ccv(), ratio(truth.control_errors, on.count * on.control * scale),
                    trial.at("the library's CCV and the count"));
  const std::vector<Rational> chosen = law.choice_probabilities();
  for (std::size_t a = 0; a < trial.family.size; ++a) {
    trial.judge.equal(chosen.at(a), ratio(truth.chosen[a], on.count * scale),
                      trial.at("the library's q and the count"));
  }
}

void check_rule_order(const Trial& trial) {
  using enum Learner;
  std::array<Learned, 5> all;
  const auto of = [&](Learner learner) -> Learned& { return all[static_cast<int>(learner)]; };
  for (const Learner learner : {optimistic, first, random, pessimistic, discrepancy}) {
    Learned& learned = of(learner) = trial.learn(learner);
    if (trial.thorough) compare_engine(trial, learner, learned);
    if (learner == random) continue;
    learned.overfits = times(learned.overfits, tie_scale);
    learned.control_errors *= tie_scale;
  }
  const auto ordered = [&](Learner low, Learner high, const char* what) {
    trial.at_most(of(low).overfits, of(high).overfits, what, tie_scale);
    trial.judge.at_most(of(low).control_errors, of(high).control_errors,
                        trial.on.count * trial.on.control * tie_scale, trial.at(what));
  };
  ordered(optimistic, first, "optimistic and first");
  ordered(optimistic, random, "optimistic and random");
  ordered(first, pessimistic, "first and pessimistic");
  ordered(random, pessimistic, "random and pessimistic");
  ordered(pessimistic, discrepancy, "pessimistic and discrepancy");
}

void check_uniform_attained(const Trial& trial) {
  trial.equal(trial.learn(Learner::discrepancy).overfits, trial.uniform(), "R and U");
}

void check_one_layer(const Trial& trial) {
  const Columns columns = trial.family.columns();
  if (std::ranges::all_of(columns, [&](Mask a) { return size_of(a) == size_of(columns[0]); })) {
    trial.equal(trial.learn(Learner::optimistic).overfits, trial.uniform(), "optimistic R and U");
  }
}

/// By induction, dropping one column at a time covers every subfamily.
void check_uniform_grows(const Trial& trial) {
  const Curve whole = trial.uniform();
  for (std::size_t a = 0; a < trial.family.size && trial.family.size > 1; ++a) {
    trial.at_most(uniform_counts(trial.family.without_column(a).columns(), trial.on), whole,
                  "U without one column and with it");
  }
}

}  // namespace

Claims ladder_claims() {
  return {
      {.name = "ladder",
       .statement = "R <= U <= the sum of H over the columns <= D max H",
       .conditions = "any learner that picks from the family; checked for pessimistic ERM",
       .source = lecture,
       .check = on_every_split(check_ladder),
       .proof = "ladder"},
      {.name = "rule_order",
       .statement = "R and CCV are ordered: optimistic <= first, random <= pessimistic <= maximal "
                    "discrepancy",
       .conditions = "distinct columns",
       .source = "Vorontsov 2010; Frey 2013",
       .check = on_every_split(check_rule_order)},
      {.name = "uniform_attained",
       .statement = "R = U for the learner that picks the largest delta",
       .source = "Vorontsov et al. 2011",
       .check = on_every_split(check_uniform_attained),
       .proof = "uniform_attained"},
      {.name = "one_layer",
       .statement = "R = U for every ERM",
       .conditions = "all columns have the same number of errors",
       .source = "Frey 2013",
       .check = on_every_split(check_one_layer)},
      {.name = "uniform_subfamily",
       .statement = "U of a subfamily is at most U of the family",
       .source = "the definition of U",
       .check = on_every_split(check_uniform_grows)},
  };
}

}  // namespace overfit::proofs
