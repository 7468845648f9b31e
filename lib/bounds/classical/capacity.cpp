// The bound for a finite family, with (3/2) (e L / h)^h in the place of D.
#include <fmt/core.h>

#include <algorithm>

#include "bounds/conditions.hpp"
#include "bounds/search.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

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

}  // namespace overfit
