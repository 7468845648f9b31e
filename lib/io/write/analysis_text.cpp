#include <fmt/core.h>

#include <ostream>

#include "analysis/losses.hpp"
#include "exact/quote.hpp"
#include "io/write/analysis_parts.hpp"
#include "io/write/columns.hpp"
#include "io/write/leaderboard.hpp"
#include "io/write/method.hpp"
#include "io/write/number_text.hpp"
#include "io/write/paragraph.hpp"

namespace overfit {
namespace {

std::string verdict_sentences(const Analysis& analysis) {
  const auto telling = telling_point(analysis.curve);
  if (!telling) {
    return fmt::format("No classifier can overfit by as much as eps = {}.",
                       exact_text(least_eps(analysis.curve)));
  }
  const CurvePoint& point = analysis.curve[*telling];
  std::string text = fmt::format("At eps = {}, ", exact_text(point.eps));
  if (point.overfitting.has_value()) {
    text +=
        fmt::format("learning overfits with probability {} and ",
                    analysis.options.accept == Accept::exact ? rounded_text(point.overfitting)
                                                             : interval_text(point.overfitting));
  }
  text += fmt::format("the VC bound is {}", rounded_text(point.vc));
  if (point.exponential.has_value()) {
    text += fmt::format(", or {} in exponential form", rounded_text(point.exponential));
  }
  text += ". ";
  if (is_estimate(point.overfitting) && representative(point.overfitting) == 0) {
    const Note unseen("unseen_overfitting", "No sample overfitted, so the losses are unknown");
    return text +
           (analysis.options.accept == Accept::exact
                ? unseen.advise("`deep_tail` sees rarer events")
                : unseen)
               .text(analysis.options.counting.run.spelling) +
           ".";
  }
  return text + worst_loss_sentence(point, [](const Quantity& x) { return rounded_text(x); });
}

std::string summary_sentence(const Analysis& analysis) {
  std::string text;
  for (const auto& column : summary_columns()) {
    const Quantity value = column.value(analysis);
    if (!value.has_value()) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", column.heading.label(),
                        interval_text(value));
  }
  return text + ".";
}

std::string most_chosen(const Analysis& analysis) {
  std::string text;
  for (const std::size_t a : most_chosen_columns(analysis, 3)) {
    if (share_shown(analysis.chosen[a]) == 0) break;
    text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", printable(analysis.matrix.name(a)),
                        rounded_text(analysis.chosen[a]));
  }
  return text;
}

}  // namespace

void write_analysis_text(std::ostream& out, const Analysis& analysis) {
  if (const std::string opening = leaderboard_sentences(analysis, interval_text);
      !opening.empty()) {
    write_paragraph(out, opening);
    out << '\n';
  }
  const Split split = analysis.split;
  out << fmt::format("L = {} objects ({} train, {} control), D = {} distinct classifiers.\n",
                     split.objects(), split.train(), split.control(),
                     analysis.matrix.classifiers());
  write_paragraph(out, method_sentences(analysis, "~", printable));
  out << '\n';
  write_table(out, short_curve_table(analysis), Format::text);
  out << "R = P[control error rate - training error rate >= eps]. * vacuous: above 1.\n\n";
  write_paragraph(out, verdict_sentences(analysis));
  if (!has_choices(analysis)) return;
  write_paragraph(out, summary_sentence(analysis));
  const std::string chosen = most_chosen(analysis);
  if (!chosen.empty()) write_paragraph(out, fmt::format("Chosen most often: {}.", chosen));
}

}  // namespace overfit
