#include "verify/findings_bytes.hpp"

#include "overfit/verify/search.hpp"

namespace overfit::verify {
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
