#include "bounds/classical/rough_log.hpp"

#include <gtest/gtest.h>

#include "exact/flint.hpp"
#include "support/property.hpp"

namespace overfit::test {
namespace {

void expect_holds(RoughLog rough, const Arb& truth) {
  Arb interval;
  arb_set_d(interval, rough.value);
  mag_set_d(arb_radref(interval), rough.error);
  EXPECT_NE(arb_contains(interval, truth), 0) << rough.value << " +- " << rough.error;
}

TEST(RoughLog, HoldsTheLogarithmOfABinomial) {
  for_all(2000, [] {
    const long n = draw(2, 1L << draw(2, 34));
    const long j = std::min(n, draw(0, 1L << draw(0, 34)));
    Arb truth;
    for (const auto& [argument, sign] : {std::pair{n, 1}, {j, -1}, {n - j, -1}}) {
      Arb term;
      arb_set_si(term, argument + 1);
      arb_lgamma(term, term, 200);
      arb_addmul_si(truth, term, sign, 200);
    }
    expect_holds(rough_log_binomial(n, j), truth);
  });
}

TEST(RoughLog, HoldsTheLogarithmOfAFraction) {
  for_all(500, [] {
    const long top = draw(1, 1L << 60);
    const long shift = draw(0, 5000);
    Arb truth;
    arb_set_si(truth, top);
    arb_mul_2exp_si(truth, truth, -shift);
    arb_log(truth, truth, 200);
    expect_holds(rough_log(ratio(top, Integer(1) << shift)), truth);
  });
}

}  // namespace
}  // namespace overfit::test
