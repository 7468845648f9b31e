#include "counting/sweep/recurrence.hpp"

#include <bit>
#include <utility>

#include "core/bits.hpp"

namespace overfit::sweep {

Range Recurrence::feasible(long level) const {
  return {static_cast<std::int32_t>(std::max(0L, level - split().control())),
          static_cast<std::int32_t>(std::min(level, split().train()))};
}

std::size_t Recurrence::limbs(long level) const {
  if (std::cmp_less_equal(level + spare_bits(), word_bits)) return 1;
  const long half = std::min({level / 2, split().train(), split().control()});
  // Far out, a bound on C(level, half) is nearly as good, and takes no time.
  if (level > 256) {
    return words_for(std::min<long>(level, half * std::bit_width(static_cast<Word>(level))) +
                     spare_bits());
  }
  Integer most;
  mpz_bin_uiui(most.get_mpz_t(), level, half);
  return words_for(mpz_sizeinbase(most.get_mpz_t(), 2) + spare_bits());
}

}  // namespace overfit::sweep
