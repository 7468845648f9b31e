#include "io/read/held_table.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/parallel.hpp"

namespace overfit::reading {

std::size_t HeldRows::add_column(Cell usual) {
  if (usual_.size() == Tokeniser::max_cells) input_.fail_limit(Tokeniser::max_cells, "columns");
  input_.reckon(4 * sizeof(Cell) + 2 * sizeof(std::string));
  usual_.push_back(usual);
  return usual_.size() - 1;
}

std::size_t HeldRows::add_row(long line) {
  input_.reckon(3 * sizeof(Packed));
  rows_.push_back({line});
  return rows_.size() - 1;
}

void HeldRows::set(std::size_t row, std::size_t column, Cell cell) {
  if (cell.text.find('\0') != std::string_view::npos)
    input_.fail(rows_[row].line, cell_note("binary_data", cell.text, "has a NUL character"));
  const auto place = static_cast<std::uint32_t>(column);
  std::string& cells = rows_[row].cells.append(reinterpret_cast<const char*>(&place), sizeof place);
  cells += static_cast<char>(int{cell.typed} + 2 * int{cell.absent} + 4 * int{cell.declared});
  cells.append(cell.text) += '\0';
  input_.reckon(2 * (cell.text.size() + sizeof place + 2));
}

void HeldRows::get(std::size_t index, Row& row) {
  check_stop(input_.run());
  if (row.cells.empty()) row.cells = usual_;
  for (const std::size_t column : std::exchange(touched_, {})) row.cells[column] = usual_[column];
  row.line = rows_[index].line;
  const std::string& cells = rows_[index].cells;
  for (std::size_t at = 0; at < cells.size();) {
    std::uint32_t column = 0;
    std::memcpy(&column, &cells[at], sizeof column);
    Cell& cell = row.cells[touched_.emplace_back(column)];
    if (cell.text.data() != usual_[column].text.data())
      input_.fail(row.line,
                  {"repeated_key", "a second value for column {column}", {{"column", column + 1}}});
    const char flags = cells[at + sizeof column];
    cell = {&cells[at + sizeof column + 1], true, (flags & 1) != 0, (flags & 2) != 0,
            (flags & 4) != 0};
    at += sizeof column + cell.text.size() + 2;
  }
}

void HeldTable::close(std::string format, std::vector<Role> roles) {
  constexpr std::size_t enough_cells = 4'000'000;
  if (names.empty()) input().fail({"no_rows", "holds no records"});
  format_ = std::move(format);
  found.roles = std::move(roles);
  found.width = names.size();
  found.rows = rows.size();
  found.has_index = !index.empty();
  Row header;
  for (const std::string& name : names) header.cells.push_back({name, true});
  found.sample.push_back(summarised(header));
  while (found.sample.size() < sampled_rows && next_ * width() < enough_cells &&
         HeldTable::read_row())
    found.sample.push_back(summarised(latest));
  next_ = 0;
  latest = std::move(header);
}

bool HeldTable::read_row() {
  if (next_ == rows.size()) return false;
  if (found.has_index) latest.id = {index[next_], true};
  rows.get(next_++, latest);
  return true;
}

void HeldTable::describe() const {
  input().phrases.push_back(format_);
  input().phrases.push_back(ids_phrase());
}

}  // namespace overfit::reading
