#include "io/report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "io/write/method.hpp"

namespace overfit::report {

std::string csv_of(const Table& table) {
  std::ostringstream out;
  write_table(out, table, Format::csv);
  return std::move(out).str();
}

std::string interval_sentence(const Analysis& analysis, std::string_view marks) {
  const bool enclosed = has_wide_enclosures(analysis);
  if (!has_estimates(analysis))
    return enclosed ? fmt::format(" {} show enclosures, which certainly hold the truth.", marks)
                    : "";
  return fmt::format(" {} show the intervals of estimates, each with confidence {}{}.", marks,
                     confidence_text(analysis), enclosed ? ", or certain enclosures" : "");
}

std::string_view choices_remark(const Analysis& analysis) {
  if (std::ranges::any_of(analysis.chosen, is_estimate)) return "estimate";
  return analysis.partial_law ? "at least" : "";
}

std::vector<std::size_t> columns_by_errors(const ErrorMatrix& matrix) {
  std::vector<std::size_t> columns(matrix.classifiers());
  std::iota(columns.begin(), columns.end(), 0);
  std::ranges::stable_sort(columns, {}, [&](std::size_t a) { return matrix.errors(a); });
  return columns;
}

}  // namespace overfit::report
