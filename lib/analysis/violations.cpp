#include "analysis/violations.hpp"

#include <algorithm>

#include "analysis/quantities.hpp"

namespace overfit {

const Quantity& truth_of(const CombinatorialBound& bound, const CurvePoint& point) {
  const bool is_uniform = bound.description.functional == BoundDescription::Functional::uniform;
  return is_uniform ? point.uniform : point.overfitting;
}

bool is_certainly_below(const Quantity& one, const Quantity& other) {
  const auto is_certain = [](const Quantity& value) {
    return value.has_value() && !is_estimate(value);
  };
  return is_certain(one) && is_certain(other) && interval_of(one).upper < interval_of(other).lower;
}

std::optional<Note> find_violations(CombinatorialBound& bound,
                                    const std::vector<CurvePoint>& curve) {
  const bool is_upper = bound.description.side == BoundDescription::Side::upper;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const Quantity value = bound.at(i);
    const Quantity& truth = truth_of(bound, curve[i]);
    if (is_upper ? is_certainly_below(value, truth) : is_certainly_below(truth, value)) {
      bound.violated.push_back(i);
    }
  }
  if (bound.violated.empty()) return {};
  return Note("bound_violated",
              "the bound {bound} is false: it is {side} the truth at {count} of {points} values of "
              "eps, and furthest at eps = {eps}",
              {{"bound", bound.description.name},
               {"side", is_upper ? "below" : "above"},
               {"count", bound.violated.size()},
               {"points", curve.size()},
               {"eps", curve[worst_violation(bound, curve)].eps.get_str()}});
}

std::size_t worst_violation(const CombinatorialBound& bound, const std::vector<CurvePoint>& curve) {
  return std::ranges::max(bound.violated, {}, [&](std::size_t i) -> Rational {
    return abs(representative(bound.at(i)) - representative(truth_of(bound, curve[i])));
  });
}

}  // namespace overfit
