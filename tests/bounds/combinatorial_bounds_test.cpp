#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "bounds/combinatorial/shared/cluster_tree.hpp"
#include "bounds/literal_bounds.hpp"
#include "overfit/bounds/combinatorial_bounds.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/families/families.hpp"
#include "proofs/terms.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace overfit {
namespace {

using reference::LiteralBounds;
using testing::HasSubstr;
using BoundsByName = std::map<std::string, CombinatorialBound>;

BoundsByName every_bound(const ErrorMatrix& matrix, Split split, const std::vector<Rational>& eps,
                         const CombinatorialBoundOptions& options = {.run = {.threads = 1}}) {
  BoundsByName bounds;
  for (CombinatorialBound& bound : combinatorial_bounds(matrix, split, eps, {"all"}, options)) {
    bounds[bound.description.name] = bound;
  }
  return bounds;
}

/// Unsorted, often attained, and sometimes outside [0, 1].
std::vector<Rational> draw_some_eps(Split split) {
  const long scale = split.train() * split.control();
  return {ratio(test::draw(0, scale), 2 * scale), ratio(test::draw(-2 * scale, 2 * scale), scale),
          ratio(test::draw(0, scale), scale)};
}

template <typename Words>
ErrorMatrix matrix_of_words(long objects, const Words& words) {
  ErrorMatrix::Builder builder(objects);
  for (const std::uint64_t word : words) builder.add({&word, 1});
  return std::move(builder).build();
}

/// Columns above a common one, so that their labels overlap.
ErrorMatrix draw_fan(long objects) {
  const auto sparse_set = [&](int halvings) {
    long set = (1L << objects) - 1;
    while (halvings-- > 0) set &= test::draw(0, (1L << objects) - 1);
    return set;
  };
  std::vector<long> words{sparse_set(3)};
  for (long i = test::draw(0, 7); i > 0; --i) words.push_back(words.front() | sparse_set(2));
  return matrix_of_words(objects, words);
}

ErrorMatrix draw_family_to_bound(long objects) {
  return test::draw(0, 2) == 2 ? draw_fan(objects) : test::draw_matrix(objects, 9);
}

Integer literal_best_cut(const LiteralBounds& twin, const combinatorial::ClusterTree& tree) {
  Integer whole = twin.cover(tree.members, tree.centre);
  if (tree.parts.empty()) return whole;
  return std::min<Integer>(
      whole, literal_best_cut(twin, tree.parts[0]) + literal_best_cut(twin, tree.parts[1]));
}

Rational literal_count(const std::string& name, const ErrorMatrix& matrix, Split split,
                       const Rational& eps) {
  const LiteralBounds twin(matrix, split, eps);
  if (name == "minimal") {
    const ErrorMatrix minimal = matrix.select(twin.minimal_columns());
    return reference::overfitting(reference::outcomes(minimal, split, "pessimistic"), minimal,
                                  split, eps) *
           split.partitions();
  }
  if (name != "cluster") return twin.bound(name);
  std::map<long, std::vector<std::size_t>> layers;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) layers[matrix.errors(a)].push_back(a);
  Integer sum;
  for (const auto& layer : layers) {
    sum += literal_best_cut(twin, combinatorial::cluster_tree(matrix, layer.second, {}));
  }
  return sum;
}

void expect_literal_values(const ErrorMatrix& matrix, Split split,
                           const std::vector<Rational>& eps) {
  for (const auto& [name, bound] : every_bound(matrix, split, eps, {.terms = true})) {
    ASSERT_FALSE(bound.refusal) << name;
    for (std::size_t i = 0; i < eps.size(); ++i) {
      EXPECT_EQ(bound.at(i).exact() * split.partitions(),
                literal_count(name, matrix, split, eps[i]))
          << name << " at " << eps[i];
      EXPECT_EQ(std::accumulate(bound.terms[i].begin(), bound.terms[i].end(), Rational()),
                bound.at(i).exact())
          << name;
    }
  }
}

void expect_forms_above_truth(const CombinatorialBound& bound, const reference::Law& law,
                              const ErrorMatrix& matrix, Split split) {
  Rational control_errors;
  std::vector<Rational> chosen(matrix.classifiers());
  for (const auto& [outcome, weight] : law) {
    control_errors += (matrix.errors(outcome.first) - outcome.second) * weight;
    chosen[outcome.first] += weight / split.partitions();
  }
  if (bound.ccv.has_value()) {
    EXPECT_GE(bound.ccv.exact() * split.partitions() * split.control(), control_errors);
  }
  for (std::size_t a = 0; a < bound.chosen.size(); ++a) EXPECT_GE(bound.chosen[a], chosen[a]);
}

