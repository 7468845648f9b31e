#include "io/write/leaderboard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/quantities.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

/// A family that the program built has many columns, with names such as a7.
bool is_leaderboard(const ErrorMatrix& matrix) {
  constexpr long few = 30;
  const auto columns = static_cast<long>(matrix.classifiers());
  const std::string& name = matrix.name(0);
  const bool has_names = !name.starts_with('a') || name.size() == 1 ||
                         name.find_first_not_of("0123456789", 1) != std::string::npos;
  return columns > 1 && (has_names || columns <= std::min(few, matrix.objects()));
}

Quantity per_cent(const Quantity& share) { return quotient(share, ratio(1, 100)); }

/// ERM's winner does no worse in training than the best column, so its mean overfitting is at least
/// 0. An interval that misses this altogether is shown as it was found.
Quantity not_below_zero(const Quantity& mean) {
  if (!mean.has_value()) return mean;
  const Estimate found = interval_of(mean);
  if (found.lower >= 0 || found.upper < 0) return mean;
  if (!is_estimate(mean)) return between(0, found.upper);
  return Estimate{std::max<Rational>(found.value, 0), 0, found.upper, found.confidence};
}

std::string certainty_sentence(const Analysis& analysis) {
  const std::array figures{analysis.mean_overfitting, analysis.best_chosen, analysis.regret};
  const char* const splits = "over all ways to split these objects";
  if (std::ranges::any_of(figures, is_estimate)) {
    return fmt::format(
        "These figures are {}, estimated from {} of them; each interval holds with confidence {}.",
        splits, analysis.law->total().get_str(), exact_text(analysis.options.confidence));
  }
  if (std::ranges::any_of(figures, [](const Quantity& x) { return is_wide(x); })) {
    return fmt::format("These figures are {}, and certainly lie in the ranges given.", splits);
  }
  return fmt::format("These figures are {}, and certain to the last digit shown.", splits);
}

}  // namespace

std::string leaderboard_sentences(const Analysis& analysis,
                                  std::string (*number)(const Quantity&)) {
  const bool takes_the_best =
      BoundDescription{.rules = BoundDescription::Rules::erm}.covers(analysis.options.rule);
  if (!analysis.regret.has_value() || !takes_the_best || !is_leaderboard(analysis.matrix))
    return "";
  const Split split = analysis.split;
  return fmt::format(
      "Pick the best of these {} classifiers by its score on {} of the {} objects. On average that "
      "score flatters the winner by {} percentage points, against its score on the rest. "
      "The winner is really the best, on all the objects, {} times in 100, and falls short of the "
      "best by {} points on average. {}",
      analysis.matrix.classifiers(), split.train(), split.objects(),
      number(not_below_zero(per_cent(analysis.mean_overfitting))),
      number(per_cent(analysis.best_chosen)), number(per_cent(analysis.regret)),
      certainty_sentence(analysis));
}

}  // namespace overfit
