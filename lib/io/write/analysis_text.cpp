#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "analysis/losses.hpp"
#include "core/work.hpp"
#include "exact/quote.hpp"
#include "io/write/analysis_parts.hpp"
#include "io/write/number_text.hpp"
#include "io/write/paragraph.hpp"

namespace overfit {
namespace {

std::string method_sentence(const Analysis& analysis) {
  const std::string partitions = count_text(analysis.split.partitions());
  if (!analysis.law)
    return fmt::format("Bounds only: the {} partitions were not counted.", partitions);
  const Provenance& source = analysis.law->provenance();
  if (source.samples) {
    return fmt::format(
        "Rule: {}. Values with ~ are estimates from {} samples of {} partitions; intervals have "
        "confidence {}.",
        source.rule, source.samples->get_str(), partitions,
        exact_text(analysis.options.confidence));
  }
  std::string engines = source.engine;
  if (analysis.uniform_law && analysis.uniform_law->provenance().engine != source.engine) {
    engines += fmt::format("; uniform by {}", analysis.uniform_law->provenance().engine);
  }
  return fmt::format("Rule: {}. All {} partitions counted exactly (by {}).", source.rule,
                     partitions, engines);
}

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
        fmt::format("learning overfits with probability {} and ", rounded_text(point.overfitting));
  }
  text += fmt::format("the VC bound is {}", rounded_text(point.vc));
  if (point.exponential.has_value()) {
    text += fmt::format(", or {} in exponential form", rounded_text(point.exponential));
  }
  text += ". ";
  if (point.overfitting.kind() == Quantity::Kind::estimate &&
      representative(point.overfitting) == 0) {
    return text + "No sample overfitted, so the losses are unknown; --deep-tail sees rarer events.";
  }
  if (!can_rank_losses(point)) return text + "The sample cannot tell which step loses most.";
  const Loss worst = losses_at(point).front();
  if (!worst.factor.has_value()) {
    return text + fmt::format("The step that loses most is {}: it starts from 0.", worst.step);
  }
  if (representative(worst.factor) == 1) return text + "No step loses anything.";
  return text + fmt::format("The step that loses most is {}: a factor of {}.", worst.step,
                            rounded_text(worst.factor));
}

std::string most_chosen(const Analysis& analysis) {
  std::vector<std::size_t> columns(analysis.chosen.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::erase_if(columns, [&](std::size_t a) { return representative(analysis.chosen[a]) == 0; });
  std::ranges::stable_sort(columns, std::greater{},
                           [&](std::size_t a) { return representative(analysis.chosen[a]); });
  columns.resize(std::min<std::size_t>(columns.size(), 3));
  std::string text;
  for (const std::size_t column : columns) {
    text +=
        fmt::format("{}{} ({})", text.empty() ? "" : ", ", printable(analysis.matrix.name(column)),
                    rounded_text(analysis.chosen[column]));
  }
  return text;
}

}  // namespace

void write_analysis_text(std::ostream& out, const Analysis& analysis) {
  const Split split = analysis.split;
  out << fmt::format("L = {} objects ({} train, {} control), D = {} distinct classifiers.\n",
                     split.objects(), split.train(), split.control(),
                     analysis.matrix.classifiers());
  write_paragraph(out, method_sentence(analysis));
  out << '\n';
  write_table(out, short_curve_table(analysis), Format::text);
  out << "R = P[control error rate - training error rate >= eps]. * vacuous: above 1.\n\n";
  write_paragraph(out, verdict_sentences(analysis));
  if (!analysis.law) return;
  const auto shown = [&](const Quantity& mean) {
    return analysis.law->is_exact() ? rounded_text(mean) : full_text(mean);
  };
  const Quantity& effective = analysis.effective_classifiers;
  write_paragraph(out,
                  fmt::format("CCV {}, mean overfitting {}, effective number of classifiers {}.",
                              shown(analysis.ccv), shown(analysis.mean_overfitting),
                              effective.has_value() ? rounded_text(effective) : "unknown"));
  write_paragraph(out, fmt::format("Chosen most often: {}.", most_chosen(analysis)));
}

}  // namespace overfit
