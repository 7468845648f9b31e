#include <gmock/gmock.h>

#include <sstream>

#include "jobs/form.hpp"
#include "overfit/overfit.hpp"
#include "support/program.hpp"

namespace overfit::jobs {
namespace {

template <typename AnyRequest>
Note refusal_of(const AnyRequest& request) {
  try {
    static_cast<void>(run(request));
  } catch (const Error& error) {
    return error.note();
  }
  return {"none", "it was not refused"};
}

TEST(AnalyzeJob, BuildsTheFamilyAndTakesAShare) {
  AnalyzeRequest request;
  request.source = test::source_path("tools/examples/ten_points.csv");
  request.family = "linear";
  request.train = ratio(59, 100);
  request.eps = {ratio(2, 5)};
  const Answer<Analysis> answer = run(request);
  EXPECT_EQ(answer->curve.at(0).overfitting.exact(), ratio(109, 126));
  EXPECT_EQ(answer.input_notes.back().code(), "family_built");
  std::ostringstream json;
  answer.write(json, Format::json);
  EXPECT_THAT(json.str(), testing::HasSubstr("109/126"));
}

TEST(AnalyzeJob, ChecksTheWholeRequestBeforeItReads) {
  const auto faulted_field = [](const auto& spoil) {
    AnalyzeRequest request;
    request.source = "absent.csv";
    spoil(request);
    const std::vector<Setting> settings = refusal_of(request).settings();
    return settings.empty() ? "" : settings.front().field;
  };
  EXPECT_EQ(faulted_field([](auto& request) { request.eta = 2; }), "eta");
  EXPECT_EQ(faulted_field([](auto& request) { request.best = 0; }), "best");
  EXPECT_EQ(faulted_field([](auto& request) { request.rule = "best"; }), "rule");
  EXPECT_EQ(faulted_field([](auto& request) { request.bounds = {"none"}; }), "bounds");
  EXPECT_EQ(faulted_field([](auto& request) { request.train = ratio(5, 2); }), "train");
  EXPECT_EQ(faulted_field([](auto& request) { request.rank = 2; }), "rank");
  EXPECT_EQ(faulted_field([](auto& request) { request.save = "absent/result"; }), "save");
  EXPECT_EQ(faulted_field([](auto& request) { request.deep_tail = true; }), "deep_tail");
}

TEST(GaussianJob, ChecksTheWholeRequestBeforeItReads) {
  const auto faulted_field = [](const auto& spoil) {
    GaussianRequest request;
    request.source = "absent.csv";
    request.sigma = {1};
    spoil(request);
    const std::vector<Setting> settings = refusal_of(request).settings();
    return settings.empty() ? "" : settings.front().field;
  };
  EXPECT_EQ(faulted_field([](auto& request) { request.sigma = {1, 0}; }), "sigma");
  EXPECT_EQ(faulted_field([](auto& request) { request.radius = 0; }), "radius");
  EXPECT_EQ(faulted_field([](auto& request) { request.objects = 0; }), "objects");
  EXPECT_EQ(faulted_field([](auto& request) { request.family = "stump"; }), "family");
}

TEST(TailJob, MarksNoValueForAFraction) {
  TailRequest request;
  request.objects = 10;
  request.train = request.errors = 5;
  request.side = TailRequest::Side::point;
  request.at = ratio(5, 2);
  request.coverage = ratio(9, 10);
  const Answer<Tail> tail = run(request);
  EXPECT_EQ(tail->probability.exact(), 0);
  EXPECT_THAT(tail->figures.at(0).svg, testing::Not(testing::HasSubstr("off the scale")));
}

TEST(AnalyzeJob, AResultOutlivesItsJob) {
  AnalyzeRequest request;
  request.checkpoint = test::scratch_path("job.checkpoint");
  const Answer<Analysis> first = run(request);
  EXPECT_EQ(run(request).notes.back().code(), "resuming");
  const Guarantees guarantees = invert_ladder(*first, ratio(1, 20), Prior::uniform(first->matrix));
  EXPECT_EQ(guarantees.overfitting.exact(), ratio(4, 5));
}

TEST(Jobs, AMemberThatTheJobHasNoUseForIsRefused) {
  NeighboursRequest request;
  request.source = test::source_path("tools/examples/ten_points.csv");
  request.transpose = true;
  EXPECT_EQ(refusal_of(request).text(), "transpose does not go with this job");
}

TEST(BoundJob, GivesItsValuesByName) {
  BoundRequest request;
  request.name = "finite";
  request.values = {{"eps", ratio(1, 10)}, {"count", 92}, {"eta", ratio(1, 20)}};
  EXPECT_EQ(run(request)->at("train").exact(), 793);
  request.values["capacity"] = 3;
  EXPECT_THAT(refusal_of(request).text(), testing::HasSubstr("'capacity' is not one of"));
}

TEST(Forms, HelpAndExamplesNameOnlyOptionsOfTheirJob) {
  for (const char* job :
       {"analyze", "report", "select", "gaussian", "neighbours", "graph", "capacity", "tail",
        "verify", "bound", "family", "closed_form", "extremal", "formula", "compare", "vary"}) {
    std::vector<JobKind> kinds = kinds_of(job);
    if (kinds.empty()) kinds.emplace_back();
    for (JobKind& kind : kinds) {
      const Form form = form_of(job, kind.name);
      for (const Option& one : form.options) kind.examples.push_back(one.help);
      for (const std::string& pattern : kind.examples) {
        for (const Setting& setting : Note("help", pattern).settings()) {
          EXPECT_EQ(only(form.options, {setting.field}).size(), 1U) << job << ": " << pattern;
        }
      }
    }
  }
}

}  // namespace
}  // namespace overfit::jobs
