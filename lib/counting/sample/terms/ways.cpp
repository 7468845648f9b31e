#include "counting/sample/terms/ways.hpp"

#include <algorithm>

#include "overfit/exact/hypergeometric.hpp"

namespace overfit::deep_tail {

long top_of(const Tail& tail) { return std::min({tail.most, tail.marked, tail.drawn}); }

long length_of(const Tail& tail) {
  return std::max(0L, top_of(tail) + 1 - std::max(0L, tail.drawn - tail.objects + tail.marked));
}

FallingWays::FallingWays(const Tail& tail)
    : tail_(tail), taken_(top_of(tail)), least_(taken_ + 1 - length_of(tail)) {
  if (done()) return;
  ways_ = binomial(tail.marked, taken_) * binomial(tail.objects - tail.marked, tail.drawn - taken_);
}

void FallingWays::next() {
  const long i = taken_--;
  ways_ *= i * (tail_.objects - tail_.marked - tail_.drawn + i);
  mpz_divexact_ui(ways_.get_mpz_t(), ways_.get_mpz_t(),
                  (tail_.marked - i + 1) * (tail_.drawn - i + 1));
}

Integer ways_in(const Tail& tail) {
  Integer sum;
  for (FallingWays walk(tail); !walk.done(); walk.next()) sum += walk.ways();
  return sum;
}

}  // namespace overfit::deep_tail
