#include "io/write/method.hpp"

#include <fmt/core.h>

#include "analysis/losses.hpp"
#include "core/work.hpp"
#include "io/write/number_text.hpp"

namespace overfit {

std::string method_of(const OutcomeLaw& law, std::string_view mark) {
  const std::string partitions = count_text(law.split().partitions());
  if (law.is_exact()) return fmt::format("All {} partitions counted exactly", partitions);
  return fmt::format("Values with {} are estimates from {} samples of {} partitions", mark,
                     law.total().get_str(), partitions);
}

std::string method_sentences(const Analysis& analysis, std::string_view mark,
                             std::string (*escape)(std::string_view)) {
  if (!analysis.law) {
    return fmt::format("Bounds only: the {} partitions were not counted.",
                       count_text(analysis.split.partitions()));
  }
  const Provenance& source = analysis.law->provenance();
  const std::string text =
      fmt::format("Rule: {}. {}", escape(source.rule), method_of(*analysis.law, mark));
  if (has_estimates(analysis)) {
    return fmt::format("{} (seed {}); intervals have confidence {}.", text, source.seed,
                       exact_text(analysis.options.confidence));
  }
  const std::string& other =
      (analysis.uniform_law ? analysis.uniform_law : analysis.law)->provenance().engine;
  return fmt::format("{} (by {}{}).", text, escape(source.engine),
                     other == source.engine ? "" : "; uniform by " + escape(other));
}

}  // namespace overfit
