#include "io/read/matrix_layout.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

namespace overfit::reading {
namespace {

/// How many cells there are of each kind.
class KindCounts {
 public:
  void add(CellKind kind) { ++counts_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] std::size_t of(CellKind kind) const {
    return counts_[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] std::size_t bits() const { return of(CellKind::zero) + of(CellKind::one); }
  [[nodiscard]] std::size_t others() const { return of(CellKind::number) + of(CellKind::word); }

 private:
  std::array<std::size_t, 6> counts_{};
};

/// Ids differ from each other, and are too many to be slips in a column of 0 and 1.
bool first_cells_are_ids(std::span<const SampleRow> rows, std::string_view heading) {
  KindCounts kinds;
  for (const SampleRow& row : rows) kinds.add(kind_of(row.at(0).text));
  if (kinds.others() == 0) return false;
  if (names_ids(heading) && kinds.of(CellKind::zero) <= 1) return true;
  if (!first_cells_differ(rows) || kinds.of(CellKind::fraction) > 0) return false;
  if (kinds.bits() == 0) return kinds.of(CellKind::word) > 0 || kinds.others() > 1;
  return kinds.others() > (first_cells_count(rows) ? 1 : 2);
}

bool cells_count_from(std::span<const Cell> cells, long next) {
  return std::ranges::all_of(cells, [&](Cell cell) { return cell.text == std::to_string(next++); });
}

/// Such as "q9" and "q10".
bool numbered_alike(std::string a, std::string b) {
  return std::erase_if(a, is_digit) > 0 && std::erase_if(b, is_digit) > 0 && a == b;
}

/// The first row is "0" or "0,1", which is also how pandas names one or two columns.
bool is_narrow_pandas_header(const Table& table, bool after_corner) {
  const auto body = table.sample().subspan(1);
  if (body.empty()) return false;
  const std::string_view corner = table.first().cells.front().text;
  if (after_corner && corner.empty()) return table.layout().ids == true || first_cells_differ(body);
  if (after_corner && names_ids(corner)) return true;
  const std::string& below = body.front().at(table.width() - 1).text;
  if (below.size() > 1 && is_bit(kind_of(below))) return true;  // True or 1.0, unlike the row.
  if (table.layout().separator == blanks) return false;
  table.fail_unsure_header(table.width() - (after_corner ? 1 : 0) == 1 ? "0" : "0,1",
                           "is a row of the matrix, or the header that pandas writes");
}

/// For a first row that is not all words. Names differ, so few of them can be 0 or 1.
bool numbers_are_names(const Table& table, std::span<const Cell> cells, const KindCounts& kinds,
                       bool named_corner) {
  if (cells_count_from(cells, 1) && cells.size() > (named_corner ? 1 : 2)) return true;
  if (kinds.bits() > 0) return kinds.bits() <= 2 && kinds.others() > 2;
  if (kinds.others() > 1 || (named_corner && kinds.others() + kinds.of(CellKind::fraction) > 0)) {
    return true;
  }
  if (kinds.of(CellKind::fraction) > 1) {
    table.fail_unsure_header(cells.front().text, "is a name, or a cell that is not 0 or 1");
  }
  return false;
}

bool cells_differ(std::span<const Cell> cells) {
  return cells.size() == 1 ||
         (cells.size() == 2 && kind_of(cells[0].text) != kind_of(cells[1].text));
}

bool is_bit_string(std::string_view text) {
  return text.size() > 1 && text.find_first_not_of("01") == std::string_view::npos;
}

}  // namespace

bool has_matrix_header(const Table& table) {
  const auto body = table.sample().subspan(1);
  std::span<const Cell> cells = table.first().cells;
  const std::string corner(cells.front().text);
  const bool after_corner =
      table.width() > 1 &&
      table.layout().ids.value_or(corner.empty() || first_cells_are_ids(body, corner));
  if (after_corner) {
    if (!body.empty() && numbered_alike(corner, body.front().at(0).text)) return false;
    cells = cells.subspan(1);
  }
  const bool bare_body = !body.empty() && !body.front().at(after_corner ? 1 : 0).quoted;
  KindCounts kinds;
  for (const Cell cell : cells) {
    kinds.add(cell.quoted && bare_body ? CellKind::word : kind_of(cell.text));
  }
  if (kinds.bits() == 0 && kinds.of(CellKind::word) > 0) {
    // Alone, a word such as "1o" is likelier a slip than a name.
    return cells.size() > 1 || cells[0].quoted || !is_digit(cells[0].text[0]) || corner.empty();
  }
  if (cells_count_from(cells, 0)) {
    return cells.size() > 2 || is_narrow_pandas_header(table, after_corner);
  }
  const bool named_corner = after_corner && (corner.empty() || names_ids(corner));
  if (named_corner && kinds.bits() == cells.size() && cells_differ(cells) && !body.empty() &&
      table.layout().ids != true)
    return true;
  return numbers_are_names(table, cells, kinds, named_corner);
}

void doubt_first_row(const Table& table, bool ids) {
  const auto body = table.sample().subspan(1);
  const auto cells = std::span(table.first().cells).subspan(ids ? 1 : 0);
  const auto style = [](std::string_view text) {
    return text.size() == 1 ? 0 : 1 + int{starts_with_letter(text)};
  };
  const auto alike = [&](const SampleRow& row) {
    return style(row.at(ids ? 1 : 0).text) == style(cells[0].text);
  };
  const auto has_digit = [](const SampleRow& row) {
    return std::ranges::any_of(row.at(0).text, is_digit);
  };
  if (body.empty()) return;
  const bool odd_corner = ids && body.size() > 1 && !has_digit(table.sample().front()) &&
                          std::ranges::all_of(body, has_digit);
  const bool in_order = cells.size() == 2 && cells[0].text.size() > 1 &&
                        kind_of(cells[0].text) == CellKind::zero &&
                        (!ids || !has_digit(table.sample().front()));
  if (!odd_corner && !(cells_differ(cells) && (in_order || std::ranges::none_of(body, alike))))
    return;
  table.input().doubt(cell_note("unsure_header", table.first().cells.front().text,
                                "starts line {line}, which was read as a row",
                                {{"line", table.first().line}})
                          .advise("if it holds names, give `header=yes`"));
}

bool has_matrix_ids(const Table& table, bool header) {
  if (table.width() == 1) return false;
  const std::string_view heading = header ? table.first().cells.front().text : "a";
  return heading.empty() || first_cells_are_ids(table.sample().subspan(header ? 1 : 0), heading);
}

bool holds_bit_strings(const Table& table) {
  const std::size_t last = table.width() - 1;
  const auto strings = std::ranges::count_if(
      table.sample(), [&](const SampleRow& row) { return is_bit_string(row.at(last).text); });
  const auto digits = std::ranges::count_if(
      table.sample(), [&](const SampleRow& row) { return row.at(last).text.size() == 1; });
  if (!table.layout().separator || last > 1 || strings <= digits) return false;
  const auto body = table.sample().subspan(1);
  return last == 0 || table.layout().ids.value_or(first_cells_are_ids(body, "id"));
}

}  // namespace overfit::reading
