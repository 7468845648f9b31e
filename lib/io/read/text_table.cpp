#include "io/read/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "exact/quote.hpp"
#include "io/read/table_start.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {
namespace {

const TableLayout& checked_layout(const TableLayout& layout) {
  const char separator = layout.separator.value_or(',');
  if (std::string_view(",;\t |:").find(separator) == std::string_view::npos) {
    throw InputError(fmt::format("the separator {} is not one of , ; | : tab and blank",
                                 quote({&separator, 1})));
  }
  const char decimal = layout.decimal.value_or('.');
  if (decimal != '.' && decimal != ',') {
    throw InputError(fmt::format("the decimal mark {} is not '.' or ','", quote({&decimal, 1})));
  }
  if (layout.skip.value_or(0) < 0) {
    throw InputError(fmt::format("{} lines cannot be skipped", *layout.skip));
  }
  return layout;
}

std::string separator_phrase(char separator) {
  if (separator == blanks) return "blanks";
  if (separator == '\t') return "tabs";
  if (separator == ',') return "commas";
  return separator == ';' ? "semicolons" : fmt::format("'{}' between cells", separator);
}

/// The tokeniser would give this text as one cell, unchanged.
bool is_bare_id(std::string_view id, char separator) {
  const auto plain = [&](char c) { return c != separator && c != '"' && c != '\t'; };
  return !id.empty() && (starts_with_letter(id) || is_digit(id[0])) &&
         std::ranges::all_of(id, plain) && trimmed(id) == id;
}

/// Packs "0,1,1,0". False if the text is anything else; `bits` then holds rubbish.
bool pack_digits(std::string_view text, char separator, std::span<Word> bits) {
  const auto byte = [&](std::size_t at) { return Word{static_cast<unsigned char>(text[at])}; };
  const Word pair = Word{'0'} | Word{static_cast<unsigned char>(separator)} << 8U;
  constexpr Word digit_lanes = 0x0001'0001'0001'0001;
  Word stray = 0;
  std::size_t at = 0;
  for (; at + 8 <= text.size(); at += 8) {
    Word four = 0;
    if constexpr (std::endian::native == std::endian::little) {
      std::copy_n(&text[at], 8, reinterpret_cast<char*>(&four));
    } else {
      for (std::size_t lane = 0; lane < 8; ++lane) four |= byte(at + lane) << 8 * lane;
    }
    stray |= (four & ~digit_lanes) ^ pair * digit_lanes;
    // The product gathers bits 0, 16, 32 and 48 in its top four.
    const Word gathered = (four & digit_lanes) * 0x1000'2000'4000'8000 >> 60U;
    bits[at / 2 / word_bits] |= gathered << at / 2 % word_bits;
  }
  for (; at < text.size(); at += 2) {
    stray |= (byte(at) & ~Word{1}) ^ Word { '0' };
    if (at + 1 < text.size()) stray |= byte(at + 1) ^ pair >> 8U;
    bits[at / 2 / word_bits] |= (byte(at) & 1U) << at / 2 % word_bits;
  }
  return stray == 0;
}

}  // namespace

TextTable::TextTable(Source& source, const TableLayout& layout)
    : source_(source),
      layout_(checked_layout(layout)),
      sample_(take_sample(source, layout.separator, layout.skip.value_or(0))),
      tokeniser_(source, sample_.separator),
      ids_given_(layout.ids == true) {
  auto& rows = sample_.rows;
  std::erase_if(rows, [&](const SampleRow& row) {
    return row.marked() && (row.width != sample_.width || sample_.width == 1);
  });
  if (rows.empty()) source.fail("holds no table: it is empty, or all comments");
  const TableStart start = find_table_start(sample_, layout);
  titles_ = start.row;
  rows.erase(rows.begin(), rows.begin() + static_cast<long>(start.row));
  first_line_ = rows.front().line;
  if (start.short_header) {
    layout_.header = layout_.ids = true;
    rows.front().cells.insert(rows.front().cells.begin(), SampleCell{});
  }
  find_columns();
  marked_ids_ = rows.size() > 1 && std::ranges::all_of(sample().subspan(1), &SampleRow::marked);

  go_to_line(first_line_);
  tokeniser_.next(row_);
  if (start.short_header) row_.cells.insert(row_.cells.begin(), Cell{});
  fit_row();
}

