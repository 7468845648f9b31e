#include "io/read/sample.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace overfit::reading {
namespace {

/// Rows with numbers count most, and a lone word, which is likely a title, not at all.
std::size_t commonest_width(const std::vector<SampleRow>& rows) {
  std::map<std::size_t, int> votes{{1, 0}};
  for (const SampleRow& row : rows) {
    if (row.values > 0) {
      votes[row.width] += 3;
    } else if (row.width > 1 && !row.flawed) {
      ++votes[row.width];
    }
  }
  return std::max_element(votes.rbegin(), votes.rend(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

/// A sample under one separator, with what it takes to compare it with others.
struct Trial {
  Sample sample;
  /// The other separators that were seen outside quotes.
  std::string rivals;
  std::size_t values = 0;
  std::size_t even_rows = 0;

  void note_rivals(const Row& row) {
    for (const Cell cell : row.cells) {
      if (cell.quoted && row.flaw.empty()) continue;
      if (cell.quoted) rivals = "\t; ";
      for (const char c : cell.text) {
        if ((c == ';' || c <= ' ') && rivals.find(c) == std::string::npos) rivals += c;
      }
    }
  }
};

Trial try_separator(Source& source, char separator, long skip) {
  Line line;
  for (long skipped = 0; skipped < skip && source.next(line); ++skipped) source.count_idle_line();
  Trial trial{.sample = {.separator = separator}};
  auto& rows = trial.sample.rows;
  const std::size_t start = source.held();
  const auto enough = [&] {
    const std::size_t bytes = source.held() - start;
    return rows.size() >= Sample::max_rows || (rows.size() >= 12 && bytes > 16'000) ||
           (rows.size() >= 3 && bytes > 32'000'000);
  };
  Tokeniser tokeniser(source, separator);
  Row row;
  for (long gaps = 0; !enough() && tokeniser.next(row); gaps = tokeniser.empty_rows()) {
    rows.push_back(summarised(row, tokeniser.empty_rows() > gaps));
    trial.note_rivals(row);
  }
  source.rewind();

  const std::size_t width = trial.sample.width = commonest_width(rows);
  for (const SampleRow& summary : rows) {
    if (width == 1 || summary.width != width || summary.flawed) continue;
    trial.values += summary.values;
    ++trial.even_rows;
  }
  return trial;
}

/// Blanks also stand inside names and after commas, so they must do clearly better.
bool blanks_win(const Trial& spaced, const Trial& best) {
  const bool needs_margin = best.values == 0 ? spaced.values == 0 : best.sample.separator != ',';
  const auto ends_in_comma = [](const SampleRow& row) {
    return row.values > 0 && row.at(0).text.ends_with(',');
  };
  return spaced.values >= best.values &&
         spaced.even_rows > best.even_rows + (needs_margin ? 1 : 0) &&
         (best.values == 0 || std::ranges::none_of(spaced.sample.rows, ends_in_comma));
}

}  // namespace

SampleRow summarised(const Row& row, bool after_gap) {
  SampleRow summary{.line = row.line,
                    .after_gap = after_gap,
                    .flawed = !row.flaw.empty(),
                    .width = row.cells.size()};
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const Cell cell = row.cells[column];
    if (column < SampleRow::kept_cells)
      summary.cells.push_back({std::string(cell.text), cell.quoted});
    if (cell.text.empty()) {
      if (summary.margin == column && !cell.quoted) ++summary.margin;
      continue;
    }
    summary.extent = column + 1;
    ++summary.filled;
    if (is_value(kind_of(cell.text))) ++summary.values;
  }
  return summary;
}

bool is_marked(std::string_view text, bool quoted) {
  return !quoted && (text.starts_with('#') || text.starts_with('%')) && !text.ends_with('!') &&
         kind_of(text) != CellKind::missing;
}

const SampleCell& SampleRow::at(std::size_t column) const {
  static const SampleCell nothing;
  return column < cells.size() ? cells[column] : nothing;
}

bool SampleRow::marked() const { return is_marked(at(0).text, at(0).quoted); }

Sample take_sample(Source& source, std::optional<char> separator, long skip) {
  source.rewind();
  if (Line line; source.next(line) && line.text.size() == 5 && line.text.starts_with("sep=")) {
    if (!separator) separator = line.text.back();
    skip = std::max(skip, 1L);
  }
  source.rewind();
  Trial best = try_separator(source, separator.value_or(','), skip);
  if (separator) return std::move(best.sample);

  const std::string rivals = best.rivals;
  for (const char rival : {';', '\t'}) {
    if (rivals.find(rival) == std::string::npos) continue;
    Trial trial = try_separator(source, rival, skip);
    // A tie goes against the comma, which may be a decimal mark.
    if (trial.even_rows > 0 &&
        std::pair(trial.values, trial.even_rows) >= std::pair(best.values, best.even_rows)) {
      best = std::move(trial);
    }
  }
  if (rivals.find_first_of(" \t") != std::string::npos) {
    Trial spaced = try_separator(source, blanks, skip);
    if (blanks_win(spaced, best)) best = std::move(spaced);
  }
  return std::move(best.sample);
}

bool first_cells_differ(std::span<const SampleRow> rows) {
  std::set<std::string_view> seen;
  return std::ranges::all_of(
      rows, [&](const SampleRow& row) { return seen.insert(row.at(0).text).second; });
}

bool first_cells_count(std::span<const SampleRow> rows) {
  if (rows.empty()) return false;
  long next = rows.front().at(0).text == "0" ? 0 : 1;
  return std::ranges::all_of(
      rows, [&](const SampleRow& row) { return row.at(0).text == std::to_string(next++); });
}

}  // namespace overfit::reading
