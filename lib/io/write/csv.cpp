#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <set>

#include "exact/quote.hpp"
#include "io/write/document.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

/// What a row holds of a quantity besides its one number; empty where it does not apply.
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

std::string csv_cell(const Datum& datum) {
  if (const auto* word = std::get_if<std::string>(&datum)) return escape_csv(*word);
  if (const auto* count = std::get_if<long>(&datum)) return std::to_string(*count);
  if (const auto* truth = std::get_if<bool>(&datum)) return *truth ? "1" : "0";
  return quantity_in(datum).decimal().value_or("");
}

}  // namespace

std::string escape_csv(std::string_view text) {
  const std::size_t start = text.find_first_not_of(' ');
  const bool formula = start != std::string_view::npos &&
                       std::string_view("=+-@\t\r").find(text[start]) != std::string_view::npos;
  std::string cell = formula ? "'" : "";
  for (const char c : with_controls_escaped(text, Escape::table)) cell.append(c == '"' ? 2 : 1, c);
  const bool plain = cell.find_first_of(",;\"\t\r\n #%") == std::string::npos;
  return plain ? cell : '"' + cell + '"';
}

void write_csv(std::ostream& out, const Listing& sheet) {
  const std::vector<Listing::Column> columns = sheet.shown_in(in::csv).columns;
  std::vector<std::string> line;
  line.reserve(columns.size());
  for (const Listing::Column& column : columns) line.push_back(escape_csv(column.heading.key));
  std::vector<std::set<Quantity::Kind>> kinds(columns.size());
  std::vector<std::size_t> of_quantities;
  for (std::size_t c = 0; c < columns.size() && sheet.rows > 0; ++c) {
    const Datum first = columns[c].at(0);
    if (!std::holds_alternative<std::string>(first) && !std::holds_alternative<long>(first))
      of_quantities.push_back(c);
  }
  for (std::size_t row = 0; row < sheet.rows; ++row) {
    for (const std::size_t c : of_quantities)
      kinds[c].insert(quantity_in(columns[c].at(row)).kind());
  }
  std::vector<std::pair<std::size_t, CsvDetail>> details;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const Heading& heading = columns[c].heading;
    kinds[c].insert(heading.kinds.begin(), heading.kinds.end());
    for (const CsvDetail& detail : csv_details) {
      if (std::ranges::none_of(kinds[c], detail.applies)) continue;
      details.emplace_back(c, detail);
      line.push_back(escape_csv(heading.key + detail.suffix));
    }
  }
  out << fmt::format("{}\n", fmt::join(line, ","));
  std::vector<Datum> data(columns.size());
  for (std::size_t row = 0; row < sheet.rows && out; ++row) {
    line.clear();
    for (std::size_t c = 0; c < columns.size(); ++c)
      line.push_back(csv_cell(data[c] = columns[c].at(row)));
    for (const auto& [c, detail] : details) {
      const Quantity quantity = quantity_in(data[c]);
      line.push_back(detail.applies(quantity.kind()) ? detail.text(quantity) : "");
    }
    out << fmt::format("{}\n", fmt::join(line, ","));
  }
}

}  // namespace overfit
