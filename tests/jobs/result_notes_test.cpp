#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "overfit/overfit.hpp"
#include "support/program.hpp"

namespace overfit::jobs {
namespace {

using testing::ElementsAre;

std::vector<std::string> codes_of(const Analysis& analysis) {
  std::vector<std::string> codes;
  codes.reserve(analysis.notes.size());
  for (const Note& note : analysis.notes) codes.push_back(note.code());
  return codes;
}

TEST(ResultNotes, SayThatBestCutATie) {
  AnalyzeRequest request;
  request.source = ErrorMatrix::from_columns({"1000", "1100", "0011", "1110"});
  request.best = 2;
  EXPECT_THAT(codes_of(*run(request)), ElementsAre("best_kept", "tie_cut"));
  request.best = 3;
  EXPECT_THAT(codes_of(*run(request)), ElementsAre("best_kept"));
}

TEST(ResultNotes, OfTheInputOutliveSaving) {
  AnalyzeRequest request;
  request.max_errors = 3;
  request.best = 2;
  request.save = test::scratch_path("noted.json");
  const Answer<Analysis> first = run(request);
  EXPECT_THAT(codes_of(*first), ElementsAre("layers_left_out", "best_kept", "tie_cut"));
  AnalyzeRequest again;
  again.source = *request.save;
  const Answer<Analysis> second = run(again);
  ASSERT_EQ(codes_of(*second), codes_of(*first));
  EXPECT_EQ(second->notes.back().text(), first->notes.back().text());
  EXPECT_EQ(second->notes.back().kind(), Note::Kind::doubt);
  FormulaRequest formulas;
  formulas.source = *request.save;
  EXPECT_EQ(run(formulas).notes.back().code(), "tie_cut");
}

TEST(ResultNotes, SayWhyTailsGiveNoTrueGuarantee) {
  AnalyzeRequest request;
  request.engine = Engine::event;
  request.eps = {ratio(2, 5)};
  AnalyzeRequest again;
  again.source = *run(request);
  again.eta = ratio(1, 20);
  const Answer<Analysis> answer = run(again);
  EXPECT_THAT(codes_of(*answer), ElementsAre("guarantee_needs_law"));
  EXPECT_TRUE(answer->guarantees->union_bound.is_guarantee());
}

TEST(ResultNotes, OfAPointOfASeriesAreItsOwn) {
  SeriesRequest request;
  request.vary = "max-errors";
  request.values = {3, 4, 6};
  request.best = 9;
  const Answer<Series> series = run(request);
  for (const auto& [value, analysis] : series->points) {
    AnalyzeRequest single;
    single.max_errors = value;
    single.best = 9;
    const Answer<Analysis> own = run(single);
    ASSERT_EQ(codes_of(analysis), codes_of(*own));
    for (std::size_t i = 0; i < own->notes.size(); ++i)
      EXPECT_EQ(analysis.notes[i].text(), own->notes[i].text());
  }
}

}  // namespace
}  // namespace overfit::jobs
