// The threshold s(m) rises by 0 or 1 as m rises by 1, so all tails at one eps lie along a lattice
// path, and each follows from the one before.
#include "exact/tail_walk.hpp"

namespace overfit {
namespace {

/// value * by / over, which the caller knows to be whole.
void scale_exactly(Integer& result, const Integer& value, long by, long over) {
  mpz_mul_ui(result.get_mpz_t(), value.get_mpz_t(), by);
  mpz_divexact_ui(result.get_mpz_t(), result.get_mpz_t(), over);
}

}  // namespace

void for_each_overfitting_count(Split split, const Rational& eps,
                                const std::function<void(long, const Integer&)>& visit) {
  const long objects = split.objects();
  const long train = split.train();
  const long control = split.control();
  // delta >= eps  <=>  l m - L s >= ceil(eps l k); `slack` is the left side less the right.
  Integer slack = -ceil(eps * train * control);
  const Integer none = 0;

  Integer exactly = split.partitions();  // Partitions with exactly s of the m errors in training,
  Integer at_most = exactly;             // and with at most s.
  Integer next_in_train;
  Integer change;
  long s = 0;
  for (long m = 0;; ++m) {
    // s never leaves its range, so it stands above the threshold exactly when the tail is empty.
    visit(m, slack >= 0 ? at_most : none);
    if (m == objects) return;
    slack += train;
    const long in_control = m - s;
    scale_exactly(next_in_train, exactly, train - s, objects - m);
    if (in_control == control || (s < train && slack >= objects)) {
      scale_exactly(change, next_in_train, in_control, s + 1);
      at_most += change;
      exactly = next_in_train + change;
      slack -= objects;
      ++s;
    } else {
      at_most -= next_in_train;
      exactly -= next_in_train;
      scale_exactly(exactly, exactly, m + 1, in_control + 1);
    }
  }
}

}  // namespace overfit
