#include "io/write/method.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <optional>
#include <vector>
#include "analysis/losses.hpp"
#include "analysis/partial_law.hpp"
#include "core/work.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

using Escape = std::string (*)(std::string_view);

/// In math mode if the mark of an estimate is.
std::string partitions_text(Split split, std::string_view mark) {
  const Integer count = split.partitions();
  const std::string text = count_text(count);
  return mark.starts_with('$') && text != count.get_str() ? latex_text(Rational(count), 3) : text;
}

/// Of the values in the curve: a saved result may hold counts at other eps. Empty if there are
/// none.
std::string way_found(const std::vector<CurvePoint>& curve, Quantity CurvePoint::*rung,
                      const std::optional<OutcomeLaw>& law, const PartialLaw* partial,
                      Escape escape) {
  if (law && law->is_exact())
    return fmt::format("counted exactly (by {})", escape(law->provenance().engine));
  const auto is_counted = [&](const CurvePoint& point) {
    return partial != nullptr && !partial->source.engine.empty() &&
           partial->tails.contains(point.eps) &&
           partial->tails.at(point.eps).kind() == Quantity::Kind::exact;
  };
  const auto is_found_otherwise = [&](const CurvePoint& point) {
    return (point.*rung).has_value() && !is_counted(point);
  };
  std::vector<std::string> ways;
  if (std::ranges::any_of(curve, is_counted)) {
    ways.push_back(fmt::format("counted exactly at single values of eps (by {})",
                               escape(partial->source.engine)));
  }
  if (law) {
    ways.push_back(fmt::format("estimated from {} samples (seed {})", law->total().get_str(),
                               law->provenance().seed));
  } else if (partial != nullptr && partial->leading_law) {
    ways.push_back(fmt::format("enclosed by a count on {} of the columns and by bounds",
                               partial->leading.size()));
  } else if (std::ranges::any_of(curve, is_found_otherwise)) {
    ways.emplace_back("enclosed by bounds");
  }
  return fmt::format("{}", fmt::join(ways, ", and otherwise "));
}

std::string mixed_method(const Analysis& analysis, std::string_view mark, Escape escape) {
  const std::string r = way_found(analysis.curve, &CurvePoint::overfitting, analysis.law,
                                  analysis.partial_law.get(), escape);
  std::string text =
      fmt::format("Over {} partitions, R is {}", partitions_text(analysis.split, mark),
                  r.empty() ? "not counted" : r);
  const std::string uniform = way_found(analysis.curve, &CurvePoint::uniform, analysis.uniform_law,
                                        analysis.partial_uniform_law.get(), escape);
  text += uniform.empty() ? "." : fmt::format("; the uniform functional is {}.", uniform);
  if (has_wide_enclosures(analysis)) text += " An enclosed value certainly lies between its ends.";
  if (!has_estimates(analysis)) return text;
  return text + fmt::format(" Values with {} are estimates; intervals have confidence {}.", mark,
                            confidence_text(analysis));
}

}  // namespace

std::string confidence_text(const Analysis& analysis) {
  const auto least_of = [&](Quantity CurvePoint::*rung) {
    Rational least = analysis.options.confidence;
    for (const CurvePoint& point : analysis.curve) {
      if (is_estimate(point.*rung)) least = std::min(least, (point.*rung).estimate().confidence);
    }
    return least;
  };
  const Rational& asked = analysis.options.confidence;
  const Rational tails =
      std::min(least_of(&CurvePoint::overfitting), least_of(&CurvePoint::uniform));
  const Rational splitting = least_of(&CurvePoint::splitting);
  std::string text = exact_text(asked);
  if (tails < asked) text += ", or " + exact_text(tails) + " where they rest on a saved deep tail";
  if (splitting < tails) text += ", or " + exact_text(splitting) + " for splitting";
  return text;
}

std::string engine_behind(const std::optional<OutcomeLaw>& law, const PartialLaw* partial) {
  if (partial != nullptr && !partial->source.engine.empty()) return partial->source.engine;
  if (law) return law->provenance().engine;
  if (partial == nullptr) return "";
  return partial->leading_law ? partial->leading_law->provenance().engine : "bounds";
}

std::string method_of(const OutcomeLaw& law, std::string_view mark) {
  const std::string partitions = partitions_text(law.split(), mark);
  if (law.is_exact()) return fmt::format("All {} partitions counted exactly", partitions);
  return fmt::format("Values with {} are estimates from {} samples of {} partitions", mark,
                     law.total().get_str(), partitions);
}

std::string method_sentences(const Analysis& analysis, std::string_view mark,
                             std::string (*escape)(std::string_view)) {
  if (!analysis.law && !analysis.partial_law) {
    return fmt::format("Bounds only: the {} partitions were not counted.",
                       partitions_text(analysis.split, mark));
  }
  const Provenance& source = source_of(analysis);
  const std::string rule = fmt::format("Rule: {}. ", escape(source.rule));
  if (analysis.partial_law || analysis.partial_uniform_law || has_wide_enclosures(analysis) ||
      (analysis.uniform_law && analysis.uniform_law->is_exact() != analysis.law->is_exact())) {
    return rule + mixed_method(analysis, mark, escape);
  }
  const std::string text = rule + method_of(*analysis.law, mark);
  if (source.samples) {
    return fmt::format("{} (seed {}); intervals have confidence {}.", text, source.seed,
                       confidence_text(analysis));
  }
  const std::string& other =
      (analysis.uniform_law ? analysis.uniform_law : analysis.law)->provenance().engine;
  return fmt::format("{} (by {}{}).", text, escape(source.engine),
                     other == source.engine ? "" : "; uniform by " + escape(other));
}

}  // namespace overfit