/// Leaves out the columns at either side that are empty throughout, header and all.
void TextTable::find_columns() {
  margin_ = sample_.width - 1;
  std::size_t extent = 1;
  for (const SampleRow& row : sample_.rows) {
    margin_ = std::min(margin_, row.margin);
    if (row.extent <= sample_.width) extent = std::max(extent, row.extent);
  }
  margin_ = std::min(margin_, extent - 1);
  width_ = extent - margin_;
  for (SampleRow& row : sample_.rows) {
    const auto dropped = static_cast<long>(std::min(margin_, row.cells.size()));
    row.cells.erase(row.cells.begin(), row.cells.begin() + dropped);
  }
}

void TextTable::go_to_line(long number) {
  source_.stream();
  Line line;
  while (line.number + 1 < number && source_.next(line)) line_above_ = line.text;
}

std::vector<std::string> TextTable::begin(bool header, bool ids) {
  if (ids && width_ == 1) source_.fail("has one column, which leaves none beside the ids");
  ids_ = ids;
  first_is_pending_ = !header;
  std::vector<Cell> from_comment;
  if (!header) {
    if (layout_.header || width_ == 1 || !is_comment(line_above_)) return {};
    tokeniser_.split(trimmed(line_above_).substr(1), from_comment);
    const auto is_name = [](Cell cell) {
      return starts_with_letter(cell.text) && !cell.text.ends_with(':');
    };
    if (from_comment.size() != width_ || !std::ranges::all_of(from_comment, is_name)) return {};
  }
  header_line_ = header ? first_line_ : first_line_ - 1;
  std::vector<std::string> names;
  names.reserve(width_);
  for (const Cell cell : header ? row_.cells : from_comment) {
    names.emplace_back(unguarded(cell.text, false));
  }
  return names;
}

void TextTable::fit_row() {
  auto& cells = row_.cells;
  if (!row_.flaw.empty()) source_.fail(row_.line, row_.flaw);
  const auto filled = [](Cell cell) { return !cell.text.empty(); };
  const auto margin = static_cast<long>(margin_);
  const auto end = static_cast<long>(margin_ + width_);
  if (!row_.has_line_end && row_.line > first_line_ && std::ssize(cells) < end) {
    source_.fail(row_.line,
                 fmt::format("the file ends after {} of the row's {} cells; was it cut off?",
                             cells.size(), end));
  }
  if (std::ssize(cells) < end || std::any_of(cells.begin() + end, cells.end(), filled)) {
    std::string message = fmt::format("{} where the table has {} ({}), starting with {}",
                                      counted(cells.size(), "cell"), end,
                                      separator_phrase(separator()), quote(cells.front().text));
    if (row_.line == first_line_)
      message += fmt::format("; for a title, give --skip {}", row_.line);
    source_.fail(row_.line, message);
  }
  if (const auto stray = std::find_if(cells.begin(), cells.begin() + margin, filled);
      stray != cells.begin() + margin) {
    source_.fail(row_.line, stray - cells.begin() + 1,
                 fmt::format("{} stands left of the table", quote(stray->text)));
  }
  cells.resize(end);
  cells.erase(cells.begin(), cells.begin() + margin);
}

/// A line such as "#text" is a comment if it does not fit the table.
bool TextTable::skips_as_comment() {
  const Cell start = row_.cells.front();
  if (marked_ids_ || !is_marked(start.text, start.quoted)) return false;
  if (width_ > 1 && row_.cells.size() == sample_.width) {
    source_.fail(row_.line, fmt::format("{} starts a comment or a row; put a space after a "
                                        "comment's mark, or quotes around a row's name",
                                        quote(start.text)));
  }
  ++marked_comments_;
  source_.count_idle_line();
  return true;
}

void TextTable::check_id(std::string_view id, bool quoted) {
  if (!ids_ || ids_given_) return;
  if (id.empty() && !quoted) {
    source_.fail(row_.line,
                 "the row has no id, like a row of totals or units; remove it, or give "
                 "--ids yes if it belongs to the table");
  }
  totals_ = names_totals(id) ? id : "";
  totals_line_ = row_.line;
}

