#include "io/read/layout.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "io/read/names.hpp"

namespace overfit::reading {
namespace {

using Rows = std::span<const SampleRow>;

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
  const std::size_t most_slips = bits == 0 || look.counts_rows() ? 1 : 2;
  return body.size() - bits > most_slips || (bits == 0 && look.count(word) > 0);
}

/// What the cells of the first row look like, each beside the column below it.
struct Votes {
  /// No value of their columns.
  std::vector<std::string_view> names;
  std::size_t values = 0;
  /// Words above words, and those of them that are classes.
  std::size_t words = 0;
  std::size_t classes = 0;

  Votes(const Table& table, std::size_t first, const Expectation& expected) {
    const Rows rows = table.shape().sample;
    const bool of_bits = expected.cells == Holds::bits;
    for (std::size_t column = first; column < std::min(table.width(), SampleRow::kept_cells);
         ++column) {
      const Cell cell = table.first().cells[column];
      const CellKind kind = kind_of(cell.text);
      const bool is_name = (cell.quoted && !rows[1].at(column).quoted) ||
                           (of_bits && kind == CellKind::number) ||
                           (kind == CellKind::word && !starts_like_number(cell.text));
      if (is_name && (of_bits || holds_numbers(rows.subspan(1), column))) {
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

/// Such as "q9" and "q10".
bool numbered_alike(std::string a, std::string b) {
  return std::erase_if(a, is_digit) > 0 && std::erase_if(b, is_digit) > 0 && a == b;
}

bool count_from(std::span<const Cell> cells, long next) {
  return std::ranges::all_of(cells, [&](Cell cell) { return cell.text == std::to_string(next++); });
}

/// The row is then taken for an object.
bool doubt_header(const Table& table) {
  table.input().doubt(cell_note("unsure_header", table.first().cells.front().text,
                                "starts line {line}, which may be a row or a header",
                                {{"line", table.first().line}})
                          .advise("give `header=yes` or `header=no`"));
  return false;
}

/// Whether a first row without a word is a header. pandas names columns 0, 1, 2, ..., and they may
/// be named False and True as well, or by the values of a parameter.
bool is_header_of_values(const Table& table, std::span<const Cell> cells,
                         const Expectation& expected) {
  const Rows body = std::span(table.shape().sample).subspan(1);
  const bool of_bits = expected.cells == Holds::bits;
  const auto style = [](std::string_view text) {
    return text.size() == 1 ? 0 : 1 + int{starts_with_letter(text)};
  };
  const auto is_alike = [&](std::string_view text) {
    return style(text) == style(cells.back().text);
  };
  const bool stands_out =
      of_bits ? std::ranges::none_of(ColumnLook(body, table.width() - 1).cells, is_alike)
              : !holds_numbers(body, table.width() - 1) ||
                    (expected.is_class && !expected.is_class(cells.back().text));
  if (count_from(cells, 0)) {
    if (stands_out || cells.size() > (of_bits ? 2 : 3)) return true;
    return table.shape().layout.separator != blanks && doubt_header(table);
  }
  if (!of_bits) return false;
  if (cells.size() > 2 && count_from(cells, 1)) return true;
  const auto is_fraction = [](Cell cell) { return kind_of(cell.text) == CellKind::fraction; };
  if (cells.size() > 1 && std::ranges::all_of(cells, is_fraction)) return doubt_header(table);
  const bool are_two_bits = cells.size() == 2 && kind_of(cells[0].text) == CellKind::zero &&
                            kind_of(cells[1].text) == CellKind::one;
  return are_two_bits && (stands_out || (table.width() == 2 && cells[0].text == "False")) &&
         doubt_header(table);
}

bool has_header(const Table& table, const Expectation& expected) {
  const Rows rows = table.shape().sample;
  const Rows body = rows.subspan(1);
  std::span<const Cell> cells = table.first().cells;
  const bool of_bits = expected.cells == Holds::bits;
  const auto is_asked_for = [&](Cell cell) {
    return !is_digits(cell.text) &&
           std::ranges::count(expected.named, lowered(cell.text), lowered) > 0;
  };
  if (std::ranges::any_of(cells, is_asked_for)) return true;
  if (body.empty()) return rows[0].values == 0;
  if (!of_bits && names_classes(cells.back().text)) return true;

  // The cell above the ids has no vote.
  const std::string corner(cells.front().text);
  const std::optional<bool> ids = table.shape().layout.ids;
  const bool has_corner =
      table.width() > 1 &&
      (names_ids(corner) || (corner.empty() && ids.value_or(ColumnLook(body, 0).all_differ())));
  const bool is_after_ids = has_corner || (table.width() > 1 && expected.may_have_ids &&
                                           ids.value_or(first_cells_are_ids(body, "", expected)));
  if (is_after_ids && numbered_alike(corner, body.front().at(0).text)) return false;
  if (is_after_ids) cells = cells.subspan(1);
  const Votes votes(table, is_after_ids ? 1 : 0, expected);
  if (has_corner && (count_from(cells, 0) || (of_bits ? votes.values <= 2 : !corner.empty())))
    return true;

  // Alone, a number or "1o" is likelier a slip than a name.
  const bool is_slip = cells.size() == 1 && starts_like_number(cells[0].text) && !cells[0].quoted;
  const std::size_t names = is_slip ? 0 : votes.names.size();
  if (names > 0 && (votes.values == 0 || names >= std::max<std::size_t>(votes.values, 2)))
    return true;
  if (votes.words > 0 && votes.values == 0) return votes.classes == 0 && !is_slip;
  // pandas' numbers, and then a named class.
  if (expected.cells == Holds::numbers && kind_of(cells.back().text) == CellKind::word &&
      count_from(cells.first(cells.size() - 1), 0) && (names > 0 || cells.size() > 4))
    return true;
  if (names == 0 || of_bits) return is_header_of_values(table, cells, expected);
  table.input().fail(rows[0].line,
                     cell_note("unsure_header", votes.names.front(), "stands among numbers")
                         .advise("mend it, or give `header=yes` if the line holds names"));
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
  if (expected.cells == Holds::classes && body.size() > 2 && ColumnLook(body, 0).counts_rows()) {
    table.input().doubt(Note("unsure_ids", "the first column counts the rows, as ids do")
                            .advise("give `ids=yes` or `ids=no`"));
  }
  return false;
}

/// Has words and no numbers where the rows below have numbers, and nothing that comes again.
bool is_row_of_words(const SampleRow& row, Rows below, bool ids) {
  bool words = false;
  for (std::size_t column = ids ? 1 : 0; column < row.cells.size(); ++column) {
    const std::string& text = row.at(column).text;
    if (text.empty()) continue;
    const auto repeats = [&](const SampleRow& other) { return other.at(column).text == text; };
    const bool word = kind_of(text) == CellKind::word && !is_digit(text[0]);
    if (is_value(kind_of(text)) ||
        (word && std::ranges::any_of(below.last((below.size() + 1) / 2), repeats)))
      return false;
    words |= word && is_value(kind_of(below.back().at(column).text));
  }
  return words;
}

/// Under names that repeat, or span merged cells, the second row tells the columns apart.
bool is_second_level(const SampleRow& names, const SampleRow& row, std::size_t first) {
  const std::size_t width =
      std::min(names.cells.size(), std::max(names.extent, row.extent) - row.margin);
  std::set<std::string_view> under_one_name;
  bool spans = false;
  for (std::size_t column = first; column < width; ++column) {
    const std::string& name = names.at(column).text;
    const bool goes_on = column > first && (name.empty() || name == names.at(column - 1).text);
    if (!goes_on) under_one_name.clear();
    if (!under_one_name.insert(row.at(column).text).second) return false;
    spans = spans || goes_on;
  }
  return spans;
}

/// Units, or the levels that pandas writes, under the row of names.
void check_header_ends(const Table& table, bool ids) {
  constexpr std::size_t most_rows = 5;
  const Rows rows = table.shape().sample;
  const auto ending_at = [&](std::size_t index, std::string_view why) {
    const auto& cells = rows[index].cells;
    const auto filled = std::ranges::find_if(cells, [](auto& cell) { return !cell.text.empty(); });
    return cell_note("long_header", filled == cells.end() ? "" : filled->text, why,
                     {{"line", rows[index].line}})
        .advise("if the header ends on that line, give `skip={line}` and `header=no`");
  };
  const auto names_the_ids = [&](const SampleRow& row) {
    return ids && row.filled == 1 && !row.at(0).text.empty() && row.extent == row.margin + 1;
  };
  std::size_t last = 0;
  while (last + 2 < rows.size() && last < most_rows &&
         is_row_of_words(rows[last + 1], rows.subspan(last + 2), ids))
    ++last;
  const bool levels = last == 0 && rows.size() > 2 &&
                      !(ids && numbered_alike(rows[1].at(0).text, rows[2].at(0).text)) &&
                      (is_second_level(rows[0], rows[1], ids ? 1 : 0) ||
                       (ids && hints_runs(rows[1].at(0).text) && !hints_runs(rows[2].at(0).text)));
  // pandas ends a header of several levels with a row that only names the ids.
  for (std::size_t index = std::max<std::size_t>(2, last + 1);
       index + 1 < rows.size() && index <= most_rows; ++index) {
    const bool is_due = index == last + 1 || (levels && index == 2);
    if (names_the_ids(rows[index]) && (is_due || names_ids(rows[index].at(0).text)))
      table.input().fail(rows[index].line,
                         ending_at(index, "stands alone, as under a header of several rows"));
  }
  if (last > 0)
    table.input().fail(rows[last].line,
                       ending_at(last, "starts a row of words, where the rows below have numbers"));
  if (levels)
    table.input().doubt(ending_at(1, "starts line {line}, which looks like part of the header"));
}

}  // namespace

Layout layout_of(const Table& table, const Expectation& expected) {
  const TableLayout& given = table.shape().layout;
  const bool is_own = table.shape().is_own;
  const bool header = given.header ? *given.header : is_own || has_header(table, expected);
  const bool ids =
      given.ids ? *given.ids && expected.may_have_ids : has_ids(table, header, expected);
  const bool is_text = given.separator.has_value();
  if (header && is_text && !is_own && expected.cells != Holds::classes)
    check_header_ends(table, ids);
  return {header, ids};
}

}  // namespace overfit::reading
