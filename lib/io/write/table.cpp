#include "io/write/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <set>

#include "analysis/quantities.hpp"
#include "exact/quote.hpp"
#include "io/write/escape.hpp"
#include "io/write/number_text.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

using Line = std::vector<std::string>;

bool is_starred(const Cell& cell) {
  const auto* bound = std::get_if<ProbabilityBound>(&cell);
  return bound != nullptr && is_vacuous(bound->value);
}

bool is_wrong_side(const Cell& cell) { return std::holds_alternative<WrongSide>(cell); }

bool has_wrong_side(const Table& table) {
  return std::ranges::any_of(table.rows, [](const std::vector<Cell>& row) {
    return std::ranges::any_of(row, is_wrong_side);
  });
}

bool holds_words(const LongTable& table, std::size_t column) {
  return table.size > 0 && table.headings[column].kind == Quantity::Kind::absent &&
         std::holds_alternative<std::string>(table.row(0)[column]);
}

std::string text_cell(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return printable(*word);
  if (const auto* count = std::get_if<long>(&cell)) return std::to_string(*count);
  if (const auto* unrounded = std::get_if<Unrounded>(&cell)) return exact_text(unrounded->value);
  return rounded_text(quantity_in(cell)) + (is_starred(cell) ? "*" : "") +
         (is_wrong_side(cell) ? "!" : "");
}

std::string latex_cell(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return escape_latex(*word);
  if (std::holds_alternative<long>(cell) || std::holds_alternative<Unrounded>(cell)) {
    const std::string text = text_cell(cell);
    return text.find('e') == std::string::npos ? "$" + text + "$"
                                               : latex_text(quantity_in(cell), 20);
  }
  return latex_text(quantity_in(cell)) + (is_starred(cell) ? "$^{*}$" : "") +
         (is_wrong_side(cell) ? "$^{\\dagger}$" : "");
}

std::string csv_cell(const Cell& cell) {
  if (const auto* word = std::get_if<std::string>(&cell)) return escape_csv(*word);
  if (const auto* count = std::get_if<long>(&cell)) return std::to_string(*count);
  return quantity_in(cell).decimal().value_or("");
}

Line rendered(const std::vector<Cell>& row, std::string (*render)(const Cell&)) {
  Line line(row.size());
  std::ranges::transform(row, line.begin(), render);
  return line;
}

std::size_t characters_in(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char c) { return !U8_IS_TRAIL(c); });
}

void write_text_table(std::ostream& out, const LongTable& table) {
  Line headings;
  for (const Heading& heading : table.headings) headings.push_back(heading.label());
  const auto line_at = [&](std::size_t i) {
    return i == 0 ? headings : rendered(table.row(i - 1), text_cell);
  };
  std::vector<bool> to_the_left(table.headings.size());
  for (std::size_t c = 0; c < to_the_left.size(); ++c) to_the_left[c] = holds_words(table, c);
  std::vector<std::size_t> widths(table.headings.size());
  for (std::size_t i = 0; i <= table.size; ++i) {
    const Line line = line_at(i);
    for (std::size_t c = 0; c < line.size(); ++c) {
      widths[c] = std::max(widths[c], characters_in(line[c]));
    }
  }
  for (std::size_t i = 0; i <= table.size && out; ++i) {
    const Line line = line_at(i);
    std::string text;
    for (std::size_t c = 0; c < line.size(); ++c) {
      const std::string padding(widths[c] - characters_in(line[c]), ' ');
      text += to_the_left[c] ? line[c] + padding : padding + line[c];
      text += "  ";
    }
    out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
  }
}

void write_latex_table(std::ostream& out, const LongTable& table) {
  std::string alignment;
  Line headings;
  for (const Heading& heading : table.headings) {
    alignment += holds_words(table, headings.size()) ? 'l' : 'r';
    headings.push_back(heading.latex.empty() ? escape_latex(heading.label()) : heading.latex);
  }
  out << fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n", alignment,
                     fmt::join(headings, " & "));
  for (std::size_t i = 0; i < table.size; ++i) {
    out << fmt::format("{} \\\\\n", fmt::join(rendered(table.row(i), latex_cell), " & "));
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

void write_csv_table(std::ostream& out, const LongTable& table) {
  Line keys;
  for (const Heading& heading : table.headings) keys.push_back(escape_csv(heading.key));
  std::vector<std::set<Quantity::Kind>> kinds;
  kinds.reserve(keys.size());
  for (const Heading& heading : table.headings) {
    kinds.push_back({heading.kind, heading.may_be_exact ? Quantity::Kind::exact : heading.kind});
  }
  for (std::size_t i = 0; i < table.size; ++i) {
    const std::vector<Cell> row = table.row(i);
    for (std::size_t c = 0; c < row.size(); ++c) kinds[c].insert(quantity_in(row[c]).kind());
  }
  std::vector<std::pair<std::size_t, CsvDetail>> details;
  for (std::size_t c = 0; c < kinds.size(); ++c) {
    for (const CsvDetail& detail : csv_details) {
      if (std::ranges::none_of(kinds[c], detail.applies)) continue;
      details.emplace_back(c, detail);
      keys.push_back(escape_csv(table.headings[c].key + detail.suffix));
    }
  }
  out << fmt::format("{}\n", fmt::join(keys, ","));
  for (std::size_t i = 0; i < table.size && out; ++i) {
    const std::vector<Cell> row = table.row(i);
    Line line = rendered(row, csv_cell);
    for (const auto& [column, detail] : details) {
      const Quantity quantity = quantity_in(row[column]);
      line.push_back(detail.applies(quantity.kind()) ? detail.text(quantity) : "");
    }
    out << fmt::format("{}\n", fmt::join(line, ","));
  }
}

}  // namespace

Quantity quantity_in(const Cell& cell) {
  if (const auto* quantity = std::get_if<Quantity>(&cell)) return *quantity;
  if (const auto* bound = std::get_if<ProbabilityBound>(&cell)) return bound->value;
  if (const auto* wrong = std::get_if<WrongSide>(&cell)) return wrong->value;
  if (const auto* unrounded = std::get_if<Unrounded>(&cell)) return unrounded->value;
  return {};
}

std::string dagger_sentence(const Table& table) {
  return has_wrong_side(table) ? " A dagger marks a bound on the wrong side of the truth." : "";
}

std::string wrong_side_line(const Table& table) {
  return has_wrong_side(table) ? "! violated: on the wrong side of the truth.\n" : "";
}

bool is_vacuous(const Quantity& bound) {
  if (bound.kind() != Quantity::Kind::enclosure)
    return bound.has_value() && interval_of(bound).lower > 1;
  return std::is_gt(compare(bound.enclosure(), Enclosure(1)));
}

void write_table(std::ostream& out, const Table& table, Format format) {
  write_table(
      out,
      LongTable{table.headings, table.rows.size(), [&](std::size_t i) { return table.rows[i]; }},
      format);
}

void write_table(std::ostream& out, const LongTable& table, Format format) {
  if (format == Format::text) return write_text_table(out, table);
  if (format == Format::csv) return write_csv_table(out, table);
  if (format != Format::latex) refuse_format(format, "a table");
  write_latex_table(out, table);
}

void refuse_format(Format format, std::string_view what) {
  throw InputError(Note("no_such_form", "{result} cannot be written as {format}",
                        {{"result", what}, {"format", format_name(format)}}));
}

}  // namespace overfit
