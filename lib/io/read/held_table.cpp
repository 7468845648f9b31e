#include "io/read/held_table.hpp"

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/parallel.hpp"

namespace overfit::reading {

std::size_t HeldTable::add_column(std::string name, Cell usual) {
  if (usual_.size() == Tokeniser::max_cells) input().fail_limit(Tokeniser::max_cells, "columns");
  input().reckon(4 * sizeof(Cell) + 2 * sizeof(std::string));
  names.push_back(std::move(name));
  usual_.push_back(usual);
  return usual_.size() - 1;
}

std::size_t HeldTable::add_row(long line) {
  input().reckon(3 * sizeof(Packed));
  rows_.push_back({line});
  return rows_.size() - 1;
}

void HeldTable::set(std::size_t row, std::size_t column, Cell cell) {
  if (cell.text.find('\0') != std::string_view::npos)
    input().fail(rows_[row].line, cell_note("binary_data", cell.text, "has a NUL character"));
  const auto place = static_cast<std::uint32_t>(column);
  std::string& cells = rows_[row].cells.append(reinterpret_cast<const char*>(&place), sizeof place);
  cells += static_cast<char>(int{cell.typed} + 2 * int{cell.absent} + 4 * int{cell.declared});
  cells.append(cell.text) += '\0';
  input().reckon(2 * (cell.text.size() + sizeof place + 2));
}

bool HeldTable::read_row() {
  check_stop(input().run());
  if (next_ == rows()) return false;
  if (found.has_index) latest.id = {index[next_], true};
  for (const std::size_t column : std::exchange(touched_, {}))
    latest.cells[column] = usual_[column];
  latest.line = rows_[next_].line;
  const std::string& cells = rows_[next_++].cells;
  for (std::size_t at = 0; at < cells.size();) {
    std::uint32_t column = 0;
    std::memcpy(&column, &cells[at], sizeof column);
    Cell& cell = latest.cells[touched_.emplace_back(column)];
    if (cell.text.data() != usual_[column].text.data())
      input().fail(
          latest.line,
          {"repeated_key", "a second value for column {column}", {{"column", column + 1}}});
    const char flags = cells[at + sizeof column];
    cell = {&cells[at + sizeof column + 1], true, (flags & 1) != 0, (flags & 2) != 0,
            (flags & 4) != 0};
    at += sizeof column + cell.text.size() + 2;
  }
  return true;
}

void HeldTable::close(std::string format, std::vector<Role> roles) {
  constexpr std::size_t most_sampled_cells = 4'000'000;
  if (names.empty()) input().fail({"no_rows", "holds no records"});
  found.format = std::move(format);
  found.roles = std::move(roles);
  found.width = names.size();
  found.rows = rows();
  found.has_index = !index.empty();
  Row header;
  for (const std::string& name : names) header.cells.push_back({name, true});
  found.sample.push_back(summarised(header));
  latest = {usual_};
  while (next_ + 1 < sampled_rows && next_ * width() < most_sampled_cells && read_row())
    found.sample.push_back(summarised(latest));
  next_ = 0;
  latest = std::move(header);
}

}  // namespace overfit::reading
