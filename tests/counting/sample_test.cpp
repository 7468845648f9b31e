#include "counting/sample/sample.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "analysis/law_reader.hpp"
#include "counting/sample/deep_tail.hpp"
#include "counting/sample/intervals.hpp"
#include "counting/sample/sample_counter.hpp"
#include "counting/sample/subset_draw.hpp"
#include "counting/sample/weighted_choice.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

/// High enough that none of the thousands of checks below fails by chance.
const Rational all_but_sure = 1 - ratio(1, 1'000'000'000);

CountingJob sampled_job(const ErrorMatrix& matrix, Split split, const std::string& rule) {
  return {matrix, split, rank_columns(Rule::named(rule), matrix, split), "sample"};
}

ErrorMatrix coin_matrix(long objects, long count, unsigned errs_of_ten) {
  std::mt19937_64 random(objects + count);
  std::vector<std::string> columns(count, std::string(objects, '0'));
  for (std::string& column : columns) {
    for (char& cell : column) cell = random() % 10 < errs_of_ten ? '1' : '0';
  }
  return ErrorMatrix::from_columns(columns);
}

void expect_inside(const Estimate& estimate, const Rational& truth) {
  EXPECT_LE(estimate.lower, truth);
  EXPECT_GE(estimate.upper, truth);
}

TEST(SubsetDraw, GivesEverySubsetEquallyOften) {
  for (const auto& [elements, size] :
       {std::pair(2L, 1L), {7, 3}, {8, 4}, {15, 1}, {17, 2}, {32, 2}}) {
    const long subsets = reference::choose(elements, size).get_si();
    const long samples = 200 * subsets;
    std::map<Word, long> seen;
    SubsetDraw subset;
    for (long sample = 0; sample < samples; ++sample) {
      RandomStream random(1, sample);
      subset.draw(random, elements, size);
      ASSERT_EQ(count_bits(subset.bits()), size);
      ++seen[subset.bits()[0]];
    }
    ASSERT_EQ(std::ssize(seen), subsets);
    const auto [rarest, commonest] =
        std::ranges::minmax_element(seen, {}, [](const auto& entry) { return entry.second; });
    for (const long count : {rarest->second, commonest->second}) {
      expect_inside(estimate_probability(count, samples, all_but_sure), ratio(1, subsets));
    }
  }
}

TEST(SubsetDraw, FavoursNoElementOfAnyWord) {
  for (const long size : {3, 21, 64}) {
    std::vector<long> seen(130);
    SubsetDraw subset;
    for (long sample = 0; sample < 10'000; ++sample) {
      RandomStream random(2, sample);
      subset.draw(random, 130, size);
      for_each_bit(subset.bits(), [&](std::size_t element) { ++seen.at(element); });
    }
    for (const long count : {std::ranges::min(seen), std::ranges::max(seen)}) {
      expect_inside(estimate_probability(count, 10'000, all_but_sure), ratio(size, 130));
    }
  }
}

TEST(WeightedChoice, IsExactHoweverFewBitsItKeeps) {
  const std::vector<long> weights{1, 0, 9, 2, 30, 1};
  for (const unsigned bits : {1U, 3U, 63U}) {
    const auto each = [&](const auto& take) {
      static_cast<void>(std::ranges::all_of(weights, take));
    };
    const WeightedChoice choice(each, 43, bits);
    std::vector<long> seen(weights.size());
    RandomStream random(3, bits);
    for (long sample = 0; sample < 20'000; ++sample) ++seen.at(choice.draw(random));
    EXPECT_EQ(seen[1], 0);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      expect_inside(estimate_probability(seen[i], 20'000, all_but_sure), ratio(weights[i], 43));
    }
  }
}

/// Learns on the engine's own partitions, object by object.
reference::Law sampled_slowly(const CountingJob& job, const SamplingOptions& sampling) {
  const long objects = job.split.objects();
  reference::Law law;
  for (long sample = 0; sample < sampling.samples; ++sample) {
    RandomStream random(sampling.seed, sample);
    SubsetDraw side;
    side.draw(random, objects, side_size(job.split));
    std::vector<bool> in_training(objects);
    for (long x = 0; x < objects; ++x) {
      in_training[x] = test_bit(side.bits(), x) == side_is_training(job.split);
    }
    const std::vector<long> seen = reference::errors_on(job.matrix, in_training);
    const auto score = [&](Contender c) { return seen[c.column] + c.handicap; };
    std::vector<Contender> best = job.ranking.contenders;
    const long least = score(std::ranges::min(best, {}, score));
    std::erase_if(best, [&](Contender c) { return score(c) > least; });
    const std::size_t a = best[job.ranking.random_ties ? random.below(best.size()) : 0].column;
    law[{a, seen[a]}] += 1;
  }
  return law;
}

TEST(Sampling, EveryVectorTargetFindsTheTrueWinners) {
  struct Shape {
    long objects;
    long train;
    long columns;
    unsigned errs_of_ten;
  };
  // The last two would overflow a byte and 16 bits.
  for (const Shape shape : {Shape{9, 4, 40, 5},
                            {70, 50, 170, 2},
                            {99, 3, 300, 5},
                            {99, 97, 33, 5},
                            {1100, 550, 5, 9},
                            {150'000, 75'000, 2, 9}}) {
    const ErrorMatrix matrix = coin_matrix(shape.objects, shape.columns, shape.errs_of_ten);
    const SamplingOptions sampling{.samples = shape.objects > 10'000 ? 1 : 12, .seed = 7};
    for (const std::string& rule : reference::all_rules) {
      const CountingJob job =
          sampled_job(matrix, {Objects{shape.objects}, Train{shape.train}}, rule);
      const reference::Law expected = sampled_slowly(job, sampling);
      for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(reference::as_law(count_by_sampling(job, {}, sampling).outcomes()), expected)
            << rule << ", L = " << shape.objects << ", " << hwy::TargetName(target);
      }
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

TEST(Sampling, DependsOnTheSeedAndNotOnTheThreads) {
  const CountingJob job =
      sampled_job(coin_matrix(300, 20, 3), {Train{150}, Control{150}}, "random");
  const auto counts = [&](long threads, std::uint64_t seed) {
    return count_by_sampling(job, {.run = {.threads = threads}}, {70'000, seed}).counts();
  };
  const auto alone = counts(1, 4);
  EXPECT_EQ(counts(3, 4), alone);
  EXPECT_NE(counts(1, 5), alone);
}

TEST(Sampling, CoversTheExactValuesAndStaysBelowTheUniformFunctional) {
  test::for_all(12, [] {
    const ErrorMatrix matrix = test::draw_matrix(test::draw(2, 10), 8);
    const Split split = test::draw_split(matrix.objects());
    const Rational eps = ratio(test::draw(0, 6), 10);
    const auto sampled = [&](const std::string& rule) {
      const Tally tally = count_by_sampling(sampled_job(matrix, split, rule), {}, {4000, 1});
      return OutcomeLaw(matrix, split, tally.outcomes(), {.samples = 4000});
    };
    const Rational uniform = sampled("discrepancy").overfitting_probability(eps);
    for (const std::string& rule : reference::all_rules) {
      std::vector<Outcome> outcomes;
      for (const auto& [key, weight] : reference::outcomes(matrix, split, rule)) {
        outcomes.push_back({key.first, key.second, weight});
      }
      const OutcomeLaw exact(matrix, split, outcomes, {});
      const OutcomeLaw law = sampled(rule);
      const Rational successes = law.overfitting_probability(eps) * 4000;
      EXPECT_LE(successes, uniform * 4000);
      expect_inside(estimate_probability(successes.get_num().get_si(), 4000, all_but_sure),
                    exact.overfitting_probability(eps));
      expect_inside(LawReader(law, all_but_sure).ccv().estimate(), exact.ccv());
      expect_inside(LawReader(law, all_but_sure).mean_overfitting().estimate(),
                    exact.mean_overfitting());
    }
  });
}

TEST(Sampling, RefusesBadCountsAndJobsPastTheLimits) {
  const CountingJob job = sampled_job(coin_matrix(40, 3, 3), {Train{20}, Control{20}}, "first");
  EXPECT_ERROR(InputError, count_by_sampling(job, {}, {.samples = 0}), "0 samples");
  EXPECT_ERROR(LimitError, forecast_sample(job, {}, {.samples = 1L << 62}), "the limit is");
  EXPECT_TRUE(forecast_sample(job, {.max_memory_bytes = 10}, {}).obstacle);
  EXPECT_ERROR(LimitError, estimate_deep_tail(job, {}, {.samples = 1L << 39}, 0, all_but_sure),
               "deep-tail samples at one eps would take");
  EXPECT_ERROR(InputError, estimate_deep_tail(job, {}, {}, 2, 1), "confidence 1");
}

TEST(DeepTail, CoversTheExactValue) {
  test::for_all(40, [] {
    const ErrorMatrix matrix = test::draw_matrix(test::draw(2, 10), 5);
    const Split split = test::draw_split(matrix.objects());
    const Rational eps = ratio(test::draw(0, 10), 10);
    for (const std::string& rule : reference::all_rules) {
      const DeepTailEstimate tail =
          estimate_deep_tail(sampled_job(matrix, split, rule), {}, {3000, 2}, eps, all_but_sure);
      expect_inside(tail.estimate, reference::overfitting(reference::outcomes(matrix, split, rule),
                                                          matrix, split, eps));
      Rational union_bound;
      for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
        union_bound += reference::single_overfitting(split, matrix.errors(a), eps);
      }
      EXPECT_EQ(tail.union_bound, union_bound);
      EXPECT_LE(tail.estimate.upper, std::min(union_bound, Rational(1)));
    }
  });
}

// Both columns err on the first 90 objects, and one on 2 more: it wins if those lie in control.
TEST(DeepTail, IsNarrowFarBelowOneOverTheSamples) {
  const ErrorMatrix matrix = ErrorMatrix::from_columns(
      {std::string(90, '1') + std::string(110, '0'), std::string(92, '1') + std::string(108, '0')});
  const Rational eps = ratio(3, 5);
  for (const long l : {80, 120}) {
    const Split split{Objects{200}, Train{l}};
    reference::Law law;
    for (long s = 0; s <= 90; ++s) {
      law[{1, s}] = reference::choose(90, s) * reference::choose(108, l - s);
      law[{0, s}] = reference::choose(90, s) * reference::choose(110, l - s) - law[{1, s}];
    }
    const Rational truth = reference::overfitting(law, matrix, split, eps);
    const Estimate estimate = estimate_deep_tail(sampled_job(matrix, split, "pessimistic"), {},
                                                 {20'000, 3}, eps, all_but_sure)
                                  .estimate;
    EXPECT_LT(truth, Rational(1) >> 50);
    expect_inside(estimate, truth);
    EXPECT_LT(estimate.upper - estimate.lower, truth / 10);
  }
}

TEST(DeepTail, BoundsTheValueFromAboveWithoutASuccess) {
  // The first column has no errors, so it always wins and never overfits.
  const ErrorMatrix matrix = ErrorMatrix::from_columns({"00000000", "11110000"});
  const CountingJob job = sampled_job(matrix, {Train{4}, Control{4}}, "first");
  const DeepTailEstimate tail = estimate_deep_tail(job, {}, {1000, 0}, 1, ratio(99, 100));
  EXPECT_EQ(tail.successes, 0);
  EXPECT_EQ(tail.estimate.lower, 0);
  EXPECT_EQ(to_decimal(Rational(tail.estimate.upper * 70), 3), "0.00528");  // 1 - 0.005^(1/1000).
  EXPECT_EQ(estimate_deep_tail(job, {}, {}, 2, all_but_sure).estimate.upper, 0);
}

}  // namespace
}  // namespace overfit
