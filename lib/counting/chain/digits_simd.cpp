#include "counting/chain/digits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "counting/chain/digits_simd.cpp"
#include <hwy/foreach_target.h>
// Highway requires this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace overfit::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void add_digits_on_target(Word* HWY_RESTRICT sum, const Word* HWY_RESTRICT term,
                          std::size_t count) {
  const hn::ScalableTag<Word> tag;
  const std::size_t lanes = hn::Lanes(tag);
  std::size_t at = 0;
  for (; at + 2 * lanes <= count; at += 2 * lanes) {
    const std::size_t next = at + lanes;
    hn::StoreU(hn::Add(hn::LoadU(tag, sum + at), hn::LoadU(tag, term + at)), tag, sum + at);
    hn::StoreU(hn::Add(hn::LoadU(tag, sum + next), hn::LoadU(tag, term + next)), tag, sum + next);
  }
  for (; at < count; ++at) sum[at] += term[at];
}

// From the top down, so that each digit is read before it changes.
void carry_digits_on_target(Word* digits, std::size_t count) {
  const hn::ScalableTag<Word> tag;
  const std::size_t lanes = hn::Lanes(tag);
  constexpr Word mask = low_bits(digit_bits);
  for (; count > lanes; count -= lanes) {
    Word* at = digits + count - lanes;
    const auto carries = hn::ShiftRight<digit_bits>(hn::LoadU(tag, at - 1));
    hn::StoreU(hn::Add(hn::And(hn::LoadU(tag, at), hn::Set(tag, mask)), carries), tag, at);
  }
  for (; count > 0; --count) {
    const Word carry = count > 1 ? digits[count - 2] >> digit_bits : 0;
    digits[count - 1] = (digits[count - 1] & mask) + carry;
  }
}

}  // namespace
}  // namespace overfit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace overfit {

HWY_EXPORT(add_digits_on_target);
HWY_EXPORT(carry_digits_on_target);

void add_digits(Word* sum, const Word* term, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(add_digits_on_target)(sum, term, count);
}

void carry_digits(Word* digits, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(carry_digits_on_target)(digits, count);
}

}  // namespace overfit
#endif
