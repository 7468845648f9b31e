#include "io/read/header_rows.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "io/read/hints.hpp"

namespace overfit::reading {
namespace {

bool is_orange_type(const SampleCell& cell) {
  const std::string& type = cell.text;
  return type == "c" || type == "d" || type == "s" || type == "t" || type == "continuous" ||
         type == "discrete" || type == "string" || type == "time";
}

/// Has words and no numbers where the rows below have numbers, and nothing that comes again.
bool is_row_of_words(const SampleRow& row, std::span<const SampleRow> below, bool ids) {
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
bool is_second_level(const SampleRow& names, const SampleRow& row, bool ids) {
  std::set<std::string_view> upper;
  std::set<std::pair<std::string_view, std::string_view>> pairs;
  std::string_view name;
  const std::size_t first = ids ? 1 : 0;
  for (std::size_t column = first; column < names.cells.size(); ++column) {
    if (!names.at(column).text.empty()) name = names.at(column).text;
    upper.insert(name);
    pairs.emplace(name, row.at(column).text);
  }
  return upper.size() < pairs.size() && first + pairs.size() == names.cells.size();
}

std::optional<LongHeader> long_header(std::span<const SampleRow> rows, bool ids) {
  const auto ending_at = [&](std::size_t index, bool is_sure, std::string_view why) {
    const long line = rows[index].line;
    const auto filled = std::ranges::find_if(
        rows[index].cells, [](const SampleCell& cell) { return !cell.text.empty(); });
    const Note note =
        cell_note("long_header", filled == rows[index].cells.end() ? "" : filled->text, why,
                  {{"line", line}});
    return LongHeader{
        line, is_sure,
        note.advise("if the header ends on that line, give `skip={line}` and `header=no`")};
  };
  constexpr std::size_t most_rows = 5;
  const auto names_the_ids = [&](const SampleRow& row) {
    return ids && row.filled == 1 && !row.at(0).text.empty() && row.extent == row.margin + 1;
  };
  std::size_t last = 0;
  while (last + 2 < rows.size() && last < most_rows &&
         is_row_of_words(rows[last + 1], rows.subspan(last + 2), ids))
    ++last;
  const bool levels = last == 0 && rows.size() > 2 &&
                      (is_second_level(rows[0], rows[1], ids) ||
                       (ids && hints_runs(rows[1].at(0).text) && !hints_runs(rows[2].at(0).text)));
  // pandas ends a header of several levels with a row that only names the ids.
  for (std::size_t index = std::max<std::size_t>(2, last + 1);
       index + 1 < rows.size() && index <= most_rows; ++index) {
    const bool expected = index == last + 1 || (levels && index == 2);
    if (names_the_ids(rows[index]) && (expected || names_ids(rows[index].at(0).text))) {
      return ending_at(index, true, "stands alone, as under a header of several rows");
    }
  }
  if (last > 0)
    return ending_at(last, true, "starts a row of words, where the rows below have numbers");
  if (levels)
    return ending_at(
        1, false, "starts line {line}, which was read as a row, and looks like part of the header");
  return std::nullopt;
}

}  // namespace

std::optional<OrangeRole> orange_role(std::string_view cell) {
  const std::string_view word = cell.substr(0, cell.find(' '));
  if (word == "class" || word == "c") return OrangeRole::label;
  if (word == "meta" || word == "m" || word == "ignore" || word == "i" || word == "weight" ||
      word == "w") {
    return OrangeRole::unused;
  }
  if (word.empty() || word.find('=') != std::string_view::npos) return OrangeRole::feature;
  return std::nullopt;
}

std::size_t orange_rows(std::span<const SampleRow> rows) {
  if (rows.size() < 3 || rows[1].values > 0 || rows.back().values == 0) return 0;
  // A discrete column may list its values in place of its type.
  const auto fits = [](const SampleCell& cell) {
    return is_orange_type(cell) || cell.text.empty() || cell.text.find(' ') != std::string::npos;
  };
  if (!std::ranges::all_of(rows[1].cells, fits)) return 0;
  const auto is_role = [](const SampleCell& cell) { return orange_role(cell.text).has_value(); };
  if (rows[2].values == 0 && std::ranges::all_of(rows[2].cells, is_role)) return 2;
  return rows[2].after_gap && std::ranges::any_of(rows[1].cells, is_orange_type) ? 1 : 0;
}

std::optional<LongHeader> check_long_header(const Table& table, bool ids) {
  auto more = table.layout().separator ? long_header(table.sample(), ids) : std::nullopt;
  if (more && more->is_sure) table.input().fail(more->line, more->note);
  if (more) table.input().doubt(more->note);
  return more;
}

}  // namespace overfit::reading
