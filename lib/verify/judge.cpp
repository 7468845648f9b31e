#include "verify/judge.hpp"

namespace overfit::verify {

bool Judge::wants_counterexample() const {
  return !findings_.counterexample || rank_ < findings_.counterexample->rank;
}

void Judge::record(const Rational& left, const Rational& right, bool rounded,
                   const Describe& where) {
  ++findings_.cases;
  const auto witness = [&] { return Witness{rank_, where(), left, right, false, rounded}; };
  if (left > right) {
    if (wants_counterexample()) findings_.counterexample = witness();
  } else if (left > 0) {
    if (is_tighter(left, right, rank_, findings_.tightest)) findings_.tightest = witness();
    if (is_looser(left, right, rank_, findings_.loosest)) findings_.loosest = witness();
  }
}

void Judge::at_most(const Rational& left, const Rational& right, const Describe& where) {
  record(left, right, false, where);
}

void Judge::equal(const Rational& left, const Rational& right, const Describe& where) {
  ++findings_.cases;
  if (left != right && wants_counterexample()) {
    findings_.counterexample = Witness{rank_, where(), left, right, true, false};
  }
}

void Judge::at_most(const Real& left, const Real& right, const Describe& where) {
  for (long bits = first_bits; bits <= max_bits; bits *= 2) {
    const Enclosure x = left(bits);
    const Enclosure y = right(bits);
    const std::partial_ordering order = compare(x, y);
    if (std::is_gt(order)) return record(x.lower(), y.upper(), true, where);
    if (std::is_lteq(order)) return record(x.upper(), y.lower(), std::is_lt(order), where);
  }
  count_undecided();
}

std::optional<long> Judge::whole_part(const Real& value) {
  for (long bits = first_bits; bits <= max_bits; bits *= 2) {
    const Enclosure x = value(bits);
    if (const Integer low = floor(x.lower()); low == floor(x.upper())) return low.get_si();
  }
  count_undecided();
  return std::nullopt;
}

void Judge::count_undecided() {
  ++findings_.cases;
  ++findings_.undecided;
}

Real exactly(Rational value) {
  return [value = std::move(value)](long bits) { return Enclosure(value, bits); };
}

}  // namespace overfit::verify
