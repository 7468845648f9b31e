#include "io/write/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "exact/quote.hpp"
#include "io/write/json.hpp"
#include "io/write/number_text.hpp"

namespace overfit {
namespace {

struct CellInFull {
  std::string operator()(const std::string& word) const { return printable(word); }
  std::string operator()(long count) const { return std::to_string(count); }
  std::string operator()(const Quantity& quantity) const { return full_text(quantity); }
  std::string operator()(const Unrounded& number) const { return exact_text(number.value); }
  std::string operator()(const WrongSide& bound) const {
    return full_text(bound.value) + " (violated)";
  }
  std::string operator()(const ProbabilityBound& bound) const {
    return full_text(bound.value) + (is_vacuous(bound.value) ? " (vacuous)" : "");
  }
};

}  // namespace

void write_record(std::ostream& out, const std::vector<Field>& fields, Format format) {
  if (format == Format::json) {
    Json object = {{"format", json_format_version}};
    for (const auto& [heading, value] : fields) object[heading.key] = cell_json(value);
    write_json(out, object);
    return;
  }
  Table table{.rows = {{}}};
  std::size_t width = 0;
  for (const auto& [heading, value] : fields) {
    table.headings.push_back(heading);
    table.rows[0].push_back(value);
    width = std::max(width, heading.label().size());
  }
  if (format != Format::text) return write_table(out, table, format);
  for (const auto& [heading, value] : fields) {
    out << fmt::format("{:<{}}  {}\n", heading.label(), width, std::visit(CellInFull{}, value));
  }
}

}  // namespace overfit
