#include <gmock/gmock.h>

#include <sstream>

#include "overfit/overfit.hpp"
#include "support/expect_error.hpp"
#include "support/reference.hpp"

namespace overfit::jobs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Quantity own_sc(const ErrorMatrix& matrix, Split split, const Rational& eps) {
  const BoundParts parts(matrix);
  Integer total;
  for (const GraphVertex& a : parts.graph().vertices) {
    total += count_subsets(split.objects() - a.upper - a.inferiority, split.train() - a.upper,
                           a.errors - a.inferiority, overfitting_threshold(split, a.errors, eps));
  }
  return ratio(total, split.partitions());
}

UserBound constant_bound(const std::string& name, const Quantity& value) {
  return {name, [value](const ErrorMatrix&, Split, const Rational&) { return value; }};
}

AnalyzeRequest request_with(std::vector<UserBound> bounds) {
  AnalyzeRequest request;
  request.bound_options.user_bounds = std::move(bounds);
  return request;
}

std::string written(const Output& output, Format format) {
  std::ostringstream out;
  output.write(out, format);
  return out.str();
}

TEST(UserBounds, ThePartsGiveTheShippedSc) {
  for (const long train : {3, 5}) {
    AnalyzeRequest request = request_with({{"mine", own_sc}});
    request.bounds = {"sc"};
    request.train = train;
    request.eta = ratio(1, 10);
    const Answer<Analysis> answer = run(request);
    for (std::size_t i = 0; i < answer->curve.size(); ++i)
      EXPECT_EQ(answer->bounds.at(1).at(i).exact(), answer->bounds.at(0).at(i).exact());
    EXPECT_THAT(answer->bounds[1].violated, testing::IsEmpty());
    const std::vector<BoundGuarantee>& promises = answer->guarantees->bounds;
    EXPECT_EQ(promises.at(1).value.exact(), promises.at(0).value.exact());
  }
}

TEST(UserBounds, ASearchAmongManyStepsFindsTheLeastPromise) {
  AnalyzeRequest request = request_with({{"mine", own_sc}});
  request.source = Model("monotone-chain", Objects{71}, {{"core", 12}, {"length", 3}}).matrix();
  request.bounds = {"sc"};
  request.eps = {ratio(1, 5)};
  request.eta = ratio(1, 20);
  const Answer<Analysis> answer = run(request);
  EXPECT_EQ(answer->guarantees->bounds.at(1).value.exact(),
            answer->guarantees->bounds.at(0).value.exact());
  EXPECT_EQ(answer.notes.back().code(), "bound_taken_to_fall");
}

TEST(UserBounds, PartsAreComputedOnceForAllEps) {
  long searches = 0;
  AnalyzeRequest request = request_with({{"mine", [](const ErrorMatrix& matrix, Split, auto&) {
                                            const BoundParts parts(matrix);
                                            return Rational(parts.pair_profile().size());
                                          }}});
  request.run.progress = [&](const Progress& now) {
    searches += now.stage == "sorting pairs" && now.done == 0 ? 1 : 0;
  };
  EXPECT_GT(run(request)->curve.size(), 1U);
  EXPECT_EQ(searches, 1);
}

TEST(BoundParts, CountsEqualThoseOverAllPartitions) {
  const ErrorMatrix matrix = ErrorMatrix::from_columns({"1110000", "0111100"});
  const BoundParts parts(matrix);
  EXPECT_THAT(parts.pair_profile(), ElementsAre(testing::Pair(PairShape{3, 4, 2}, 1)));
  for (long train = 1; train < 7; ++train) {
    const Split split(Objects{7}, Train{train});
    for (const Rational& eps : {ratio(-1, 2), ratio(0, 1), ratio(1, 3), ratio(3, 4)}) {
      long both = 0;
      long few = 0;
      reference::for_each_partition(split, [&](const std::vector<bool>& training) {
        const std::vector<long> s = reference::errors_on(matrix, training);
        both += reference::delta(split, 3, s[0]) >= eps && reference::delta(split, 4, s[1]) >= eps;
        few += s[1] <= 1;
      });
      EXPECT_EQ(parts.both_overfit({3, 4, 2}, split, eps), both);
      EXPECT_EQ(parts.both_overfit({4, 3, 2}, split, eps), both);
      EXPECT_EQ(count_subsets(7, train, 4, 1), few);
    }
  }
  EXPECT_THAT((std::vector{count_subsets(3, 0, 2, 0), count_subsets(3, 0, 2, -1),
                           count_subsets(3, 3, 2, 1), count_subsets(3, 3, 2, 2),
                           count_subsets(3, -1, 2, 2), count_subsets(3, 4, 2, 2)}),
              ElementsAre(1, 0, 0, 1, 0, 0));
  EXPECT_ERROR(InputError, parts.both_overfit({5, 5, 2}, Split(Objects{7}, Train{3}), 0),
               "share 2");
}

