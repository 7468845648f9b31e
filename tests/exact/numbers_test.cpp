#include "overfit/exact/numbers.hpp"

#include <gtest/gtest.h>

#include "exact/quantity_arithmetic.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/quantity.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"

namespace overfit {
namespace {

TEST(ParseRational, ReadsEverySpellingExactly) {
  for (const char* text : {"0.05", "1/20", "5e-2", "+.05", "05/100", "0.0005E+2", "5.e-2"}) {
    EXPECT_EQ(parse_rational(text), Rational(1, 20)) << text;
  }
  EXPECT_EQ(parse_rational("-010"), -10);
  EXPECT_EQ(parse_rational("-3/6"), Rational(-1, 2));
}

TEST(ParseRational, RefusesAnythingElse) {
  for (const char* text : {"", "-", ".", "e5", "1e", "0x10", "1 2", " 1", "1,5", "1.2.3", "1/-2",
                           "1/2/3", "0.5/2", "--1", "nan", "inf", "5%", "1/0", "1e1.5"}) {
    EXPECT_ERROR(InputError, parse_rational(text), quote(text));
  }
  EXPECT_ERROR(LimitError, parse_rational("1e-99999999999999999999999"), "limit");
  EXPECT_ERROR(LimitError, parse_rational(std::string(100'001, '1')), "limit");
}

TEST(Rounding, FloorAndCeilGoTowardsInfinity) {
  EXPECT_EQ(floor(Rational(-1, 2)), -1);
  EXPECT_EQ(ceil(Rational(-1, 2)), 0);
  EXPECT_EQ(floor(Rational(3)), 3);
}

TEST(ToDecimal, WritesKnownValues) {
  EXPECT_EQ(to_decimal(Rational(109, 126)), "0.86507936507936507937");
  EXPECT_EQ(to_decimal(Rational(0)), "0");
  EXPECT_EQ(to_decimal(parse_rational("0.99996"), 4), "1.000");
  EXPECT_EQ(to_decimal(parse_rational("-1234.5"), 4), "-1234");
  EXPECT_EQ(to_decimal(parse_rational("12355"), 4), "1.236e4");
  EXPECT_EQ(to_decimal(parse_rational("1e-5000"), 2, Rounding::down), "1.0e-5000");
  EXPECT_EQ(to_decimal(parse_rational("0.1"), 3, Rounding::up), "0.100");
}

TEST(ToDecimal, RoundsToTheNeighboursOfTheValue) {
  test::for_all(500, [] {
    const Rational value = ratio(test::draw(-99'999, 99'999), test::draw(1, 999)) *
                           parse_rational("1e" + std::to_string(test::draw(-30, 30)));
    const auto digits = static_cast<int>(test::draw(1, 8));
    const Rational below = parse_rational(to_decimal(value, digits, Rounding::down));
    const Rational above = parse_rational(to_decimal(value, digits, Rounding::up));
    const Rational nearest = parse_rational(to_decimal(value, digits));
    EXPECT_TRUE(below <= value && value <= above);
    EXPECT_LE(above - below, abs(value) * parse_rational("1e" + std::to_string(1 - digits)));
    EXPECT_EQ(abs(nearest - value), std::min<Rational>(value - below, above - value));
  });
}

TEST(Enclosure, HoldsKnownConstants) {
  EXPECT_EQ(to_decimal(exp(Enclosure(1)), 25, Rounding::down), "2.718281828459045235360287");
  EXPECT_EQ(to_decimal(exp(Enclosure(1)), 25, Rounding::up), "2.718281828459045235360288");
  EXPECT_EQ(to_decimal(-log(Enclosure(2)), 10, Rounding::down), "-0.6931471806");
  EXPECT_EQ(to_decimal(sqrt(Enclosure(2))), "1.4142135623730950488");
}

TEST(Enclosure, ArithmeticHoldsTheExactResult) {
  test::for_all(200, [] {
    const Rational x = ratio(test::draw(-999, 999), test::draw(1, 99));
    const Rational y = ratio(test::draw(1, 999), test::draw(1, 99));
    const long bits = test::draw(10, 80);
    const Enclosure a(x, bits);
    const Enclosure b(y, bits);
    const Enclosure result = (a * b - a) / b + exp(log(b)) + sqrt(b * b);
    const Rational exact = (x * y - x) / y + 2 * y;
    EXPECT_TRUE(result.lower() <= exact && exact <= result.upper());
  });
}

TEST(Enclosure, PrintsBeyondAnyMachineExponent) {
  // 10^12 / ln 10 = 434294481903.25182765...
  const Enclosure tiny = exp(Enclosure(parse_rational("-1e12")));
  EXPECT_EQ(to_decimal(tiny, 5, Rounding::down), "5.5997e-434294481904");
  EXPECT_EQ(to_decimal(tiny, 5, Rounding::up), "5.5998e-434294481904");
  EXPECT_ERROR(LimitError, tiny.lower(), "too long");
}

TEST(Enclosure, ComparisonHasThreeOutcomes) {
  const Enclosure third(Rational(1, 3));
  EXPECT_EQ(compare(third, Enclosure(1)), std::partial_ordering::less);
  EXPECT_EQ(compare(third, Enclosure(0)), std::partial_ordering::greater);
  EXPECT_EQ(compare(third, third), std::partial_ordering::unordered);
}

TEST(Enclosure, RefusesWhatIsUndefined) {
  EXPECT_ERROR(InputError, Enclosure(1) / Enclosure::between(-1, 1), "may be 0");
  EXPECT_ERROR(InputError, log(Enclosure(0)), "logarithm");
  EXPECT_ERROR(InputError, sqrt(Enclosure(-1)), "negative");
}

TEST(Quantity, NeverPassesAnEstimateOffAsExact) {
  const Quantity sampled = Estimate{Rational(1, 2), Rational(1, 3), Rational(2, 3), 1};
  EXPECT_ERROR(InputError, sampled.exact(), "not exact");
  EXPECT_ERROR(InputError, Quantity().exact(), "absent");
  EXPECT_EQ(to_decimal(sampled, 2, Rounding::down), "0.33");
}

TEST(Quantity, IsWidePastOnePercentAtAnyExponent) {
  EXPECT_FALSE(Quantity(Enclosure::between(99, 100)).is_wide());
  EXPECT_TRUE(Quantity(Enclosure::between(ratio(98'999, 1000), 100)).is_wide());
  EXPECT_FALSE(Quantity(Enclosure::between(-100, -99)).is_wide());
  EXPECT_TRUE(Quantity(Enclosure::between(0, parse_rational("1e-900"))).is_wide());
  EXPECT_FALSE(Quantity(Rational(0)).is_wide());
  const Enclosure tiny = exp(Enclosure(-1'000'000'000'000));
  EXPECT_FALSE(Quantity(tiny * Enclosure::between(991, 1000)).is_wide());
  EXPECT_TRUE(Quantity(tiny * Enclosure::between(989, 1000)).is_wide());
}

TEST(Quantity, GivesNoNumberThatSaysMoreThanIsKnown) {
  const Quantity wide = Enclosure::between(ratio(38, 1000), ratio(583, 10'000));
  EXPECT_EQ(wide.decimal(), std::nullopt);
  EXPECT_ERROR(InputError, to_decimal(wide), "from 0.03800 to 0.05830");
  EXPECT_EQ(wide.as_guarantee().decimal(2), "0.059");
  const Quantity narrow = Enclosure::between(998, 1000);
  EXPECT_EQ(narrow.decimal(4), "999.0");
  EXPECT_EQ(narrow.as_guarantee().decimal(4), "1000");
  EXPECT_EQ(Quantity(sqrt(Enclosure(2))).as_guarantee().decimal(3), "1.41");
  EXPECT_EQ(Quantity(Estimate{0, 0, ratio(1, 10), ratio(9, 10)}).decimal(), "0");
  EXPECT_EQ(Quantity(Estimate{0, ratio(1, 99), ratio(1, 10), ratio(9, 10)}).decimal(),
            std::nullopt);
  EXPECT_EQ(Quantity().decimal(), std::nullopt);
}

TEST(Quantity, ARatioHasNoNumberUnlessItsPartsHave) {
  const Quantity seen = Estimate{2, 1, 4, ratio(9, 10)};
  const Quantity unseen = Estimate{0, 1, 4, ratio(9, 10)};
  EXPECT_EQ(quotient(seen, Rational(4)).decimal(2), "0.50");
  EXPECT_EQ(quotient(seen, unseen).decimal(), std::nullopt);
  EXPECT_EQ(quotient(seen, unseen).upper(), 4);
  EXPECT_EQ(quotient(seen, unseen).estimate().confidence, ratio(8, 10));
  EXPECT_EQ(quotient(seen, between(1, 2)).decimal(), std::nullopt);
}

TEST(Quote, KeepsAMessageOnOneLine) {
  EXPECT_EQ(quote("\u2066a\u2069\u200D"), "'\\xe2\\x81\\xa6a\\xe2\\x81\\xa9\u200D'");
  EXPECT_EQ(quote("a\nb\xff\xc3\xa9"), "'a\\x0ab\\xff\xc3\xa9'");
  EXPECT_LT(quote(std::string(1000, 'x')).size(), 70U);
}

}  // namespace
}  // namespace overfit
