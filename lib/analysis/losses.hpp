// Where the ladder loses: what the summaries in words and pictures are made of.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/quantities.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// The point that a summary speaks of: the least eps at which overfitting is possible but has a
/// probability of at most 1/20, where a guarantee would be read. Failing that, the largest eps at
/// which it is possible. If it never is, the next rung of the ladder decides. There is none if even
/// the union bound is 0 everywhere.
[[nodiscard]] std::optional<std::size_t> telling_point(const std::vector<CurvePoint>& curve);

/// 0 for an empty curve.
[[nodiscard]] Rational least_eps(const std::vector<CurvePoint>& curve);

struct Loss {
  /// The step in plain words, such as "adding up overlapping events (similarity)".
  std::string step;
  /// The upper rung over the lower. Absent if the lower is 0, and the step loses everything.
  Quantity factor;
};

/// The steps between the rungs that are there, the one that loses most first.
[[nodiscard]] std::vector<Loss> losses_at(const CurvePoint& point);

/// A sentence on the step that loses most, with its factor as `number` writes it.
[[nodiscard]] std::string worst_loss_sentence(const CurvePoint& point,
                                              std::string (*number)(const Quantity&));

/// Among R, the uniform functional and the means.
[[nodiscard]] bool has_estimates(const Analysis& analysis);
/// Whether one of those is an enclosure whose ends can be told apart.
[[nodiscard]] bool has_wide_enclosures(const Analysis& analysis);

[[nodiscard]] inline bool has_choices(const Analysis& analysis) {
  return analysis.chosen.at(0).has_value();
}

/// What speaks for a column: its q, the estimate of that, or the least that it can be.
[[nodiscard]] Rational share_shown(const Quantity& chosen);

/// Up to `most` columns, those that are chosen most often first.
[[nodiscard]] std::vector<std::size_t> most_chosen_columns(const Analysis& analysis,
                                                           std::size_t most);

}  // namespace overfit
