#include "io/read/table.hpp"

#include <algorithm>
#include <utility>

#include "exact/quote.hpp"

namespace overfit::reading {

Table::Table(Input& input, const TableLayout& layout)
    : shape{layout}, input_(input), ids_given_(layout.ids == true) {}

std::vector<std::string> Table::begin(bool header, bool ids) {
  if (ids && width() == 1)
    input_.fail({"only_ids", "has one column, which leaves none beside the ids"});
  ids_ = ids;
  has_header_ = header;
  input_.found.layout = layout();
  input_.found.layout.ids = ids;
  first_is_pending_ = !header;
  std::vector<std::string> names;
  for (const Cell cell : header ? latest.cells : names_above()) {
    names.push_back(input_.keep(unguarded(cell.text, false)));
  }
  if (ids) shape.id_heading = names.empty() ? "" : names.front();
  input_.found.layout.header = !names.empty();
  if (!names.empty()) input_.found.header_line = latest.line - (header ? 0 : 1);
  if (header) end_header();
  return names;
}

void Table::sample_below(const std::vector<std::string>& names, const Source& source) {
  constexpr std::size_t enough_bytes = 4'000'000;
  shape.width = names.size();
  shape.layout = {.header = true, .ids = layout().ids, .skip = layout().skip};
  Row header;
  for (const std::string& name : names) header.cells.push_back({name, true});
  shape.sample.push_back(summarised(header));
  for (std::size_t start = 0; sample().size() < Sample::max_rows && read_row();) {
    shape.sample.push_back(summarised(latest));
    if (start == 0) start = source.held();
    if (source.held() - start > enough_bytes) break;
  }
  latest = std::move(header);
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
  passed = {};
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

void Table::fail_cell(const Row& row, std::size_t column, const Note& complaint) const {
  input_.fail(row.line, shape.margin + column + 1, complaint);
}

void Table::fail_unsure_header(std::string_view text, std::string_view doubt) const {
  input_.fail(sample().front().line,
              Note("unsure_header", "{text} {doubt}", {{"text", quote(text)}, {"doubt", doubt}})
                  .advise("give `header=yes` or `header=no`"));
}

}  // namespace overfit::reading
