#include "bounds/enclosed/chances.hpp"

#include <cmath>
#include <utility>

#include "exact/flint.hpp"

namespace overfit::enclosed {
namespace {

End end_from(mpfr_srcptr number, mpfr_rnd_t rounding) {
  long exponent = 0;
  const double value = mpfr_get_d_2exp(&exponent, number, rounding);
  return End::of(value, exponent);
}

}  // namespace

Chances::Chances(Split split) : inverse_factorials_(split.objects() + 1, Wide(1)) {
  // With the spare bits, no entry has the rounding errors of those before it.
  MPFR_DECL_INIT(lower, 128);
  MPFR_DECL_INIT(upper, 128);
  mpfr_set_ui(lower, 1, MPFR_RNDD);
  mpfr_set_ui(upper, 1, MPFR_RNDU);
  for (long n = 2; n <= split.objects(); ++n) {
    mpfr_div_ui(lower, lower, n, MPFR_RNDD);
    mpfr_div_ui(upper, upper, n, MPFR_RNDU);
    inverse_factorials_[n] = {end_from(lower, MPFR_RNDD), end_from(upper, MPFR_RNDU)};
  }
  of_one_partition_ = Wide(1) / choose(split.objects(), split.train());
}

Wide Chances::choose(long n, long j) const {
  if (j < 0 || j > n) return {};
  return inverse_factorial(j) * inverse_factorial(n - j) / inverse_factorial(n);
}

Draws::Draws(const Chances& chances, long objects, long marked, long drawn)
    : chances_(&chances),
      marked_(marked),
      plain_(objects - marked),
      drawn_(drawn),
      numerator_(chances.of_one_partition() /
                 (chances.inverse_factorial(marked_) * chances.inverse_factorial(plain_))) {}

Wide Draws::all() const {
  return chances_->choose(marked_ + plain_, drawn_) * chances_->of_one_partition();
}

Wide Draws::exactly(long count) const {
  if (count < first() || count > last()) return {};
  const auto split_of = [&](long objects, long taken) {
    return chances_->inverse_factorial(taken) * chances_->inverse_factorial(objects - taken);
  };
  return numerator_ * (split_of(marked_, count) * split_of(plain_, drawn_ - count));
}

Wide Draws::at_most(long count) const {
  if (count < first()) return {};
  if (count >= last()) return all();
  const long mode = (drawn_ + 1) * (marked_ + 1) / (marked_ + plain_ + 2);
  if (count <= mode) return falling_tail(count);
  Draws mirrored = *this;
  std::swap(mirrored.marked_, mirrored.plain_);
  return excess(all(), mirrored.falling_tail(drawn_ - count - 1));
}

Wide Draws::falling_tail(long count) const {
  Interval term{1, 1};
  Interval sum = term;
  for (long i = count; i > first(); --i) {
    // No term is above the one before it.
    const Interval rest = term * Interval{0, static_cast<double>(i - first())};
    if (rest.upper < 0x1p-52) {
      sum = sum + rest;
      break;
    }
    term = term * quotient(i * (plain_ - drawn_ + i), (marked_ - i + 1) * (drawn_ - i + 1));
    sum = sum + term;
  }
  return exactly(count) * Wide(sum);
}

long Draws::tail_cost(long spread) {
  return 60 + 4 * std::min(spread / 2, 5 * std::lround(std::sqrt(static_cast<double>(spread))));
}

}  // namespace overfit::enclosed
