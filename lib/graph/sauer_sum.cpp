#include <fmt/core.h>

#include <algorithm>

#include "overfit/exact/error.hpp"
#include "overfit/graph/capacity.hpp"

namespace overfit {

Integer sauer_sum(long objects, long capacity) {
  constexpr long max_terms = 100'000;
  if (objects < 0 || capacity < 0) {
    throw InputError(fmt::format(
        "Sauer's sum for {} objects and capacity {}: neither may be negative", objects, capacity));
  }
  if (std::min(objects, capacity) > max_terms) {
    throw LimitError(fmt::format("Sauer's sum for capacity {} is past the limit of {} terms",
                                 capacity, max_terms));
  }
  if (capacity >= objects) return Integer(1) << objects;
  Integer term = 1;
  Integer sum = 1;
  for (long i = 0; i < capacity; ++i) {
    term *= objects - i;
    mpz_divexact_ui(term.get_mpz_t(), term.get_mpz_t(), i + 1);
    sum += term;
  }
  return sum;
}

}  // namespace overfit
