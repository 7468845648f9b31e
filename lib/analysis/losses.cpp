#include "analysis/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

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

bool leads_clearly(const CurvePoint& point, const std::vector<Loss>& losses) {
  const auto may_be_zero = [](const Quantity& rung) {
    return rung.has_value() && rung.kind() != Quantity::Kind::exact && interval_of(rung).lower <= 0;
  };
  if (may_be_zero(point.overfitting) || may_be_zero(point.uniform)) return false;
  // A step starts from 0 only if R is known to be 0.
  if (!losses.front().factor.has_value()) return !is_estimate(point.overfitting);
  const Rational least = interval_of(losses.front().factor).lower;
  return std::all_of(losses.begin() + 1, losses.end(),
                     [&](const Loss& other) { return interval_of(other.factor).upper <= least; });
}

bool any_counted(const Analysis& analysis, bool (*is)(const Quantity&)) {
  return is(analysis.ccv) || is(analysis.best_chosen) ||
         std::ranges::any_of(analysis.curve, [&](const CurvePoint& point) {
           return is(point.overfitting) || is(point.uniform);
         });
}

}  // namespace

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

std::vector<Loss> losses_at(const CurvePoint& point) {
  std::vector<Loss> losses;
  if (point.uniform.has_value()) {
    if (point.overfitting.has_value() &&
        (representative(point.uniform) > 0 || is_estimate(point.uniform))) {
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
  if (const Quantity factor = quotient(point.exponential, point.vc); factor.has_value()) {
    losses.push_back({"replacing the exact tail by an exponential", factor});
  }
  std::ranges::stable_sort(losses, [](const Loss& a, const Loss& b) {
    return b.factor.has_value() &&
           (!a.factor.has_value() || representative(a.factor) > representative(b.factor));
  });
  return losses;
}

std::string worst_loss_sentence(const CurvePoint& point, std::string (*number)(const Quantity&)) {
  const std::vector<Loss> losses = losses_at(point);
  const auto& [step, factor] = losses.front();
  const std::string loss =
      factor.has_value() ? "a factor of " + number(factor) : "it starts from 0";
  if (!point.overfitting.has_value()) {
    return fmt::format("The splitting effect was not counted. The largest known loss is {}: {}.",
                       step, loss);
  }
  if (!leads_clearly(point, losses)) {
    return is_estimate(point.overfitting) ? "The sample cannot tell which step loses most."
                                          : "The intervals leave open which step loses most.";
  }
  if (representative(factor) == 1) return "No step loses anything.";
  return fmt::format("The step that loses most is {}: {}.", step, loss);
}

bool has_estimates(const Analysis& analysis) { return any_counted(analysis, is_estimate); }

bool has_wide_enclosures(const Analysis& analysis) {
  return any_counted(analysis, [](const Quantity& value) { return is_wide(value); });
}

Rational share_shown(const Quantity& chosen) {
  if (is_estimate(chosen)) return chosen.estimate().value;
  return chosen.kind() == Quantity::Kind::enclosure ? chosen.enclosure().lower()
                                                    : representative(chosen);
}

std::vector<std::size_t> most_chosen_columns(const Analysis& analysis, std::size_t most) {
  std::set<std::pair<Rational, std::size_t>> ranked;
  for (std::size_t a = 0; a < analysis.chosen.size(); ++a) {
    Rational order = -share_shown(analysis.chosen[a]);
    if (ranked.size() == most && order >= ranked.rbegin()->first) continue;
    ranked.emplace(std::move(order), a);
    if (ranked.size() > most) ranked.erase(std::prev(ranked.end()));
  }
  std::vector<std::size_t> columns;
  columns.reserve(ranked.size());
  for (const auto& [order, a] : ranked) columns.push_back(a);
  return columns;
}

}  // namespace overfit
