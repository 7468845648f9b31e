#include "overfit/io/write_extremal.hpp"

#include <ostream>
#include <string>
#include <vector>

#include "io/write/json.hpp"
#include "io/write/record.hpp"

namespace overfit {
namespace {

std::vector<std::string> witness_digits(const ErrorMatrix& witness) {
  std::vector<std::string> columns(witness.classifiers());
  for (std::size_t a = 0; a < columns.size(); ++a) {
    for (long i = 0; i < witness.objects(); ++i) columns[a] += witness.errs(i, a) ? '1' : '0';
  }
  return columns;
}

std::vector<Field> extremal_fields(const Extremal& result) {
  const bool exact = result.exact();
  return {{{"objects", "", "$L$"}, result.split.objects()},
          {{"train", "", "$\\ell$"}, result.split.train()},
          {{"classifiers", "", "$D$"}, result.max_classifiers},
          {{"eps", "", "$\\varepsilon$"}, Unrounded{result.eps}},
          {{"value", exact ? "largest R" : "best R found",
            exact ? "$\\max R_\\varepsilon$" : "best $R_\\varepsilon$ found"},
           Quantity(result.value)},
          {{"status"}, exact ? "exact" : "lower bound"},
          {{"at_most", "at most"}, Quantity(result.at_most)}};
}

}  // namespace

void write_extremal(std::ostream& out, const Extremal& result, Format format) {
  std::vector<Field> fields = extremal_fields(result);
  const std::vector<std::string> columns = witness_digits(result.witness);
  if (format == Format::json) {
    Json object = {{"format", json_format_version}};
    for (const auto& [heading, value] : fields) object[heading.key] = cell_json(value);
    object["exact"] = result.exact();
    object["columns"] = columns;
    return write_json(out, object);
  }
  Table table{.headings = {{"name", "column"}, {"errors", "", "$m$"}, {"column", "errs on"}}};
  for (std::size_t a = 0; a < columns.size(); ++a) {
    table.rows.push_back({result.witness.name(a), result.witness.errors(a), columns[a]});
  }
  if (format == Format::csv) {
    for (const auto& [heading, value] : fields) {
      table.headings.push_back(heading);
      for (std::vector<Cell>& row : table.rows) row.push_back(value);
    }
  } else if (format == Format::text || format == Format::latex) {
    if (result.exact()) fields.pop_back();
    write_record(out, fields, format);
    out << '\n';
  } else {
    refuse_format(format, "an extremal family");
  }
  write_table(out, table, format);
}

}  // namespace overfit
