#include <gmock/gmock.h>

#include "support/program.hpp"

namespace overfit {
namespace {

std::string hasse_of_a_chain(const std::string& format) {
  const std::string path = test::scratch_file("hasse.csv", "p,q,r\n1,1,1\n0,1,1\n0,0,1\n0,0,1\n");
  return test::run_shell("overfit graph --hasse " + path + " --format " + format).out;
}

TEST(HasseCommand, EveryFormHoldsTheLongEdge) {
  using testing::HasSubstr;
  EXPECT_THAT(hasse_of_a_chain("json"), HasSubstr(R"({"from":"q","to":"r","objects":[3,4]})"));
  EXPECT_THAT(hasse_of_a_chain("dot"), HasSubstr("1->2 [label=\"3, 4\"]"));
  EXPECT_THAT(hasse_of_a_chain("graphml"), HasSubstr(">3, 4</data>"));
  EXPECT_THAT(hasse_of_a_chain("latex"), HasSubstr("q & r & 3, 4"));
  EXPECT_THAT(hasse_of_a_chain("text"), HasSubstr("2      1\n"));
}

TEST(HasseCommand, RefusesTooManyEdges) {
  test::expect_refusal("overfit graph --hasse --max-edges 100", "100 edges");
  test::expect_refusal("overfit graph --hasse --max-edges -1", "-1");
  test::expect_refusal("overfit graph --max-edges 100", "--hasse");
}

}  // namespace
}  // namespace overfit
