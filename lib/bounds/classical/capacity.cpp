// The bound by capacity, and the relaxations of Sauer's lemma behind it.
#include <fmt/core.h>

#include <algorithm>

#include "bounds/conditions.hpp"
#include "bounds/search.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {
namespace {

// The bound for a finite family, with (3/2) (e L / h)^h in the place of D.

long least_train_for(long capacity) {
  check_at_least("the capacity", capacity, 0);
  return std::max(1L, capacity - capacity / 2);
}

}  // namespace

Enclosure capacity_penalty(Train train, long capacity, const Rational& eta, long bits) {
  check_at_least("the training size", train.count, 1);
  if (train.count < least_train_for(capacity)) {
    throw InputError(fmt::format("the capacity is {}; the bound needs h <= 2 l = {}", capacity,
                                 2 * train.count));
  }
  check_eta(eta);
  Enclosure sum = log(Enclosure(9 / (4 * eta), bits));
  if (capacity > 0) {
    const Enclosure objects_for_each(ratio(Integer(train.count) * 2, capacity), bits);
    sum = sum + Enclosure(capacity, bits) * (Enclosure(1, bits) + log(objects_for_each));
  }
  return sqrt(sum / Enclosure(train.count, bits));
}

long capacity_train_size(const Rational& eps, long capacity, const Rational& eta) {
  // The formula is also small near l = h / (2 e), where it bounds nothing. From h / 2 on it falls.
  return least_size_of_falling(least_train_for(capacity), eps, [&](long size, long bits) {
    return capacity_penalty(Train{size}, capacity, eta, bits);
  });
}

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
