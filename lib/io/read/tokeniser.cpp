#include "io/read/tokeniser.hpp"

#include <algorithm>

namespace overfit::reading {

bool Row::empty() const {
  if (cells.size() == 1 && cells[0].quoted) return false;  // How pandas writes a lone NaN.
  return flaw.empty() && std::ranges::all_of(cells, [](Cell cell) { return cell.text.empty(); });
}

bool is_comment(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  if (line.starts_with("```") || line.starts_with("// ")) return true;
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  return line.size() == 1 || line[1] == ' ' || line[1] == line[0];
}

void Tokeniser::add(std::vector<Cell>& cells, Cell cell) const {
  if (cells.size() == max_cells) source_.fail_limit(max_cells, "cells in a row");
  cells.push_back(cell);
}

std::size_t Tokeniser::cell_length(std::string_view text) const {
  const char other = separator_ == blanks ? '\t' : separator_;
  std::size_t length = 0;
  while (length < text.size() && text[length] != separator_ && text[length] != other) ++length;
  return length;
}

void Tokeniser::skip_padding(std::string_view& text) const {
  while (text.starts_with(' ') || (text.starts_with('\t') && separator_ != '\t')) {
    text.remove_prefix(1);
  }
}

void Tokeniser::split(std::string_view line, std::vector<Cell>& cells) const {
  cells.clear();
  while (true) {
    skip_padding(line);
    if (separator_ == blanks && line.empty()) return;
    const std::string_view text = line.substr(0, cell_length(line));
    const auto plain = [](char c) { return c > ' ' && c < '\x7F'; };
    add(cells,
        {text.empty() || (plain(text.front()) && plain(text.back())) ? text : trimmed(text)});
    if (text.size() == line.size()) return;
    line.remove_prefix(text.size() + 1);
  }
}

/// Moves past a quoted cell, onto later lines if need be. False if it is never closed.
bool Tokeniser::take_quoted(Line& line) {
  line.text.remove_prefix(1);
  while (true) {
    const std::size_t mark = line.text.find('"');
    unquoted_ += line.text.substr(0, mark);
    if (unquoted_.size() > Source::max_line_bytes) {
      source_.fail_limit(Source::max_line_bytes, "bytes in a row; is a quote left open?");
    }
    if (mark == std::string_view::npos) {
      unquoted_ += line.end;
      line.text = {};
      if (!source_.next(line)) return false;
      continue;
    }
    line.text.remove_prefix(mark + 1);
    if (!line.text.starts_with('"')) return true;
    unquoted_ += '"';
    line.text.remove_prefix(1);
  }
}

void Tokeniser::split_quoted(Line line, Row& row) {
  row.cells.clear();
  unquoted_.clear();
  std::vector<std::size_t> ends;
  while (true) {
    skip_padding(line.text);
    if (separator_ == blanks && line.text.empty()) break;
    const bool quoted = line.text.starts_with('"');
    if (quoted && !take_quoted(line)) row.flaw = "a quote that is never closed";
    const std::size_t length = cell_length(line.text);
    const std::string_view rest = trimmed(line.text.substr(0, length));
    if (quoted && !rest.empty()) row.flaw = "text after a closing quote";
    unquoted_ += rest;
    add(row.cells, {{}, quoted});
    ends.push_back(unquoted_.size());
    if (length == line.text.size()) break;
    line.text.remove_prefix(length + 1);
  }
  row.has_line_end = !line.end.empty();
  for (std::size_t cell = 0, start = 0; cell < ends.size(); start = ends[cell++]) {
    row.cells[cell].text = std::string_view(unquoted_).substr(start, ends[cell] - start);
  }
}

bool Tokeniser::next(Row& row) {
  for (Line line; source_.next(line); source_.count_idle_line()) {
    if (is_comment(line.text)) {
      ++comments_;
      if (on_skip) on_skip(line, 0);
      continue;
    }
    row.line = line.number;
    row.has_line_end = !line.end.empty();
    row.flaw = {};
    if (line.text.find('"') == std::string_view::npos) {
      split(line.text, row.cells);
    } else {
      split_quoted(line, row);
    }
    if (!row.empty()) return true;
    ++empty_rows_;
    if (on_skip) on_skip({.number = row.line}, std::max<std::size_t>(row.cells.size(), 1));
  }
  return false;
}

}  // namespace overfit::reading