void expect_own_sides(const ErrorMatrix& matrix, Split split, const std::vector<Rational>& eps) {
  const reference::Law worst = reference::outcomes(matrix, split, "discrepancy");
  for (const std::string& rule : reference::all_rules) {
    const reference::Law law = reference::outcomes(matrix, split, rule);
    for (const auto& [name, bound] :
         every_bound(matrix, split, eps, {.rule = Rule::named(rule), .run = {.threads = 1}})) {
      SCOPED_TRACE(testing::Message() << name << " for " << rule);
      const BoundDescription& about = bound.description;
      ASSERT_EQ(bound.values.size(), about.covers(Rule::named(rule)) ? eps.size() : 0);
      const bool uniform = about.functional == BoundDescription::Functional::uniform;
      const int sign = about.side == BoundDescription::Side::upper ? 1 : -1;
      for (std::size_t i = 0; i < bound.values.size(); ++i) {
        const Rational truth = reference::overfitting(uniform ? worst : law, matrix, split, eps[i]);
        EXPECT_GE(sign * (bound.at(i).exact() - truth), 0) << eps[i];
      }
      expect_forms_above_truth(bound, law, matrix, split);
    }
  }
}

TEST(CombinatorialBounds, MatchTheWorkedExample) {
  const ErrorMatrix matrix = ErrorMatrix::from_columns(
      {"1110110100", "0110110100", "0010110100", "0000110100", "0001110100", "0001010100",
       "0001000100", "0001001100", "0001001000", "0001001010", "0001001011", "0011000000",
       "0011000110"});
  const BoundsByName bounds = every_bound(matrix, {Objects{10}, Train{6}}, {ratio(1, 4)});
  const std::map<std::string, Rational> counts{
      {"sc", 258},     {"connectivity", 344}, {"expansion", 354},
      {"rival", 216},  {"sources", 289},      {"hasse", 256},
      {"hunter", 228}, {"bonferroni", -453},  {"kat", ratio(60353, 420)}};
  for (const auto& [name, count] : counts)
    EXPECT_EQ(bounds.at(name).at(0).exact() * 210, count) << name;
}

TEST(CombinatorialBounds, EqualTheirFormulas) {
  test::for_all(100, [] {
    const long objects = test::draw(2, 10);
    const Split split = test::draw_split(objects);
    expect_literal_values(draw_family_to_bound(objects), split, draw_some_eps(split));
  });
}

TEST(CombinatorialBounds, LieOnTheirOwnSideOfTheTruth) {
  test::for_all(100, [] {
    const long objects = test::draw(2, 8);
    const Split split = test::draw_split(objects);
    expect_own_sides(draw_family_to_bound(objects), split, draw_some_eps(split));
  });
}

TEST(CombinatorialBounds, HoldOnDegenerateFamilies) {
  const std::vector<std::vector<int>> families{{0},
                                               {31},
                                               {0, 31},
                                               {5},
                                               {3, 28},
                                               {0, 1, 2, 4, 8, 16},
                                               {3, 5, 6, 9, 10, 12},
                                               {0, 1, 2, 3, 4, 5, 6, 7}};
  const std::vector<Rational> eps{0, 1, -1, ratio(1, 6), 1000, -1000, 0};
  for (const auto& words : families) {
    for (const long train : {1, 2, 4}) {
      const Split split(Objects{5}, Train{train});
      expect_literal_values(matrix_of_words(5, words), split, eps);
      expect_own_sides(matrix_of_words(5, words), split, eps);
    }
  }
}

TEST(CombinatorialBounds, TermsAndOtherFormsEqualTheirFormulas) {
  test::for_all(100, [] {
    const long objects = test::draw(2, 10);
    const Split split = test::draw_split(objects);
    const ErrorMatrix matrix = draw_family_to_bound(objects);
    const Rational eps = draw_some_eps(split).front();
    const LiteralBounds twin(matrix, split, eps);
    const LiteralBounds always(matrix, split, -1);
    const BoundsByName bounds = every_bound(matrix, split, {eps}, {.terms = true});
    const Integer all = split.partitions();
    for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
      for (const char* name : {"sc", "connectivity", "expansion", "sources", "rival", "hasse"}) {
        EXPECT_EQ(bounds.at(name).terms[0][a] * all, twin.term(name, a)) << name;
      }
      for (const char* name : {"sources", "rival"}) {
        EXPECT_EQ(bounds.at(name).chosen[a] * all, always.term(name, a)) << name;
      }
    }
    for (const char* name : {"sc", "hasse"}) {
      Integer control_errors;
      for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
        control_errors += twin.control_errors(name, a);
        EXPECT_EQ(bounds.at(name).chosen[a] * all, twin.chosen(name, a)) << name;
      }
      EXPECT_EQ(bounds.at(name).ccv.exact() * all * split.control(), control_errors) << name;
    }
  });
}

TEST(CombinatorialBounds, SeeObjectsInEveryWord) {
  // The same family with its objects in another order, across three words.
  test::for_all(10, [] {
    const ErrorMatrix small = draw_family_to_bound(8);
    std::vector<std::string> packed(small.classifiers(), std::string(140, '0'));
    std::vector<std::string> spread = packed;
    for (std::size_t a = 0; a < small.classifiers(); ++a) {
      for (long x = 0; x < 8; ++x) packed[a][x] = spread[a][19 * x] = small.errs(x, a) ? '1' : '0';
    }
    const Split split(Objects{140}, Train{test::draw(0, 1) == 0 ? 2 : 138});
    const std::vector<Rational> eps{0, ratio(1, 100)};
    const BoundsByName expected = every_bound(ErrorMatrix::from_columns(packed), split, eps);
    for (const auto& [name, bound] : every_bound(ErrorMatrix::from_columns(spread), split, eps)) {
      ASSERT_FALSE(bound.refusal) << name;
      EXPECT_EQ(proofs::exact_values(bound), proofs::exact_values(expected.at(name))) << name;
    }
  });
}

