#include "overfit/io/read_prior.hpp"

#include <sstream>

#include "support/expect_error.hpp"

namespace overfit {
namespace {

std::string prior_masses(const std::string& text,
                         const std::vector<std::string>& columns = {"01", "10", "01"}) {
  std::istringstream in(text);
  const Prior prior = read_prior(in, "p.csv", ErrorMatrix::from_columns(columns)).prior;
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

TEST(ReadPrior, NamesTheLineAndTheValue) {
  EXPECT_ERROR(InputError, prior_masses("0.1\n0.2\n"), "2 masses for 3 columns");
  EXPECT_ERROR(InputError, prior_masses("a1,0.1\nb,0.2\n"), "no column 'b'");
  EXPECT_ERROR(InputError, prior_masses("a1,0.1\na1,0.2\n"), "second mass for 'a1'");
  EXPECT_ERROR(InputError, prior_masses("a1,half\na2,0.2\n"), "'half'");
  EXPECT_ERROR(InputError, prior_masses("0.1\n-0.2\n0\n"), "'-0.2' is negative");
  EXPECT_ERROR(InputError, prior_masses("0.5\n0.5\n0.1\n"), "11/10");
  EXPECT_ERROR(InputError, prior_masses("0,5\n0,2\n0,1\n"), "no column '0'");
  EXPECT_ERROR(InputError, prior_masses("name,mass\n"), "no masses");
}

}  // namespace
}  // namespace overfit
