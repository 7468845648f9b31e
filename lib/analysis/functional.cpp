#include "analysis/functional.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

const Provenance& source_of(const Analysis& analysis) {
  if (analysis.law) return analysis.law->provenance();
  if (analysis.partial_law) return analysis.partial_law->source;
  throw InputError(
      Note("no_laws", "this analysis counted nothing that can be saved or used again"));
}

Functional::Functional(const Analysis& analysis, const std::optional<OutcomeLaw>& law,
                       const PartialLaw* partial)
    : partial_(partial) {
  if (law) law_.emplace(reader_of(*law, analysis.options));
  if (partial != nullptr && !partial->leading.empty()) leading_.emplace(analysis, *partial);
}

Quantity Functional::known_tail(const Rational& eps) const {
  return partial_ != nullptr && partial_->tails.contains(eps) ? partial_->tails.at(eps)
                                                              : Quantity();
}

Quantity Functional::certain_tail(const Rational& eps) const {
  if (law_ && law_->law().is_exact()) return law_->tail(eps);
  if (Quantity known = known_tail(eps); known.kind() == Quantity::Kind::exact) return known;
  return leading_ ? leading_->tail(eps) : Quantity();
}

// A tail that was found on its own replaces the sample's: the narrower of two estimates would miss
// more often than either.
Quantity Functional::tail(const Rational& eps, const Quantity& certain) const {
  Quantity found = known_tail(eps);
  if (!found.has_value() && law_) found = law_->tail(eps);
  return narrowest(found, narrowest(leading_ ? leading_->tail(eps) : Quantity(), certain));
}

std::vector<Rational> Functional::steps() const {
  if (law_) return law_->law().overfitting_values();
  return leading_ && partial_->leading_law ? partial_->leading_law->overfitting_values()
                                           : std::vector<Rational>();
}

std::vector<Quantity> Functional::choices(std::size_t groups, const LawReader::Grouping& group_of,
                                          std::vector<Quantity> certain) const {
  certain.resize(groups);
  const auto narrow_by = [&](const auto& reader) {
    const std::vector<Quantity> found = reader.choices(groups, group_of);
    for (std::size_t i = 0; i < groups; ++i) certain[i] = narrowest(found[i], certain[i]);
  };
  if (leading_) narrow_by(*leading_);
  if (law_) narrow_by(*law_);
  return certain;
}

Quantity Functional::splitting(const Functional& uniform, const CurvePoint& point) const {
  const auto is_plain_sample = [&](const Functional& source, const Quantity& value) {
    return is_estimate(value) && source.law_ && !source.known_tail(point.eps).has_value() &&
           value.estimate().value == source.law_->law().overfitting_probability(point.eps);
  };
  if (is_plain_sample(*this, point.overfitting) && is_plain_sample(uniform, point.uniform)) {
    return law_->splitting(*uniform.law_, point);
  }
  return quotient(point.uniform, point.overfitting);
}

Method Functional::method(const std::vector<CurvePoint>& curve, Quantity CurvePoint::*rung) const {
  Method method{.counted_law = law_ && law_->law().is_exact()};
  for (const CurvePoint& point : curve) {
    const Quantity::Kind kind = known_tail(point.eps).kind();
    method.counted_tails |= kind == Quantity::Kind::exact;
    method.deep_tails |= kind == Quantity::Kind::estimate;
    method.bounds |=
        (point.*rung).has_value() && !method.counted_law && kind != Quantity::Kind::exact;
  }
  if (partial_ != nullptr || method.bounds) method.engine = "bounds";
  if (partial_ != nullptr && partial_->leading_law) {
    method.leading_columns = partial_->leading.size();
    method.engine = partial_->leading_law->provenance().engine;
  }
  if (law_) {
    const Provenance& source = law_->law().provenance();
    if (source.samples) method.sample = SamplingOptions{source.samples->get_si(), source.seed};
    method.engine = source.engine;
  }
  if (partial_ != nullptr && !partial_->source.engine.empty())
    method.engine = partial_->source.engine;
  return method;
}

}  // namespace overfit
