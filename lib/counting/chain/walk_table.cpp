#include "counting/chain/walk_table.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/parallel.hpp"
#include "counting/chain/digits.hpp"

namespace overfit {

static_assert(GMP_NUMB_BITS == word_bits);

WalkTable::WalkTable(Split split, long count_bits)
    : split_(split),
      count_bits_(count_bits),
      rows_(std::bit_ceil<std::size_t>(std::min(split.train(), split.control()) + 1 +
                                       doublings_per_carry)) {}

void WalkTable::count(const Walk& walk, const RunControl& run) {
  const long all_wrong = std::ranges::count(walk, true, &WalkStep::winner_errs);
  const long all_right = std::ssize(walk) - all_wrong;
  width_ = 1;
  first_ = last_ = 0;
  open_row(0, 0, 0);
  row(0).low = row(0).high = 0;
  *slot(row(0), 0) = 1;

  const long k = split_.control();
  long wrong = 0;
  for (long passed = 0; passed < std::ssize(walk) && first_ <= last_;) {
    check_stop(run);
    const long batch = std::min(doublings_per_carry, std::ssize(walk) - passed);
    const auto steps = std::span(walk).subspan(passed, batch);
    // After n objects, a count is below 2^n.
    if (width_ * digit_bits < std::min(passed + batch, count_bits_)) widen();
    for (const WalkStep step : steps) {
      wrong += step.winner_errs ? 1 : 0;
      if (last_ == split_.train()) continue;
      ++last_;
      // The new row has taken every object so far, and is dropped after k more.
      open_row(last_, std::max({0L, last_ - all_right, wrong - k}),
               std::min({last_, all_wrong, wrong + k}));
    }
    pass(steps, passed);
    passed += batch;
    first_ = std::max(first_, passed - k);
    while (first_ <= last_ && row(first_).size() <= 0) ++first_;
  }
}

// Each step runs down the rows, one row behind the step before it, while those are in the cache.
void WalkTable::pass(std::span<const WalkStep> steps, long passed) {
  const long batch = std::ssize(steps);
  for (long front = last_; front > first_ - batch; --front) {
    for (long lag = 0; lag < batch; ++lag) {
      const long taken = front + lag;
      if (taken >= std::max(first_, passed + lag + 1 - split_.control()) && taken <= last_) {
        advance(taken, steps[lag]);
      }
    }
    if (front + batch - 1 > last_) continue;
    Row& done = row(front + batch - 1);
    if (done.size() > 0) carry_digits(slot(done, done.low), done.size() * width_);
  }
}

void WalkTable::open_row(long taken, long least_errors, long most_errors) {
  Row& fresh = row(taken);
  fresh.base = least_errors;
  fresh.low = 0;
  fresh.high = -1;
  fresh.digits.assign((most_errors - least_errors + 1) * width_, 0);
}

void WalkTable::widen() {
  const long old_width = width_++;
  std::vector<Word> old;
  for (long taken = first_; taken <= last_; ++taken) {
    Row& wide = row(taken);
    old = wide.digits;
    wide.digits.assign(old.size() / old_width * width_, 0);
    for (long errors = wide.low; errors <= wide.high; ++errors) {
      std::copy_n(&old[(errors - wide.base) * old_width], old_width, slot(wide, errors));
    }
  }
}

// The row keeps the ways that leave the object out, and gains those of the row below that take it.
void WalkTable::advance(long taken, WalkStep step) {
  Row& target = row(taken);
  // The lead is taken - 2 errors. The shift rounds down, also below zero.
  const long most_errors = (taken - step.least_lead) >> 1;
  for (; target.high > most_errors && target.size() > 0; --target.high) {
    std::fill_n(slot(target, target.high), width_, 0);
  }
  if (taken == first_) return;
  Row& source = row(taken - 1);
  const long shift = step.winner_errs ? 1 : 0;
  const long low = source.low + shift;
  const long high = std::min(source.high + shift, most_errors);
  if (low > high) return;
  add_digits(slot(target, low), slot(source, source.low), (high - low + 1) * width_);
  const bool was_empty = target.size() <= 0;
  target.low = was_empty ? low : std::min(target.low, low);
  target.high = was_empty ? high : std::max(target.high, high);
}

// The row as an integer of GMP's, with `slot_limbs` limbs to a slot.
void WalkTable::pack(long taken, long slot_limbs, std::vector<mp_limb_t>& limbs) const {
  const Row& from = row(taken);
  // The zero bits at the top of the last slot may reach past its limbs.
  limbs.assign(from.size() * slot_limbs + 1, 0);
  const Word* digit = &from.digits[(from.low - from.base) * width_];
  for (long at = 0; at < from.size(); ++at) {
    Word sum = 0;
    std::size_t bit = at * slot_limbs * word_bits;
    for (long place = 0; place < width_; ++place, bit += digit_bits) {
      sum = (sum >> digit_bits) + *digit++;
      const Word bits = sum & low_bits(digit_bits);
      limbs[bit / word_bits] |= bits << bit % word_bits;
      limbs[bit / word_bits + 1] |= bits >> 1U >> (word_bits - 1 - bit % word_bits);
    }
  }
  limbs.pop_back();
}

std::vector<Integer> WalkTable::join(const WalkTable& other, const RunControl& run) const {
  const long l = split_.train();
  const auto slot_limbs = static_cast<long>(words_for(count_bits_));
  std::vector<Integer> by_errors(l + 1);
  std::vector<mp_limb_t> longer;
  std::vector<mp_limb_t> shorter;
  std::vector<mp_limb_t> product;
  const long last = std::min(last_, l - other.first_);
  for (long taken = std::max(first_, l - other.last_); taken <= last; ++taken) {
    const Row& mine = row(taken);
    const Row& theirs = other.row(l - taken);
    if (mine.size() <= 0 || theirs.size() <= 0) continue;
    check_stop(run);
    pack(taken, slot_limbs, longer);
    other.pack(l - taken, slot_limbs, shorter);
    if (longer.size() < shorter.size()) longer.swap(shorter);
    product.resize(longer.size() + shorter.size());
    mpn_mul(product.data(), longer.data(), std::ssize(longer), shorter.data(), std::ssize(shorter));
    for (long at = 0; at < mine.size() + theirs.size() - 1; ++at) {
      mpz_t view;
      mpz_ptr total = by_errors[mine.low + theirs.low + at].get_mpz_t();
      mpz_add(total, total, mpz_roinit_n(view, &product[at * slot_limbs], slot_limbs));
    }
  }
  return by_errors;
}

}  // namespace overfit
