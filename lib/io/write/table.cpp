#include "io/write/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "exact/quote.hpp"
#include "io/write/escape.hpp"
#include "io/write/number_text.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

using Line = std::vector<std::string>;

/// Absent for a string or an integer.
Quantity quantity_in(const Cell& cell) {
  if (const auto* quantity = std::get_if<Quantity>(&cell)) return *quantity;
  if (const auto* bound = std::get_if<ProbabilityBound>(&cell)) return bound->value;
  if (const auto* unrounded = std::get_if<Unrounded>(&cell)) return unrounded->value;
  return {};
}

bool is_starred(const Cell& cell) {
  const auto* bound = std::get_if<ProbabilityBound>(&cell);
  return bound != nullptr && is_vacuous(bound->value);
}

bool holds_words(const Table& table, std::size_t column) {
  return !table.rows.empty() && std::holds_alternative<std::string>(table.rows.front()[column]);
}

std::string text_cell(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return printable(*word);
  if (const auto* count = std::get_if<long>(&cell)) return std::to_string(*count);
  if (const auto* unrounded = std::get_if<Unrounded>(&cell)) return exact_text(unrounded->value);
  return rounded_text(quantity_in(cell)) + (is_starred(cell) ? "*" : "");
}

std::string latex_cell(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return escape_latex(*word);
  if (std::holds_alternative<long>(cell) || std::holds_alternative<Unrounded>(cell)) {
    const std::string text = text_cell(cell);
    return text.find('e') == std::string::npos ? "$" + text + "$"
                                               : latex_text(quantity_in(cell), 20);
  }
  return latex_text(quantity_in(cell)) + (is_starred(cell) ? "$^{*}$" : "");
}

std::string csv_cell(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return escape_csv(*word);
  if (const auto* count = std::get_if<long>(&cell)) return std::to_string(*count);
  const Quantity quantity = quantity_in(cell);
  return quantity.has_value() ? to_decimal(quantity) : "";
}

Line rendered(const std::vector<Cell>& row, std::string (*render)(const Cell&)) {
  Line line(row.size());
  std::ranges::transform(row, line.begin(), render);
  return line;
}

std::size_t characters_in(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80; });
}

void write_text_table(std::ostream& out, const Table& table) {
  std::vector<Line> lines(1);
  for (const Heading& heading : table.headings) lines[0].push_back(heading.label());
  for (const auto& row : table.rows) lines.push_back(rendered(row, text_cell));
  std::vector<std::size_t> widths(table.headings.size());
  for (const Line& line : lines) {
    for (std::size_t c = 0; c < line.size(); ++c) {
      widths[c] = std::max(widths[c], characters_in(line[c]));
    }
  }
  for (const Line& line : lines) {
    std::string text;
    for (std::size_t c = 0; c < line.size(); ++c) {
      const std::string padding(widths[c] - characters_in(line[c]), ' ');
      text += holds_words(table, c) ? line[c] + padding : padding + line[c];
      text += "  ";
    }
    out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
  }
}

void write_latex_table(std::ostream& out, const Table& table) {
  std::string alignment;
  Line headings;
  for (const Heading& heading : table.headings) {
    alignment += holds_words(table, headings.size()) ? 'l' : 'r';
    headings.push_back(heading.latex.empty() ? escape_latex(heading.label()) : heading.latex);
  }
  out << fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n", alignment,
                     fmt::join(headings, " & "));
  for (const auto& row : table.rows) {
    out << fmt::format("{} \\\\\n", fmt::join(rendered(row, latex_cell), " & "));
  }
  out << "\\hline\n\\end{tabular}\n";
}

/// What a CSV row holds of a quantity besides its decimal; empty where it does not apply.
struct CsvDetail {
  const char* suffix;
  bool (*applies)(Quantity::Kind);
  std::string (*text)(const Quantity&);
};

bool is_interval(Quantity::Kind kind) {
  return kind == Quantity::Kind::enclosure || kind == Quantity::Kind::estimate;
}

constexpr std::array<CsvDetail, 4> csv_details{{
    {"_exact", [](Quantity::Kind kind) { return kind == Quantity::Kind::exact; },
     [](const Quantity& q) { return q.exact().get_str(); }},
    {"_lower", is_interval, [](const Quantity& q) { return to_decimal(q, 20, Rounding::down); }},
    {"_upper", is_interval, [](const Quantity& q) { return to_decimal(q, 20, Rounding::up); }},
    {"_confidence", [](Quantity::Kind kind) { return kind == Quantity::Kind::estimate; },
     [](const Quantity& q) { return exact_text(q.estimate().confidence); }},
}};

void write_csv_table(std::ostream& out, const Table& table) {
  Line keys;
  for (const Heading& heading : table.headings) keys.push_back(escape_csv(heading.key));
  std::vector<std::pair<std::size_t, CsvDetail>> details;
  for (std::size_t c = 0; c < table.headings.size(); ++c) {
    for (const CsvDetail& detail : csv_details) {
      const auto needs_it = [&](const auto& row) {
        return detail.applies(quantity_in(row[c]).kind());
      };
      if (!detail.applies(table.headings[c].kind) && std::ranges::none_of(table.rows, needs_it))
        continue;
      details.emplace_back(c, detail);
      keys.push_back(escape_csv(table.headings[c].key + detail.suffix));
    }
  }
  out << fmt::format("{}\n", fmt::join(keys, ","));
  for (const auto& row : table.rows) {
    Line line = rendered(row, csv_cell);
    for (const auto& [column, detail] : details) {
      const Quantity quantity = quantity_in(row[column]);
      line.push_back(detail.applies(quantity.kind()) ? detail.text(quantity) : "");
    }
    out << fmt::format("{}\n", fmt::join(line, ","));
  }
}

}  // namespace

bool is_vacuous(const Quantity& bound) {
  switch (bound.kind()) {
    case Quantity::Kind::exact:
      return bound.exact() > 1;
    case Quantity::Kind::enclosure:
      return std::is_gt(compare(bound.enclosure(), Enclosure(1)));
    case Quantity::Kind::estimate:
      return bound.estimate().lower > 1;
    default:
      return false;
  }
}

void write_table(std::ostream& out, const Table& table, Format format) {
  switch (format) {
    case Format::text:
      return write_text_table(out, table);
    case Format::csv:
      return write_csv_table(out, table);
    case Format::latex:
      return write_latex_table(out, table);
    default:
      refuse_format(format, "a table");
  }
}

void refuse_format(Format format, std::string_view what) {
  throw InputError(fmt::format("{} cannot be written as {}", what, format_name(format)));
}

}  // namespace overfit
