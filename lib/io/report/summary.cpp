#include "io/report/summary.hpp"

#include <fmt/core.h>

#include "analysis/law_reader.hpp"
#include "analysis/quantities.hpp"
#include "io/report/figures.hpp"
#include "io/report/label.hpp"
#include "io/write/columns.hpp"
#include "io/write/leaderboard.hpp"
#include "io/write/method.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

// The sentences are formulas, and hold no text of a user's.

std::string value_and_interval(const Quantity& value) {
  if (!is_estimate(value)) return typeset_value(value, 4);
  return fmt::format("{} ({})", typeset_value(value), typeset(ends_text(value, 3)));
}

bool is_unseen(const Quantity& probability) {
  return is_estimate(probability) && probability.estimate().value == 0;
}

std::string likelihood_sentence(const Analysis& analysis, const CurvePoint& point) {
  const std::string eps = typeset(exact_text(point.eps));
  const Quantity& r = point.overfitting;
  if (!r.has_value()) {
    return fmt::format(
        "By the union bound, learning overfits by at least $ε$ = {} with probability "
        "at most {}.",
        eps,
        is_vacuous(point.union_bound)
            ? "1, since the bound is " + typeset_value(point.union_bound, 4)
            : typeset(to_decimal(point.union_bound, 4, Rounding::up)));
  }
  if (is_unseen(r) && !(analysis.law && is_sampled_learner(*analysis.law)) &&
      interval_of(point.union_bound).upper < r.estimate().upper) {
    return fmt::format(
        "No sample overfitted by at least $ε$ = {}, and by the union bound the probability is at "
        "most {}.",
        eps, typeset(to_decimal(point.union_bound, 3, Rounding::up)));
  }
  if (is_unseen(r)) {
    return fmt::format(
        "No sample overfitted by at least $ε$ = {}: the probability is estimated to "
        "be at most {}.",
        eps, typeset(to_decimal(r, 3, Rounding::up)));
  }
  if (representative(r) == 0)
    return fmt::format("Learning never overfits by at least $ε$ = {}.", eps);
  return fmt::format("Learning overfits by at least $ε$ = {} with probability {}.", eps,
                     value_and_interval(r));
}

std::string loss_sentences(const CurvePoint& point) {
  std::string bound =
      fmt::format("The Vapnik–Chervonenkis (VC) bound there is {}{}", typeset_value(point.vc, 4),
                  is_vacuous(point.vc) ? ", which says nothing" : "");
  if (point.exponential.has_value()) {
    bound += fmt::format(", and its exponential form is {}", typeset_value(point.exponential, 4));
  }
  return bound + ". " + worst_loss_sentence(point, value_and_interval);
}

std::string setting_sentences(const Analysis& analysis) {
  const Split split = analysis.split;
  std::string text = fmt::format(
      "Learning chooses from $D$ = {} on $l$ = {} of the $L$ = {}, and is tested on the other $k$ "
      "= {}. Its overfitting $δ$ is its error rate in that control less its error rate in "
      "training, and $R_{{ε}}$ = P[$δ$ ≥ $ε$] over all partitions.",
      counted(analysis.matrix.classifiers(), "distinct classifier"), split.train(),
      counted(split.objects(), "object"), split.control());
  if (analysis.ccv.has_value()) text += " CCV is the mean error rate in control.";
  for (const auto& column : summary_columns()) {
    const Quantity value = column.value(analysis);
    if (value.has_value())
      text += fmt::format(" The {} is {}.", column.heading.label(), value_and_interval(value));
  }
  return text;
}

/// A name that reads from right to left must not reorder the words around it.
std::string isolated_name(std::string_view name) { return "<bdi>" + escape_xml(name) + "</bdi>"; }

}  // namespace

std::string summary_html(const Analysis& analysis) {
  std::string answer =
      fmt::format("<strong>{}</strong>",
                  html_formula(fmt::format("No classifier can overfit by as much as $ε$ = {}.",
                                           typeset(exact_text(least_eps(analysis.curve))))));
  if (const auto telling = telling_point(analysis.curve)) {
    const CurvePoint& point = analysis.curve[*telling];
    answer =
        fmt::format("<strong>{}</strong> {}", html_formula(likelihood_sentence(analysis, point)),
                    html_formula(loss_sentences(point)));
  }
  std::string html = leaderboard_sentences(analysis, value_and_interval);
  if (!html.empty()) html = fmt::format("<p class=\"answer\">{}</p>\n", html_formula(html));
  html += fmt::format("<p class=\"answer\">{}</p>\n<p>{} {}</p>\n", answer,
                      html_formula(setting_sentences(analysis)),
                      method_sentences(analysis, "≈", isolated_name));
  for (const Note& note : analysis.notes) {
    html += fmt::format("<p class=\"note\">Note: {}.</p>\n",
                        escape_xml(note.text(analysis.options.counting.run.spelling)));
  }
  return html;
}

}  // namespace overfit::report
