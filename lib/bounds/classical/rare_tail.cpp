// Both sums here have terms that fall ever faster, so a geometric series bounds what is left.
#include "bounds/classical/rare_tail.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "bounds/search.hpp"
#include "exact/flint.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/hypergeometric.hpp"
#include "overfit/graph/capacity.hpp"

namespace overfit {
namespace {

constexpr long tail_bits = 128;

void add_log_binomial(Arb& sum, long n, long j, long sign) {
  Arb term;
  for (const auto& [argument, factor] : {std::pair{n, sign}, {j, -sign}, {n - j, -sign}}) {
    arb_set_si(term, argument + 1);
    arb_lgamma(term, term, tail_bits);
    arb_addmul_si(sum, term, factor, tail_bits);
  }
}

/// 1 + r0 + r0 r1 + ..., for ratios that never rise.
class FallingSeries {
 public:
  FallingSeries() {
    arb_one(term_);
    arb_one(sum_);
  }

  /// Adds the next term. The ratio is (up1 up2) / (down1 down2).
  void extend(long up1, long up2, long down1, long down2) {
    arb_set_si(up_, up1);
    arb_mul_si(up_, up_, up2, tail_bits);
    arb_set_si(down_, down1);
    arb_mul_si(down_, down_, down2, tail_bits);
    arb_mul(term_, term_, up_, tail_bits);
    arb_div(term_, term_, down_, tail_bits);
    arb_add(sum_, sum_, term_, tail_bits);
  }

  /// After `extend`: encloses the whole series, by an infinite ball while the ratio is not below 1.
  void enclose(Arb& whole) const {
    arb_sub(whole, down_, up_, tail_bits);
    if (arb_is_positive(whole) == 0) return arb_zero_pm_inf(whole);
    arb_div(whole, up_, whole, tail_bits);
    arb_mul(whole, whole, term_, tail_bits);
    arb_add(whole, whole, sum_, tail_bits);
    arb_union(whole, whole, sum_, tail_bits);
  }

  [[nodiscard]] const Arb& sum() const { return sum_; }

 private:
  Arb term_;
  Arb sum_;
  Arb up_;
  Arb down_;
};

bool is_tight(const Arb& value) { return arb_rel_accuracy_bits(value) > 70; }

/// P[at most s of m errors are in training] against `level`, for a possible s below the mean.
std::partial_ordering compare_lower_tail(long train, long control, long errors, long s,
                                         const Arb& level) {
  Arb scaled;  // The level, in units of the first term.
  add_log_binomial(scaled, train, s, -1);
  add_log_binomial(scaled, control, errors - s, -1);
  add_log_binomial(scaled, train + control, errors, 1);
  arb_exp(scaled, scaled, tail_bits);
  arb_mul(scaled, scaled, level, tail_bits);

  FallingSeries series;
  Arb whole;
  // At the end of the range the ratio is 0, and the enclosure is tight.
  for (long x = s;; --x) {
    series.extend(x, control - errors + x, train - x + 1, errors - x + 1);
    if (arb_gt(series.sum(), scaled) != 0) return std::partial_ordering::greater;
    const bool last = x == std::max(0L, errors - control);
    if (!last && (s - x) % 8 != 0) continue;
    series.enclose(whole);
    if (arb_lt(whole, scaled) != 0) return std::partial_ordering::less;
    if (last || is_tight(whole)) return std::partial_ordering::unordered;
  }
}

void enclose_sauer_sum(Arb& sum, long objects, long capacity) {
  if (capacity < 0) return arb_zero(sum);
  if (capacity > objects / 2) {
    Arb rest;
    enclose_sauer_sum(rest, objects, objects - std::min(objects, capacity) - 1);
    arb_one(sum);
    arb_mul_2exp_si(sum, sum, objects);
    return arb_sub(sum, sum, rest, tail_bits);
  }
  FallingSeries series;
  for (long i = capacity; i >= 0; --i) {
    series.extend(i, 1, objects - i + 1, 1);
    series.enclose(sum);
    if (is_tight(sum)) break;
  }
  Arb largest;
  add_log_binomial(largest, objects, capacity, 1);
  arb_exp(largest, largest, tail_bits);
  arb_mul(sum, sum, largest, tail_bits);
}

}  // namespace

void check_tail_size(Split split) {
  if (split.objects() > 10'000'000'000) {
    throw LimitError(fmt::format("{} objects are past the limit of 10^10 for inverting a tail",
                                 split.objects()));
  }
}

RareLevel rare_level(const Rational& level) {
  return {Enclosure(level), [level] { return level; }};
}

RareLevel ghost_level(long objects, long capacity, const Rational& eta) {
  auto growth = std::make_shared<Enclosure::Ball>();
  growth->bits = tail_bits;
  enclose_sauer_sum(growth->value, objects, capacity);
  return {Enclosure(eta / 4, tail_bits) / Enclosure(std::move(growth)),
          [=] { return Rational(eta / (4 * sauer_sum(objects, capacity))); }};
}

bool rules_out_more(Split split, long train_errors, long control_errors, const RareLevel& level) {
  check_tail_size(split);
  if (control_errors >= split.control()) return true;
  if (train_errors >= split.train()) return false;
  const long errors = train_errors + control_errors + 1;
  const Arb& near = level.near.ball().value;
  std::partial_ordering order = std::partial_ordering::unordered;
  if (Integer(train_errors) * split.objects() < Integer(errors) * split.train()) {
    order = compare_lower_tail(split.train(), split.control(), errors, train_errors, near);
  } else {  // 1 - T is the probability of at most c errors in control.
    Arb complement;
    arb_one(complement);
    arb_sub(complement, complement, near, tail_bits);
    order = 0 <=>
            compare_lower_tail(split.control(), split.train(), errors, control_errors, complement);
  }
  if (order != std::partial_ordering::unordered) return order == std::partial_ordering::less;
  return hypergeometric_lower_tail(split, errors, train_errors) <= level.exact();
}

long most_control_errors(Split split, long train_errors, const RareLevel& level,
                         ControlRange range) {
  return least_that_holds(range.low, std::min(range.high, split.control()), range.guess,
                          [&](long control_errors) {
                            return rules_out_more(split, train_errors, control_errors, level);
                          });
}

}  // namespace overfit