TEST(CombinatorialBounds, ClusterIsExactOnALayerOfABall) {
  std::vector<unsigned> words;
  for (unsigned word = 0; word < 512; ++word) {
    if (std::popcount(word) == 4 && std::popcount(word ^ 0b1011010U) <= 2) words.push_back(word);
  }
  const ErrorMatrix matrix = matrix_of_words(9, words);
  const Split split(Objects{9}, Train{4});
  const Rational eps = ratio(1, 2);
  const Rational truth =
      reference::overfitting(reference::outcomes(matrix, split, "first"), matrix, split, eps);
  const auto bounds = combinatorial_bounds(matrix, split, {eps}, {"cluster", "sc"});
  EXPECT_EQ(bounds[0].at(0).exact(), truth);
  EXPECT_GT(bounds[1].at(0).exact(), truth);
}

TEST(CombinatorialBounds, HasseMeetsManyOverlappingLabels) {
  // All 91 pairs of 14 objects: training meets each only if it leaves out at most one object.
  std::vector<unsigned> words{0};
  for (unsigned word = 0; word < 1U << 14U; ++word) {
    if (std::popcount(word) == 2) words.push_back(word);
  }
  const Split split(Objects{17}, Train{14});
  const auto bounds = combinatorial_bounds(matrix_of_words(17, words), split, {0}, {"hasse"},
                                           {.limits = {.max_work_seconds = 100'000}});
  ASSERT_FALSE(bounds[0].refusal);
  EXPECT_EQ(bounds[0].chosen[0] * split.partitions(), 1 + 14 * 3);
}

TEST(CombinatorialBounds, DoNotDependOnThreads) {
  const Split split(Objects{10}, Train{4});
  const std::vector<Rational> eps{ratio(1, 4), ratio(1, 2), 0};
  const BoundsByName one =
      every_bound(ten_points_matrix(), split, eps, {.terms = true, .run = {.threads = 1}});
  for (const auto& [name, bound] :
       every_bound(ten_points_matrix(), split, eps, {.terms = true, .run = {.threads = 3}})) {
    EXPECT_EQ(proofs::exact_values(bound), proofs::exact_values(one.at(name))) << name;
    EXPECT_EQ(bound.terms, one.at(name).terms) << name;
    EXPECT_EQ(bound.chosen, one.at(name).chosen) << name;
  }
}

TEST(CombinatorialBounds, SkipWhatIsPastALimitAndGoOn) {
  const std::string wrong(4000, '1');
  const std::string right(4000, '0');
  const ErrorMatrix matrix =
      ErrorMatrix::from_columns({wrong + wrong + right + right, wrong + right + wrong + right});
  const Split split(Objects{16000}, Train{8000});
  const auto slow = combinatorial_bounds(matrix, split, {0}, {"hunter", "best"});
  EXPECT_THAT(slow[0].refusal.value().text(), HasSubstr("past the limit of 10 s"));
  EXPECT_EQ(slow[0].refusal.value().settings().front().field, "max_bound_work");
  EXPECT_TRUE(slow[0].values.empty());
  EXPECT_EQ(slow[1].at(0).exact(), overfitting_probability(split, 8000, 0));

  const auto large = combinatorial_bounds(ten_points_matrix(), {Objects{10}, Train{5}}, {0},
                                          {"kat"}, {.limits = {.max_memory_bytes = 1000}});
  EXPECT_THAT(large[0].refusal.value().text(), HasSubstr("bytes, past the limit of 1000"));
}

TEST(CombinatorialBounds, TakeEachNameOnceAndRefuseBadCalls) {
  const ErrorMatrix matrix = ten_points_matrix();
  const Split split(Objects{10}, Train{5});
  const auto bounds = combinatorial_bounds(matrix, split, {}, {"kat", "all", "sc"});
  EXPECT_EQ(bounds.size(), combinatorial_bound_list().size());
  EXPECT_EQ(bounds[0].description.name, "kat");
  EXPECT_TRUE(bounds[1].ccv.has_value());

  EXPECT_ERROR(InputError, combinatorial_bounds(matrix, split, {0}, {"vc"}), "no bound 'vc'");
  EXPECT_ERROR(InputError, combinatorial_bounds(matrix, {Objects{9}, Train{5}}, {0}, {"sc"}), "9");
  EXPECT_ERROR(
      InputError,
      combinatorial_bounds(matrix, split, {0}, {"sc"}, {.limits = {.max_work_seconds = 0}}),
      "positive");
  StopSource stop;
  stop.request_stop();
  EXPECT_THROW(every_bound(matrix, split, {0}, {.run = {.stop = stop.get_token()}}), Interrupted);
}

}  // namespace
}  // namespace overfit
