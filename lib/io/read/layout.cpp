// Whether the first row of a table is a header, and whether its first column holds ids.
#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "io/read/table.hpp"

namespace overfit::reading {
namespace {

using Rows = std::span<const SampleRow>;

/// A row of bits may count 0, 1 by chance, and a row of other numbers 0, 1, 2.
constexpr std::size_t chance_count_of_bits = 2;
constexpr std::size_t chance_count = 3;
constexpr std::size_t most_header_rows = 6;

/// A number, or a slip in one.
bool starts_like_number(std::string_view text) {
  const std::size_t start = text.find_first_not_of("+-.,");
  return is_value(kind_of(text)) || (start != std::string_view::npos && is_digit(text[start]));
}

bool holds_numbers(Rows rows, std::size_t column) {
  const ColumnLook look(rows, column);
  const std::size_t numbers = std::ranges::count_if(look.cells, starts_like_number);
  return 2 * numbers > look.cells.size() - look.count(CellKind::missing);
}

/// It comes again, or is among the labels.
bool is_class(std::string_view text, Rows rows, const Expectation& expected) {
  long count = 0;
  for (const SampleRow& row : rows) count += std::ranges::count(row.cells, text, &SampleCell::text);
  return count > 1 || (expected.is_class && expected.is_class(text));
}

/// Ids have such a name, or else differ from each other and are unlike the cells beside them.
bool first_cells_are_ids(Rows body, std::string_view heading, const Expectation& expected) {
  using enum CellKind;
  const ColumnLook look(body, 0);
  const std::size_t bits = look.count(zero, one);
  if (body.empty() || (expected.cells == Holds::bits && bits + look.count(missing) == body.size()))
    return false;
  if (names_ids(heading)) return !look.is_measured() || heading.ends_with("id");
  if (look.is_measured() || !look.all_differ()) return false;
  if (expected.cells == Holds::classes)
    return std::ranges::none_of(look.cells,
                                [&](auto text) { return is_class(text, body, expected); });
  if (expected.cells == Holds::numbers)
    return body.size() > 1 && bits + look.count(number) == 0 &&
           std::ranges::any_of(look.cells, starts_with_letter);
  // A column of 0 and 1 may have a slip or two.
  const std::size_t most_slips = bits == 0 || counts_rows(look.cells) ? 1 : 2;
  return body.size() - bits > most_slips || (bits == 0 && look.count(word) > 0);
}

/// Such as "q9" and "q10".
bool numbered_alike(std::string a, std::string b) {
  return std::erase_if(a, is_digit) > 0 && std::erase_if(b, is_digit) > 0 && a == b;
}

bool count_from(std::span<const Cell> cells, long next) {
  return std::ranges::all_of(cells, [&](Cell cell) { return cell.text == std::to_string(next++); });
}

enum class FirstRow { header, object, unsure };

FirstRow header_if(bool holds) { return holds ? FirstRow::header : FirstRow::object; }

/// The cells of the first row after the ids, each beside the column below it.
struct Votes {
  std::span<const Cell> cells;
  /// No value of their columns.
  std::vector<std::string_view> names;
  std::size_t values = 0;
  /// Words above words, and those of them that are classes.
  std::size_t words = 0;
  std::size_t classes = 0;

