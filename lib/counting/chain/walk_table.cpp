#include "counting/chain/walk_table.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/parallel.hpp"

namespace overfit {

WalkTable::WalkTable(Split split, long full_width)
    : split_(split),
      full_width_(full_width),
      rows_(std::bit_ceil<std::size_t>(std::min(split.train(), split.control()) + 2)) {}

void WalkTable::count(const Walk& walk, const RunControl& run) {
  const long all_wrong = std::ranges::count(walk, true, &WalkStep::winner_errs);
  const long all_right = std::ssize(walk) - all_wrong;
  width_ = 1;
  first_ = last_ = 0;
  open_row(0, 0, 0);
  row(0).low = row(0).high = 0;
  *slot(row(0), 0) = 1;

  const long k = split_.control();
  long passed = 0;
  long wrong = 0;
  for (const WalkStep step : walk) {
    check_stop(run);
    ++passed;
    wrong += step.winner_errs ? 1 : 0;
    // A count is below 2^passed.
    if (width_ < full_width_ && passed > width_ * GMP_NUMB_BITS) widen();
    if (last_ < split_.train()) {
      ++last_;
      // The new row has taken every object so far, and is dropped after k more.
      open_row(last_, std::max({0L, last_ - all_right, wrong - k}),
               std::min({last_, all_wrong, wrong + k}));
    }
    const long least_taken = std::max(first_, passed - k);
    for (long taken = last_; taken >= least_taken; --taken) advance(taken, step);
    first_ = least_taken;
    while (first_ <= last_ && row(first_).size() <= 0) ++first_;
    if (first_ > last_) return;
  }
}

void WalkTable::open_row(long taken, long least_errors, long most_errors) {
  Row& fresh = row(taken);
  fresh.base = least_errors;
  fresh.low = 0;
  fresh.high = -1;
  fresh.limbs.assign((most_errors - least_errors + 1) * width_, 0);
}

void WalkTable::widen() {
  const long old_width = width_++;
  std::vector<mp_limb_t> old;
  for (long taken = first_; taken <= last_; ++taken) {
    Row& wide = row(taken);
    old = wide.limbs;
    wide.limbs.assign(old.size() / old_width * width_, 0);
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
  mp_limb_t* sum = slot(target, low);
  mpn_add_n(sum, sum, slot(source, source.low), (high - low + 1) * width_);
  const bool was_empty = target.size() <= 0;
  target.low = was_empty ? low : std::min(target.low, low);
  target.high = was_empty ? high : std::max(target.high, high);
}

void WalkTable::spread(long taken, std::vector<mp_limb_t>& limbs) const {
  const Row& from = row(taken);
  limbs.assign(from.size() * full_width_, 0);
  for (long at = 0; at < from.size(); ++at) {
    std::copy_n(&from.limbs[(from.low - from.base + at) * width_], width_,
                &limbs[at * full_width_]);
  }
}

std::vector<Integer> WalkTable::join(const WalkTable& other, const RunControl& run) const {
  const long l = split_.train();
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
    spread(taken, longer);
    other.spread(l - taken, shorter);
    if (longer.size() < shorter.size()) longer.swap(shorter);
    product.resize(longer.size() + shorter.size());
    mpn_mul(product.data(), longer.data(), std::ssize(longer), shorter.data(), std::ssize(shorter));
    for (long at = 0; at < mine.size() + theirs.size() - 1; ++at) {
      mpz_t view;
      mpz_ptr total = by_errors[mine.low + theirs.low + at].get_mpz_t();
      mpz_add(total, total, mpz_roinit_n(view, &product[at * full_width_], full_width_));
    }
  }
  return by_errors;
}

}  // namespace overfit
