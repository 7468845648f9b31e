#include <fmt/core.h>

#include "bounds/conditions.hpp"
#include "bounds/search.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/graph/capacity.hpp"

namespace overfit {

Rational sauer_factorial_bound(Objects objects, long capacity) {
  check_at_least("the number of objects", objects.count, 1);
  check_at_least("the capacity", capacity, 0);
  if (objects.count - 2 < capacity) {
    throw InputError(fmt::format("the bound 1.5 L^h / h! needs L >= h + 2, but L = {} and h = {}",
                                 objects.count, capacity));
  }
  if (constexpr long limit = 100'000; capacity > limit) {
    throw LimitError(fmt::format("the capacity {} is past the limit of {}", capacity, limit));
  }
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), objects.count, capacity);
  return ratio(3 * power, 2 * Integer::factorial(capacity));
}

Enclosure sauer_exponential_bound(Objects objects, long capacity, long bits) {
  if (capacity < 1 || capacity > objects.count) {
    throw InputError(fmt::format("the bound (e L / h)^h needs 1 <= h <= L, but L = {} and h = {}",
                                 objects.count, capacity));
  }
  return exp(Enclosure(capacity, bits) *
             (Enclosure(1, bits) + log(Enclosure(ratio(objects.count, capacity), bits))));
}

long least_capacity(Objects objects, const Integer& count) {
  check_at_least("the number of objects", objects.count, 1);
  check_at_least("the number of classifiers", count, 1);
  const Integer others = count - 1;
  const auto digits = static_cast<long>(mpz_sizeinbase(others.get_mpz_t(), 2));
  if (digits > objects.count) {
    throw InputError(fmt::format("there are {} classifiers; at most 2^L can differ, and L = {}",
                                 brief_text(count), objects.count));
  }
  return least_that_holds(
      0, digits, 0, [&](long capacity) { return sauer_sum(objects.count, capacity) >= count; });
}

}  // namespace overfit
