#include "verify/findings.hpp"

#include "overfit/verify/verify.hpp"

namespace overfit::verify {
namespace {

bool displaces(int direction, const Rational& left, const Rational& right, const Rank& rank,
               const std::optional<Witness>& held) {
  if (!held) return true;
  const int order = sgn(Rational(left * held->right - held->left * right));
  return order == 0 ? rank < held->rank : order == direction;
}

}  // namespace

bool is_tighter(const Rational& left, const Rational& right, const Rank& rank,
                const std::optional<Witness>& held) {
  return displaces(1, left, right, rank, held);
}

bool is_looser(const Rational& left, const Rational& right, const Rank& rank,
               const std::optional<Witness>& held) {
  return displaces(-1, left, right, rank, held);
}

void Findings::merge(const Findings& other) {
  families += other.families;
  cases += other.cases;
  undecided += other.undecided;
  if (const auto& w = other.tightest; w && is_tighter(w->left, w->right, w->rank, tightest)) {
    tightest = w;
  }
  if (const auto& w = other.loosest; w && is_looser(w->left, w->right, w->rank, loosest)) {
    loosest = w;
  }
  if (const auto& w = other.counterexample;
      w && (!counterexample || w->rank < counterexample->rank)) {
    counterexample = w;
  }
}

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

namespace {

void write_fraction(runs::ByteWriter& out, const Rational& value) {
  out.number(value < 0 ? 1 : 0).natural(abs(value.get_num())).natural(value.get_den());
}

Rational read_fraction(runs::ByteReader& in) {
  const long sign = in.number() == 0 ? 1 : -1;
  const Integer numerator = sign * in.natural();
  const Integer denominator = in.natural();
  runs::require_well_formed(denominator != 0);
  return ratio(numerator, denominator);
}

void write_witness(runs::ByteWriter& out, const Witness& witness) {
  for (const long part : witness.rank) out.number(part);
  const Case& where = witness.where;
  out.text(where.text).number(where.family.objects).number(where.family.size);
  for (const Mask column : where.family.columns()) out.number(column);
  out.number(where.train).number(witness.equality ? 1 : 0).number(witness.rounded ? 1 : 0);
  for (const Rational* value : {&where.eps, &witness.left, &witness.right}) {
    write_fraction(out, *value);
  }
}

Witness read_witness(runs::ByteReader& in) {
  Witness witness;
  for (long& part : witness.rank) part = static_cast<long>(in.number());
  Case& where = witness.where;
  where.text = in.text();
  SmallFamily& family = where.family;
  family.objects = static_cast<long>(in.number_up_to(SearchOptions::max_objects));
  family.size = in.number_up_to(SmallFamily::max_columns);
  for (Mask& column : std::span(family.masks).first(family.size)) {
    column = in.number_up_to((Mask{1} << family.objects) - 1);
  }
  where.train = static_cast<long>(in.number());
  witness.equality = in.number() != 0;
  witness.rounded = in.number() != 0;
  for (Rational* value : {&where.eps, &witness.left, &witness.right}) *value = read_fraction(in);
  return witness;
}

}  // namespace

void write_findings(runs::ByteWriter& out, const Findings& findings) {
  out.number(findings.families).number(findings.cases).number(findings.undecided);
  for (const auto* witness : {&findings.tightest, &findings.loosest, &findings.counterexample}) {
    out.number(witness->has_value() ? 1 : 0);
    if (witness->has_value()) write_witness(out, **witness);
  }
}

Findings read_findings(runs::ByteReader& in) {
  Findings findings{in.number(), in.number(), in.number()};
  for (auto* witness : {&findings.tightest, &findings.loosest, &findings.counterexample}) {
    if (in.number() != 0) *witness = read_witness(in);
  }
  return findings;
}

}  // namespace overfit::verify