  Votes(const Table& table, std::size_t first, const Expectation& expected)
      : cells(std::span(table.first().cells).subspan(first)) {
    // Alone, a number or "1o" is likelier a slip than a name.
    if (cells.size() == 1 && starts_like_number(cells[0].text) && !cells[0].quoted) return;
    const Rows rows = table.shape().sample;
    const bool of_bits = expected.cells == Holds::bits;
    for (std::size_t at = first; at < std::min(table.width(), SampleRow::kept_cells); ++at) {
      const Cell cell = table.first().cells[at];
      const CellKind kind = kind_of(cell.text);
      const bool is_name = (cell.quoted && !rows[1].at(at).quoted) ||
                           (of_bits && kind == CellKind::number) ||
                           (kind == CellKind::word && !starts_like_number(cell.text));
      if (is_name && (of_bits || holds_numbers(rows.subspan(1), at))) {
        names.push_back(cell.text);
      } else if (of_bits ? is_bit(kind) : is_value(kind)) {
        ++values;
      } else if (kind == CellKind::word) {
        ++words;
        classes += is_class(cell.text, rows, expected) ? 1 : 0;
      }
    }
  }
};

/// pandas names columns 0, 1, 2, ... They may also be named False and True, or by a parameter.
FirstRow judge_values_above_bits(const Table& table, std::span<const Cell> cells) {
  const auto is_spelled_alike = [last = cells.back().text](std::string_view text) {
    return (text.size() == 1) == (last.size() == 1) &&
           starts_with_letter(text) == starts_with_letter(last);
  };
  const ColumnLook below(Rows(table.shape().sample).subspan(1), table.width() - 1);
  const bool stands_out = std::ranges::none_of(below.cells, is_spelled_alike);
  const bool is_long = cells.size() > chance_count_of_bits;
  if (count_from(cells, 0) && (stands_out || is_long)) return FirstRow::header;
  if (count_from(cells, 1)) return header_if(is_long);
  const auto kind = [](Cell cell) { return kind_of(cell.text); };
  const bool are_fractions =
      cells.size() > 1 && std::ranges::count(cells, CellKind::fraction, kind) == std::ssize(cells);
  const bool are_both_bits =
      std::ranges::equal(cells, std::array{CellKind::zero, CellKind::one}, {}, kind);
  const bool is_odd = stands_out || (table.width() == 2 && cells[0].text == "False");
  const bool may_be_pandas = count_from(cells, 0) && table.shape().layout.separator != blanks;
  return may_be_pandas || are_fractions || (are_both_bits && is_odd) ? FirstRow::unsure
                                                                     : FirstRow::object;
}

/// pandas' 0, 1, 2, ..., perhaps before a named class. Throws InputError for a stray name.
FirstRow judge_values(const Table& table, const Votes& votes, const Expectation& expected) {
  const std::span<const Cell> features = votes.cells.first(votes.cells.size() - 1);
  const std::string_view last = votes.cells.back().text;
  if (expected.cells == Holds::numbers && kind_of(last) == CellKind::word &&
      count_from(features, 0) && (!votes.names.empty() || features.size() > chance_count))
    return FirstRow::header;
  if (!votes.names.empty()) {
    table.input().fail(table.first().line,
                       cell_note("unsure_header", votes.names.front(), "stands among numbers")
                           .advise("mend it, or give `header=yes` if the line holds names"));
  }
  if (!count_from(votes.cells, 0)) return FirstRow::object;
  const bool stands_out =
      !holds_numbers(Rows(table.shape().sample).subspan(1), table.width() - 1) ||
      (expected.is_class && !expected.is_class(last));
  if (stands_out || votes.cells.size() > chance_count) return FirstRow::header;
  return table.shape().layout.separator == blanks ? FirstRow::object : FirstRow::unsure;
}

FirstRow judge_first_row(const Table& table, const Expectation& expected) {
  const Rows body = Rows(table.shape().sample).subspan(1);
  const std::vector<Cell>& cells = table.first().cells;
  const bool of_bits = expected.cells == Holds::bits;
  std::set<std::string> asked_for;
  for (const std::string& name : expected.named) asked_for.insert(lowered(name));
  const auto is_asked_for = [&](Cell cell) {
    return !is_digits(cell.text) && asked_for.contains(lowered(cell.text));
  };
  if (!asked_for.empty() && std::ranges::any_of(cells, is_asked_for)) return FirstRow::header;
  if (body.empty()) return header_if(table.shape().sample[0].values == 0);
  if (!of_bits && names_classes(cells.back().text)) return FirstRow::header;

  // The corner, which is the cell above the ids, has no vote.
  const std::string corner(cells.front().text);
  const std::optional<bool> ids = table.width() > 1 ? table.shape().layout.ids : false;
  const bool heads_ids = (table.width() > 1 && names_ids(corner)) ||
                         (corner.empty() && ids.value_or(ColumnLook(body, 0).all_differ()));
  const bool has_corner =
      heads_ids || (expected.may_have_ids && ids.value_or(first_cells_are_ids(body, "", expected)));
  if (has_corner && numbered_alike(corner, body.front().at(0).text)) return FirstRow::object;
  const Votes votes(table, has_corner ? 1 : 0, expected);
  const bool may_name = of_bits ? votes.values <= chance_count_of_bits : !corner.empty();
  if (heads_ids && (may_name || count_from(votes.cells, 0))) return FirstRow::header;

  // Among values, one name is likelier a slip.
  const std::size_t enough_names = votes.values == 0 ? 1 : std::max<std::size_t>(votes.values, 2);
  if (votes.names.size() >= enough_names) return FirstRow::header;
  if (votes.words > 0 && votes.values == 0) return header_if(votes.classes == 0);
  return of_bits ? judge_values_above_bits(table, votes.cells)
                 : judge_values(table, votes, expected);
}

bool has_header(const Table& table, const Expectation& expected) {
  const FirstRow verdict = judge_first_row(table, expected);
  if (verdict == FirstRow::unsure)
    table.input().doubt(unsure_header(table.first().cells.front().text, table.first().line));
  return verdict == FirstRow::header;
}

bool has_ids(const Table& table, bool header, const Expectation& expected) {
  const std::string heading = header ? lowered(table.first().cells.front().text) : "x1";
  const auto is_first = [&](const std::string& wanted) {
    return wanted == "1" || lowered(wanted) == heading;
  };
  if (table.width() == 1 || !expected.may_have_ids || table.role(0) == Role::label) return false;
  if (heading.empty()) return true;
  if (std::ranges::any_of(expected.named, is_first)) return false;
  // A data set needs a feature beside its class.
  if (expected.cells == Holds::numbers && table.width() == 2 && !expected.is_class) return false;
  const Rows body = std::span(table.shape().sample).subspan(header ? 1 : 0);
  if (first_cells_are_ids(body, heading, expected)) return true;
  if (expected.cells == Holds::classes && body.size() > 2 &&
      counts_rows(ColumnLook(body, 0).cells)) {
    table.input().doubt(Note("unsure_ids", "the first column counts the rows, as ids do")
                            .advise("give `ids=yes` or `ids=no`"));
  }
  return false;
}

/// Has no numbers, and a word where the rows below have numbers.
bool is_row_of_words(const SampleRow& row, Rows below, std::size_t first) {
  bool has_word = false;
  for (std::size_t column = first; column < row.cells.size(); ++column) {
    const std::string& text = row.at(column).text;
    if (is_value(kind_of(text))) return false;
    has_word |=
        kind_of(text) == CellKind::word && !is_digit(text[0]) && holds_numbers(below, column);
  }
  return has_word;
}

/// The second row is named as runs are, or tells apart columns whose names repeat or span cells.
bool has_second_level(Rows rows, std::size_t first) {
  if (rows.size() < 3 || (first > 0 && numbered_alike(rows[1].at(0).text, rows[2].at(0).text)))
    return false;
  if (first > 0 && hints_runs(rows[1].at(0).text) && !hints_runs(rows[2].at(0).text)) return true;
  const std::size_t width = std::max(rows[0].extent, rows[1].extent) - rows[1].margin;
  std::set<std::string_view> under_one_name;
  bool spans = false;
  for (std::size_t column = first; column < std::min(width, rows[0].cells.size()); ++column) {
    const std::string& name = rows[0].at(column).text;
    const bool goes_on = column > first && (name.empty() || name == rows[0].at(column - 1).text);
    if (!goes_on) under_one_name.clear();
    if (!under_one_name.insert(rows[1].at(column).text).second) return false;
    spans = spans || goes_on;
  }
  return spans;
}

/// Units, or the levels that pandas writes, under the row of names.
void check_header_ends(const Table& table, std::size_t first) {
  const Rows rows = table.shape().sample;
  const auto ending_at = [&](std::size_t index) {
    return Note("long_header", "the header seems to go on to line {line}",
                {{"line", rows[index].line}})
        .advise("if so, give `skip={line}` and `header=no`");
  };
  const std::size_t end = std::min(most_header_rows, rows.size() - 1);
  std::size_t next = 1;
  while (next < end && is_row_of_words(rows[next], rows.subspan(next + 1), first)) ++next;
  const bool has_words = next > 1;
  if (!has_words && has_second_level(rows, first)) ++next;
  // pandas ends its levels with a row that only names the ids.
  for (std::size_t index = std::max<std::size_t>(next, 2); first > 0 && index < end; ++index) {
    const std::string& id = rows[index].at(0).text;
    if (rows[index].filled == 1 && !id.empty() && (index == next || names_ids(id)))
      table.input().fail(ending_at(index));
  }
  if (has_words) table.input().fail(ending_at(next - 1));
  if (next > 1) table.input().doubt(ending_at(1));
}

}  // namespace

Note unsure_header(std::string_view cell, long line) {
  return cell_note("unsure_header", cell, "is on line {line}, which may be a row or a header",
                   {{"line", line}})
      .advise("give `header=yes` or `header=no`");
}

Layout layout_of(const Table& table, const Expectation& expected) {
  const TableLayout& given = table.shape().layout;
  const bool is_own = table.shape().is_own;
  const bool header = given.header ? *given.header : is_own || has_header(table, expected);
  const bool ids =
      given.ids ? *given.ids && expected.may_have_ids : has_ids(table, header, expected);
  const bool is_text = given.separator.has_value();
  if (header && is_text && !is_own && expected.cells != Holds::classes)
    check_header_ends(table, ids ? 1 : 0);
  return {header, ids};
}

}  // namespace overfit::reading
