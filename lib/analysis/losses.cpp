#include "analysis/losses.hpp"

#include <algorithm>

#include "analysis/summaries.hpp"

namespace overfit {
namespace {

std::optional<std::size_t> telling_point_of(const std::vector<CurvePoint>& curve,
                                            Quantity CurvePoint::*rung) {
  std::optional<std::size_t> first_rare;
  std::optional<std::size_t> last_possible;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const Rational probability = representative(curve[i].*rung);
    if (probability == 0) continue;
    const Rational& eps = curve[i].eps;
    if (!last_possible || eps > curve[*last_possible].eps) last_possible = i;
    if (20 * probability <= 1 && (!first_rare || eps < curve[*first_rare].eps)) first_rare = i;
  }
  return first_rare ? first_rare : last_possible;
}

}  // namespace

Rational representative(const Quantity& quantity) {
  switch (quantity.kind()) {
    case Quantity::Kind::exact:
      return quantity.exact();
    case Quantity::Kind::enclosure:
      return quantity.enclosure().lower();
    case Quantity::Kind::estimate:
      return quantity.estimate().value;
    default:
      return 0;
  }
}

std::optional<std::size_t> telling_point(const std::vector<CurvePoint>& curve) {
  for (const auto rung :
       {&CurvePoint::overfitting, &CurvePoint::uniform, &CurvePoint::union_bound}) {
    if (const auto point = telling_point_of(curve, rung)) return point;
  }
  return std::nullopt;
}

Rational least_eps(const std::vector<CurvePoint>& curve) {
  return curve.empty() ? 0 : std::ranges::min(curve, {}, &CurvePoint::eps).eps;
}

bool can_rank_losses(const CurvePoint& point) {
  if (point.overfitting.kind() != Quantity::Kind::estimate) return true;
  return representative(point.overfitting) > 0 &&
         (!point.uniform.has_value() || point.splitting.has_value());
}

std::vector<Loss> losses_at(const CurvePoint& point) {
  std::vector<Loss> losses;
  if (point.uniform.has_value()) {
    if (representative(point.uniform) > 0 || point.uniform.kind() == Quantity::Kind::estimate) {
      losses.push_back(
          {"taking the worst classifier for the chosen one (splitting)", point.splitting});
    }
    losses.push_back({"adding up overlapping events (similarity)", point.similarity});
  } else if (point.overfitting.has_value()) {
    losses.push_back({"adding up over all classifiers (splitting and similarity)",
                      quotient(point.union_bound, point.overfitting)});
  }
  losses.push_back(
      {"giving every classifier the worst error count", quotient(point.vc, point.union_bound)});
  if (point.exponential.has_value() && point.vc.exact() != 0) {
    const Enclosure factor = point.exponential.enclosure() / Enclosure(point.vc.exact());
    losses.push_back({"replacing the exact tail by an exponential", factor});
  }
  std::ranges::stable_sort(losses, [](const Loss& a, const Loss& b) {
    return b.factor.has_value() &&
           (!a.factor.has_value() || representative(a.factor) > representative(b.factor));
  });
  return losses;
}

}  // namespace overfit