TEST(UserBounds, OnlyACertainViolationIsMarked) {
  // R is 109/126 at eps = 2/5, and 1/21 at 1.
  UserBound floor_bound = constant_bound("floor", ratio(1, 2));
  floor_bound.side = BoundDescription::Side::lower;
  AnalyzeRequest request =
      request_with({constant_bound("low", ratio(1, 21)), floor_bound, constant_bound("none", {}),
                    constant_bound("vague", Enclosure::between(ratio(1, 100), ratio(1, 2)))});
  request.eps = {ratio(2, 5), 1};
  const Answer<Analysis> answer = run(request);
  EXPECT_THAT(answer->bounds[0].violated, ElementsAre(0));
  EXPECT_THAT(answer->bounds[1].violated, ElementsAre(1));
  EXPECT_THAT(answer->bounds[2].violated, ElementsAre());
  EXPECT_THAT(answer->bounds[3].violated, ElementsAre(0));
  request.engine = Engine::sample;
  request.samples = 200;
  EXPECT_THAT(run(request)->bounds[0].violated, ElementsAre());
}

TEST(UserBounds, EveryFormMarksAViolation) {
  ReportRequest request{request_with({constant_bound("low", ratio(1, 25))})};
  request.eps = {ratio(2, 5)};
  request.eta = ratio(1, 20);
  const Answer<Page> page = run(request);
  EXPECT_THAT(written(page->analysis, Format::text), HasSubstr("0.04!"));
  EXPECT_THAT(written(page->analysis, Format::text), HasSubstr(" 0!"));
  EXPECT_THAT(written(page->analysis, Format::latex), HasSubstr("$0.04$$^{\\dagger}$"));
  EXPECT_THAT(written(page->analysis, Format::json), HasSubstr(R"("violated":{"low":true})"));
  EXPECT_THAT(written(page->analysis, Format::csv), HasSubstr("low_violated"));
  EXPECT_THAT(page->report.html, HasSubstr("the bound low is false"));
  const Figure& paper = page->report.figures.back();
  EXPECT_THAT(paper.svg, HasSubstr(">violated<"));
  EXPECT_THAT(paper.pgfplots, HasSubstr("mark=x"));
  EXPECT_THAT(paper.csv, HasSubstr("low_violated"));
  EXPECT_THAT(paper.table, HasSubstr("dagger"));
}

TEST(UserBounds, OneIsSkippedUnderARuleThatItDoesNotCover) {
  AnalyzeRequest request = request_with({{"mine", own_sc}});
  request.rule = "discrepancy";
  EXPECT_EQ(run(request)->bounds.at(0).refusal->code(), "rule_not_covered");
  request.bound_options.user_bounds[0].rules = BoundDescription::Rules::any;
  EXPECT_FALSE(run(request)->bounds.at(0).violated.empty());
}

TEST(UserBounds, BadOnesAreRefused) {
  for (const char* name : {"", "=1+1", "a,b", "$x$", "sc", "all", "union", "sc_ratio"})
    EXPECT_ERROR(InputError, run(request_with({{name, own_sc}})), "UserBound") << name;
  EXPECT_ERROR(InputError, run(request_with({{"a", own_sc}, {"a", own_sc}})), "taken");
  EXPECT_ERROR(InputError, run(request_with({{"a"}})), "no function");
  EXPECT_ERROR(InputError, run(request_with({constant_bound("a", Estimate{})})), "estimate");
}

}  // namespace
}  // namespace overfit::jobs
