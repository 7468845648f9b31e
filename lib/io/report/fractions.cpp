#include "io/report/fractions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/quantities.hpp"
#include "core/parallel.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

constexpr std::size_t most_page_rows = 1000;
constexpr std::size_t most_page_digits = 1000;

/// Perhaps one too many. 0 for what is not a fraction.
std::size_t digits_of(const Quantity& value) {
  if (value.kind() != Quantity::Kind::exact) return 0;
  return std::max(mpz_sizeinbase(value.exact().get_num_mpz_t(), 10),
                  mpz_sizeinbase(value.exact().get_den_mpz_t(), 10));
}

/// What is known of a value beyond its first digits.
std::string detail_html(const Quantity& value) {
  if (is_estimate(value)) return html_formula(typeset(ends_text(value)));
  if (value.kind() == Quantity::Kind::enclosure || digits_of(value) > most_page_digits) {
    return html_formula(typeset(is_wide(value, 12) ? ends_text(value, 12) : to_decimal(value, 12)));
  }
  const Rational& exact = value.exact();
  if (exact.get_str() == rounded_text(value)) return "";
  const std::string numerator = typeset(exact.get_num().get_str());
  return exact.get_den() == 1 ? numerator : numerator + "/<wbr>" + exact.get_den().get_str();
}

std::string value_cell(const Cell& cell) {
  if (const auto* eps = std::get_if<Unrounded>(&cell)) {
    return fmt::format("<th>{}</th>", html_formula(typeset(exact_text(eps->value))));
  }
  if (const auto* is_violated = std::get_if<long>(&cell))
    return *is_violated != 0 ? "<td><b>yes</b></td>" : "<td></td>";
  const auto& value = std::get<Quantity>(cell);
  if (!value.has_value()) return "<td></td>";
  return fmt::format("<td>{}<small>{}</small></td>", html_formula(typeset_value(value, 4)),
                     detail_html(value));
}

/// A long table starts folded, so that it is printed only by a reader who opens it.
std::string fraction_table(const Curves& curves, const std::vector<Curve>& shown,
                           std::string_view title, const RunControl& run) {
  Table table = table_of(curves, shown);
  std::erase_if(table.rows, [](const std::vector<Cell>& row) {
    return std::none_of(row.begin() + 1, row.end(),
                        [](const Cell& cell) { return quantity_in(cell).has_value(); });
  });
  std::string rows = "<thead><tr>";
  for (const Heading& heading : table.headings) {
    rows += fmt::format("<th>{}</th>", html_formula(heading.text));
  }
  rows += "</tr></thead>\n";
  const std::size_t stride = (table.rows.size() + most_page_rows - 1) / most_page_rows;
  for (std::size_t i = 0; i < table.rows.size(); i += stride) {
    check_stop(run);
    rows += "<tr>";
    for (const Cell& cell : table.rows[i]) rows += value_cell(cell);
    rows += "</tr>\n";
  }
  return fmt::format(
      "<details{}><summary>{}, at {}{} of <i>ε</i></summary>\n<table>{}</table></details>\n",
      table.rows.size() <= 26 ? " open" : "", title,
      stride > 1 ? fmt::format("one in {} of ", stride) : "", counted(table.rows.size(), "value"),
      rows);
}

}  // namespace

std::string fractions_html(const Curves& curves, const RunControl& run) {
  std::string html = fmt::format(
      "<h2>The numbers behind the curves</h2>\n<p>Under each rounded value is its exact fraction, "
      "or the ends of its interval. The exponential bound, and a fraction of over {}, get more "
      "decimals instead. The figures’ CSV files hold every value in full.</p>\n",
      counted(most_page_digits, "digit"));
  html += fraction_table(curves, curves.rungs, "The ladder", run);
  std::vector<Curve> bounds = curves.bounds;
  std::erase_if(bounds, [](const Curve& bound) { return bound.values.empty(); });
  constexpr long across = 5;
  for (long first = 0; first < std::ssize(bounds); first += across) {
    const std::vector<Curve> part(bounds.begin() + first,
                                  bounds.begin() + std::min(first + across, std::ssize(bounds)));
    html += fraction_table(curves, part, first == 0 ? "The bounds" : "More bounds", run);
  }
  return html;
}

}  // namespace overfit::report
