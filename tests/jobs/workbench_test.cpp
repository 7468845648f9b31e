#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "overfit/overfit.hpp"
#include "support/expect_error.hpp"
#include "support/program.hpp"
#include "support/reference.hpp"

namespace overfit::jobs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Compare, RatiosAreOverTheTruthOfAllPartitions) {
  CompareRequest request;
  request.families = {"random-tiny", "ten-points"};
  request.bounds = {"sc", "rival", "hunter"};
  request.save = test::scratch_path("atlas");
  const Answer<Comparison> answer = run(request);
  for (const auto& [name, why, analysis, ratios] : answer->families) {
    const auto truth = [&, &found = analysis](const char* rule) {
      return reference::overfitting(reference::outcomes(found.matrix, found.split, rule),
                                    found.matrix, found.split, found.curve.at(0).eps);
    };
    EXPECT_EQ(ratios.at(0).exact(), analysis.bounds[0].at(0).exact() / truth("pessimistic"));
    EXPECT_EQ(ratios.at(2).exact(), analysis.bounds[2].at(0).exact() / truth("discrepancy"));
    std::ifstream saved(*request.save + "/" + name + ".json");
    EXPECT_EQ(open_result(saved, name).known.law->outcomes(), analysis.known.law->outcomes());
  }
  const auto [least, most] = std::minmax(answer->families.at(0).ratios[0].exact(),
                                         answer->families.at(1).ratios[0].exact());
  EXPECT_EQ(answer->summary.at(0).median.exact(), (least + most) / 2);
  EXPECT_EQ(answer->summary[0].best.exact(), least);
  EXPECT_EQ(answer->summary[0].worst.exact(), most);
}

TEST(Compare, TheSummaryTellsWinsFailuresAndGaps) {
  CompareRequest request;
  request.families = {"single", "ten-points", "random-tiny"};
  const auto odd = [](const ErrorMatrix& matrix, Split, const Rational&) -> Quantity {
    if (matrix.objects() == 100) return {};
    return Rational(matrix.objects() == 10 ? 0 : 1);
  };
  request.bound_options.user_bounds = {
      {"odd", odd},
      {"two", [](const ErrorMatrix&, Split, const Rational&) { return Rational(2); }}};
  const Answer<Comparison> answer = run(request);
  const BoundSummary& summary = answer->summary.at(0);
  EXPECT_THAT(summary.skipped, ElementsAre("single"));
  EXPECT_THAT(summary.fails, ElementsAre("ten-points"));
  EXPECT_THAT(summary.wins, ElementsAre());
  EXPECT_EQ(summary.worst_family, "random-tiny");
  EXPECT_THAT(answer->summary.at(1).wins, ElementsAre("single", "ten-points", "random-tiny"));
  for (const auto& [format, mark] : {std::pair(Format::text, " 0!"),
                                     {Format::latex, "dagger"},
                                     {Format::csv, "odd_violated"},
                                     {Format::json, R"("odd":true)"}}) {
    std::ostringstream out;
    answer.write(out, format);
    EXPECT_THAT(out.str(), HasSubstr(mark));
  }
  request.families = {"nowhere"};
  EXPECT_ERROR(InputError, run(request), "wdbc-plane");
}

std::string json_of(const Analysis& analysis) {
  std::ostringstream out;
  write_analysis(out, analysis, Format::json);
  return out.str();
}

SeriesRequest series_on_stumps(const std::string& vary, const std::vector<Rational>& values) {
  SeriesRequest request;
  request.source = test::source_path("tools/examples/iris.csv");
  request.family = "stump";
  request.classes = {"versicolor", "virginica"};
  request.objects_seed = 3;
  if (vary != "objects") request.objects = 12;
  request.bounds = {"sc"};
  request.eta = ratio(1, 10);
  request.vary = vary;
  request.values = values;
  return request;
}

TEST(Series, EachPointEqualsItsOwnRun) {
  for (const SeriesRequest& request :
       {series_on_stumps("train", {8, ratio(1, 4), 4}), series_on_stumps("best", {1, 900, 5, 901}),
        series_on_stumps("max-errors", {6, 3}), series_on_stumps("objects", {6, 11})}) {
    const Answer<Series> series = run(request);
    ASSERT_EQ(series->points.size(), request.values.size());
    for (const auto& [value, analysis] : series->points) {
      AnalyzeRequest single = static_cast<const AnalyzeRequest&>(request);
      if (request.vary == "train") single.train = value;
      if (request.vary == "best") single.best = value;
      if (request.vary == "max-errors") single.max_errors = value;
      if (request.vary == "objects") single.objects = value;
      EXPECT_EQ(json_of(analysis), json_of(*run(single))) << request.vary << '=' << value;
    }
    const auto notes = [&](const char* code) {
      return std::ranges::count(series.notes, code, &Note::code);
    };
    EXPECT_EQ(notes("family_built"), request.vary == "objects" ? 2 : 1);
  }
}

TEST(Series, TheLayersOfAMatrixVaryToo) {
  SeriesRequest request;
  request.eps = {ratio(3, 5)};
  request.vary = "max-errors";
  request.values = {2, 10};
  const Answer<Series> series = run(request);
  EXPECT_EQ(series->points.at(0).analysis.curve[0].overfitting.exact(), 0);
  EXPECT_EQ(series->points.at(1).analysis.curve[0].overfitting.exact(), ratio(156, 252));
}

TEST(Series, TheCommandWritesItsTableAndFigure) {
  const std::string folder = test::scratch_path("series");
  const test::Finished done = test::run_shell(
      "overfit analyze --vary train=0.5,3 --eps 0.4 --format csv --figures " + folder);
  EXPECT_THAT(done.out, testing::StartsWith("value,objects,train,classifiers,eps,overfitting,"));
  EXPECT_THAT(done.out, HasSubstr("\n5,10,5,92,0.4"));
  EXPECT_EQ(test::read_file(folder + "/series.csv"), done.out);
  EXPECT_THAT(test::read_file(folder + "/series.svg"), HasSubstr("objects in training"));
}

TEST(Series, BadOnesAreRefused) {
  test::expect_refusal("overfit analyze --vary train", "such as train=");
  test::expect_refusal("overfit analyze --vary rule=1", "max-errors");
  test::expect_refusal("overfit analyze --vary best=2,0", "--vary");
  test::expect_refusal("overfit analyze --vary train=3,10", "train=10");
  test::expect_refusal("overfit analyze --vary train=3 --train 4", "--train");
  test::expect_refusal("overfit analyze --vary objects=4", "--family");
  test::expect_refusal("overfit analyze --vary best=3 --save x.json", "--save");
  test::expect_refusal("overfit analyze --figures folder", "--vary");
}

}  // namespace
}  // namespace overfit::jobs
