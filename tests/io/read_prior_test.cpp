#include "overfit/io/read.hpp"

#include <sstream>

#include "support/expect_error.hpp"

namespace overfit {
namespace {

std::string prior_masses(const std::string& text,
                         const std::vector<std::string>& columns = {"01", "10", "01"}) {
  std::istringstream in(text);
  const Prior prior = read_prior(in, "p.csv", ErrorMatrix::from_columns(columns));
  return prior.mass(0).exact().get_str() + " " + prior.mass(1).exact().get_str();
}

TEST(ReadPrior, TakesMassesInOrderOrByName) {
  EXPECT_EQ(prior_masses("0.1\n1/2\n2e-1\n"), "3/10 1/2");
  EXPECT_EQ(prior_masses("# masses\nmass\n0.1\n0.5\n0.2"), "3/10 1/2");
  EXPECT_EQ(prior_masses("0.1, 0.5, 0.2\n"), "3/10 1/2");
  EXPECT_EQ(prior_masses("name;p\r\na2;0.5\r\na1;0.25\r\n"), "1/4 1/2");
  EXPECT_EQ(prior_masses("a2 1\n"), "0 1");
  EXPECT_EQ(prior_masses("a2,a1\n0.5,0.25\n"), "1/4 1/2");
  EXPECT_EQ(prior_masses("0.25,0.5\n", {"01", "10"}), "1/4 1/2");
}

TEST(ReadPrior, AsPandasAndRAndSpreadsheetsSaveThem) {
  for (const char* text : {
           "My prior\n\nname,mass\na2,0.75\na1,0.25\n",
           "Prior, 2024\nname,mass\na2,0.75\na1,0.25\n",
           ",name,mass\n0,a2,0.75\n1,a1,0.25\n",
           ",0\na2,0.75\na1,0.25\n",
           ",0\n0,0.25\n1,0.75\n",
           "0\n0.25\n0.75\n",
           ",a2,a1\n0,0.75,0.25\n",
           "Prior\n\nname,a2,a1\nmass,0.75,0.25\n",
           "\"x\"\n\"a2\" 0.75\n\"a1\" 0.25\n",
           "\"\",\"x\"\n\"1\",0.25\n\"2\",0.75\n",
           "sep=;\r\n;Prior;;\r\n;;;\r\n;a1;0,25;\r\n;a2;75 %;\r\n;Total;1;\r\n",
           "mass,name\n0.75,a2\n0.25,a1\n",
           "name,,mass,note\na2,,0.75,\na1,,0.25,new\n",
           "a1 1/4\na2 3/4\n",
           R"({"a2": 0.75, "a1": 0.25})",
       }) {
    EXPECT_EQ(prior_masses(text, {"01", "10"}), "1/4 3/4") << text;
  }
}

TEST(ReadPrior, OnlyASumThatFloatsExplainIsScaled) {
  EXPECT_EQ(prior_masses("0.5000000000005\n0.5000000000005\n0\n"), "1/2 1/2");
  EXPECT_EQ(prior_masses("0.4999999999999\n0.5\n0\n"), "4999999999999/10000000000000 1/2");
  EXPECT_ERROR(InputError, prior_masses("0.5000000000011\n0.5\n0\n"), "sum");
}

TEST(ReadPrior, NamesTheLineAndTheValue) {
  EXPECT_ERROR(InputError, prior_masses("0.1\n0.2\n"), "2 masses for 3 columns");
  EXPECT_ERROR(InputError, prior_masses("a1,0.1\nb,0.2\n"), "'b' is no column");
  EXPECT_ERROR(InputError, prior_masses("a1,0.1\na1,0.2\n"), "'a1' has a second mass");
  EXPECT_ERROR(InputError, prior_masses("a1,half\na2,0.2\n"), "'half'");
  EXPECT_ERROR(InputError, prior_masses("0.1\n-0.2\n0\n"), "'-0.2' is negative");
  EXPECT_ERROR(InputError, prior_masses("0.5\n0.5\n0.1\n"), "11/10");
  EXPECT_ERROR(InputError, prior_masses("0,5\n0,2\n0,1\n"), "'0' is no column");
  EXPECT_ERROR(InputError, prior_masses("name,mass\na1,\na2,0.5\n"), "line 2: an empty cell");
  EXPECT_ERROR(InputError, prior_masses("b1,0.5\n\na2,0.5\n"), "'b1' is no column");
  EXPECT_ERROR(InputError, prior_masses("name,mass\n"), "0 masses");
}

}  // namespace
}  // namespace overfit
