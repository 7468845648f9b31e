#include "bounds/decide.hpp"

#include <fmt/core.h>

#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

constexpr long first_deciding_bits = 128;
constexpr long last_deciding_bits = 1L << 20;

[[noreturn]] void refuse_undecided(const Real& x) {
  throw LimitError(fmt::format("a comparison near {} is undecided at the limit of {} bits",
                               to_decimal(x(first_deciding_bits)), last_deciding_bits));
}

}  // namespace

bool is_below(const Real& x, const Real& y) {
  for (long bits = first_deciding_bits; bits <= last_deciding_bits; bits *= 2) {
    const std::partial_ordering order = compare(x(bits), y(bits));
    if (order != std::partial_ordering::unordered) return order == std::partial_ordering::less;
  }
  refuse_undecided(x);
}

bool is_below(const Real& x, const Rational& y) {
  return is_below(x, [&](long bits) { return Enclosure(y, bits); });
}

Integer floor_of(const Real& x) {
  for (long bits = first_deciding_bits; bits <= last_deciding_bits; bits *= 2) {
    const Enclosure value = x(bits);
    if (Integer whole = floor(value.lower()); whole == floor(value.upper())) return whole;
  }
  refuse_undecided(x);
}

Enclosure log_of(const Rational& x, long bits) {
  if (x == 1) return Enclosure(0, bits);
  const Integer nearness = floor(1 / abs(x - 1));
  const auto shared_with_one = static_cast<long>(mpz_sizeinbase(nearness.get_mpz_t(), 2)) - 1;
  return log(Enclosure(x, bits + shared_with_one));
}

}  // namespace overfit
