// Long integers in base 2^56, one digit to a 64-bit word. The spare bits let sums wait for their
// carries, so that addition runs on vectors.
#pragma once

#include <cstddef>

#include "core/bits.hpp"

namespace overfit {

inline constexpr long digit_bits = 56;

/// How often a digit may double between two calls of `carry_digits`.
inline constexpr long doublings_per_carry = 7;

/// sum[i] += term[i] for i < count. The two must not overlap.
void add_digits(Word* sum, const Word* term, std::size_t count);

/// Moves each digit's excess to the next, leaving all below 2^56 + 2^8. The last must have none.
void carry_digits(Word* digits, std::size_t count);

}  // namespace overfit
