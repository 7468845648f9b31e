#include "io/read/table.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "exact/quote.hpp"

namespace overfit::reading {

Table::Table(Input& input, const TableLayout& layout)
    : shape{layout}, input_(input), ids_given_(layout.ids == true) {}

std::vector<std::string> Table::begin(bool header, bool ids) {
  if (ids && width() == 1)
    input_.fail({"only_ids", "has one column, which leaves none beside the ids"});
  ids_ = ids;
  first_is_pending_ = !header;
  std::vector<std::string> names;
  for (const Cell cell : header ? latest.cells : names_above()) {
    names.emplace_back(unguarded(cell.text, false));
  }
  if (ids) shape.id_heading = names.empty() ? "" : names.front();
  input_.found.layout = layout();
  input_.found.layout.header = !names.empty();
  input_.found.layout.ids = ids;
  if (!names.empty()) input_.found.header_line = latest.line - (header ? 0 : 1);
  return names;
}

void Table::check_id() {
  if (!ids_ || ids_given_) return;
  if (id().empty() && !latest.id.quoted) {
    input_.fail(latest.line,
                Note("no_id", "the row has no id, like a row of totals or units")
                    .advise("remove it, or give `ids=yes` if it belongs to the table"));
  }
  totals_ = names_totals(id()) ? id() : "";
  totals_line_ = latest.line;
}

const Row* Table::next() {
  if (std::exchange(first_is_pending_, false) || read_row()) {
    if (ids_) latest.id = latest.cells.front();
    check_id();
    return &latest;
  }
  if (!totals_.empty()) {
    input_.fail(
        totals_line_,
        Note("totals_row", "the last row, {id}, looks like totals", {{"id", quote(totals_)}})
            .advise("remove it, or give `ids=yes` if it belongs to the table"));
  }
  describe();
  return nullptr;
}

bool Table::next_bits(std::span<Word> bits) {
  if (first_is_pending_) return false;
  const bool taken = read_bits(bits, ids_);
  if (taken) check_id();
  if (!taken) std::ranges::fill(bits, 0);
  return taken;
}

std::string Table::ids_phrase() const {
  if (ids_) return "ids in column " + std::to_string(shape.margin + 1);
  return shape.has_index ? "ids from the index" : "no ids";
}

void Table::fail_cell(std::size_t column, Note complaint) const {
  const bool is_first = latest.line == sample().front().line;
  const std::string_view start = latest.cells.front().text;
  const auto has_word = [&](const SampleRow& row) {
    return kind_of(row.at(column).text) == CellKind::word;
  };
  if (names_totals(start) && !is_first) {
    complaint = complaint.advise("remove the row of totals");
  } else if (is_first && !layout().header) {
    complaint = complaint.advise("if this line is a header, give `header=yes`");
  } else if (column == 0 && !ids_ && width() > 1 && !layout().ids &&
             kind_of(start) != CellKind::missing) {
    complaint = complaint.advise("if this column holds ids, give `ids=yes`");
  } else if (column > 0 && std::ranges::all_of(sample(), has_word)) {
    complaint =
        complaint.advise("remove this column of text, or move it to the front if it holds ids");
  }
  input_.fail(latest.line, shape.margin + column + 1, complaint);
}

void Table::fail_unsure_header(std::string_view text, std::string_view doubt) const {
  input_.fail(sample().front().line,
              Note("unsure_header", "{text} {doubt}", {{"text", quote(text)}, {"doubt", doubt}})
                  .advise("give `header=yes` or `header=no`"));
}

std::size_t find_column(const Input& input, std::span<const std::string> names,
                        const std::string& wanted) {
  const auto loose = [](std::string_view name) {
    std::string key = lowered(trimmed(name));
    std::ranges::replace(key, ' ', '_');
    return key;
  };
  for (const bool exact : {true, false}) {
    const std::string key = loose(wanted);
    const auto matches = [&](const std::string& name) {
      return exact ? name == wanted : loose(name) == key;
    };
    const auto count = std::ranges::count_if(names, matches);
    if (count == 1) return std::ranges::find_if(names, matches) - names.begin();
    if (count > 1) {
      input.fail({"repeated_column",
                  "{count} columns are named {name}; give a position",
                  {{"count", count}, {"name", quote(wanted)}}});
    }
  }
  std::size_t position = 0;
  if (is_digits(wanted)) std::from_chars(wanted.data(), wanted.data() + wanted.size(), position);
  if (position >= 1 && position <= names.size()) return position - 1;
  constexpr std::size_t shown = 8;
  std::string known;
  for (const std::string& name : names.first(std::min(shown, names.size()))) {
    known += (known.empty() ? "" : ", ") + quote(name);
  }
  if (names.size() > shown) known += ", ...";
  input.fail({"no_column",
              "there is no column {name} among the {count}: {known}",
              {{"name", quote(wanted)}, {"count", names.size()}, {"known", known}}});
}

}  // namespace overfit::reading
