#include <fmt/core.h>

#include <array>

#include "exact/quote.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

struct GuaranteeRow {
  const char* key;
  const char* label;
  Quantity Guarantees::*value;
  std::string_view colour = colour::sky;
};

constexpr std::array<GuaranteeRow, 8> guarantee_rows{{
    {"overfitting", "the truth", &Guarantees::overfitting, colour::blue},
    {"uniform", "uniform", &Guarantees::uniform},
    {"union", "union", &Guarantees::union_bound},
    {"vc", "VC", &Guarantees::vc},
    {"exponential", "exponential", &Guarantees::exponential},
    {"serfling", "Serfling", &Guarantees::serfling},
    {"occam", "Occam’s razor (mean)", &Guarantees::occam, colour::orange},
    {"exact_occam", "exact Occam’s razor (mean)", &Guarantees::exact_occam, colour::orange},
}};

}  // namespace

std::optional<Figure> guarantees_figure(const Analysis& analysis) {
  if (!analysis.guarantees) return std::nullopt;
  const Guarantees& guarantees = *analysis.guarantees;
  std::vector<Bar> bars;
  Table table{.headings = {{"row"}, {"overfitting"}, {"rung"}}};
  for (const GuaranteeRow& row : guarantee_rows) {
    const Quantity& value = guarantees.*row.value;
    if (!value.has_value()) continue;
    bars.push_back(
        {formula(row.label), value, formula(typeset_value(rounded_up(value, 3))), row.colour});
    table.rows.push_back({std::ssize(bars), value, row.key});
  }
  std::string caption = fmt::format(
      "The ladder, inverted: by each account, the overfitting that is exceeded with probability at "
      "most η = {}. The labels are rounded up.",
      exact_text(guarantees.eta));
  if (guarantees.occam.has_value() || guarantees.exact_occam.has_value()) {
    caption += fmt::format(
        " Occam’s razor (prior: {}) promises each classifier something else, so its bars are means "
        "over what learning chooses.",
        printable(guarantees.prior));
  }
  return Figure{"guarantees", caption + interval_sentence(analysis, "Whiskers"),
                bar_chart(bars, BarScale::linear, "guaranteed overfitting", "The ladder, inverted"),
                csv_of(table)};
}

}  // namespace overfit::report