const Row* TextTable::next() {
  bool pending = std::exchange(first_is_pending_, false);
  for (; pending || tokeniser_.next(row_); pending = false) {
    if (skips_as_comment()) continue;
    if (!pending) fit_row();
    check_id(row_.cells.front().text, row_.cells.front().quoted);
    return &row_;
  }
  if (!totals_.empty()) {
    source_.fail(totals_line_,
                 fmt::format("the last row, {}, looks like totals; remove it, or give --ids yes if "
                             "it belongs to the table",
                             quote(totals_)));
  }
  return nullptr;
}

bool TextTable::next_bits(std::span<Word> bits, std::string_view& id) {
  Line line;
  if (first_is_pending_ || margin_ > 0 || !source_.next(line)) return false;
  const std::size_t length = 2 * (width_ - (ids_ ? 1 : 0)) - 1;
  const std::size_t start = line.text.size() - std::min(length, line.text.size());
  id = line.text.substr(0, start == 0 ? 0 : start - 1);
  const bool quoted = id.size() > 1 && id.front() == '"' && id.find('"', 1) == id.size() - 1;
  if (quoted) id = id.substr(1, id.size() - 2);
  const bool fits =
      ids_ ? (quoted || is_bare_id(id, separator())) && line.text[start - 1] == separator()
           : line.text.size() == length;
  if (fits && pack_digits(line.text.substr(start), separator(), bits)) {
    row_.line = line.number;
    check_id(id, quoted);
    return true;
  }
  std::ranges::fill(bits, 0);
  source_.unread();
  return false;
}

void TextTable::fail_cell(std::size_t column, std::string_view complaint) const {
  std::string advice;
  if (names_totals(row_.cells.front().text) && row_.line != first_line_) {
    advice = "; remove the row of totals";
  } else if (row_.line == first_line_ && !layout_.header) {
    advice = "; if this line is a header, give --header yes";
  } else if (column == 0 && !ids_ && width_ > 1 && !layout_.ids &&
             kind_of(row_.cells.front().text) != CellKind::missing) {
    advice = "; if this column holds ids, give --ids yes";
  } else if (column > 0 && std::ranges::all_of(sample(), [&](const SampleRow& row) {
               return kind_of(row.at(column).text) == CellKind::word;
             })) {
    advice = "; remove this column of text, or move it to the front if it holds ids";
  }
  source_.fail(row_.line, margin_ + column + 1, fmt::format("{}{}", complaint, advice));
}

void TextTable::fail_unsure_header(std::string_view why) const {
  source_.fail(first_line_, fmt::format("{}; give --header yes or --header no", why));
}

std::vector<std::string> TextTable::description() const {
  std::vector<std::string> phrases;
  if (width_ > 1) phrases.push_back(separator_phrase(separator()));
  phrases.push_back(header_line_ > 0 ? fmt::format("header on line {}", header_line_)
                                     : "no header");
  phrases.push_back(ids_ ? fmt::format("ids in column {}", margin_ + 1) : "no ids");
  const auto skipped = [&](std::size_t count, std::string_view thing) {
    if (count > 0) phrases.push_back(counted(count, thing) + " skipped");
  };
  skipped(titles_, "title row");
  skipped(tokeniser_.comments() + marked_comments_, "comment");
  skipped(tokeniser_.empty_rows(), "empty row");
  skipped(sample_.width - width_, "empty column");
  return phrases;
}

std::size_t find_column(const Source& source, std::span<const std::string> names,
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
      source.fail(fmt::format("{} columns are named {}; give a position", count, quote(wanted)));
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
  source.fail(fmt::format("there is no column {} among the {}: {}{}", quote(wanted), names.size(),
                          known, names.size() > shown ? ", ..." : ""));
}

std::string summary_line(const Source& source, std::string_view headline,
                         const std::vector<std::string>& phrases) {
  std::string details;
  for (const std::string& phrase : phrases) details += (details.empty() ? "" : "; ") + phrase;
  return fmt::format("{}: {} ({})", source.name(), headline, details);
}

}  // namespace overfit::reading
