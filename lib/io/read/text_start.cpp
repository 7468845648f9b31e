#include "io/read/text_start.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace overfit::reading {
namespace {

/// A sample of long rows ends sooner: at so many rows, once it has so many bytes.
constexpr std::array<std::pair<std::size_t, std::size_t>, 3> sample_ends{
    {{sampled_rows, 0}, {12, 16'000}, {3, 32'000'000}}};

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
  TextSample sample;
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
    return std::ranges::any_of(sample_ends, [&](auto end) {
      return rows.size() >= end.first && source.held() - start > end.second;
    });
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

/// Has fewer numbers than words, whichever separator it was typed with.
bool reads_as_prose(const SampleRow& row) {
  long balance = 0;
  for (const SampleCell& cell : row.cells) {
    for (std::string_view rest = cell.text; !rest.empty();) {
      const std::string_view token = rest.substr(0, rest.find_first_of(",;| \t"));
      if (is_value(kind_of(token))) {
        --balance;
      } else if (!token.empty() && !is_digit(token[0]) && kind_of(token) == CellKind::word) {
        ++balance;
      }
      rest.remove_prefix(std::min(token.size() + 1, rest.size()));
    }
  }
  return balance > 0;
}

/// The first row that has the table's width, and more than half of its cells.
std::size_t first_full_row(const TextSample& sample) {
  std::size_t filled = 0;
  std::size_t extent = 0;
  for (const SampleRow& row : sample.rows) {
    if (row.width != sample.width) continue;
    filled = std::max(filled, row.filled);
    extent = std::max(extent, row.extent);
  }
  const auto full = [&](const SampleRow& row) {
    const bool corner = row.at(0).text.empty() && row.extent == extent;
    return row.extent <= sample.width && row.width >= extent && (corner || 2 * row.filled > filled);
  };
  const auto found = std::ranges::find_if(sample.rows, full);
  return found == sample.rows.end() ? 0 : found - sample.rows.begin();
}

bool is_short_header(const TextSample& sample, std::size_t index, const TableLayout& layout) {
  const SampleRow& row = sample.rows[index];
  const auto body = std::span(sample.rows).subspan(index + 1);
  if (body.empty() || row.width + 1 != sample.width || row.extent != row.width ||
      layout.header == false || layout.ids == false) {
    return false;
  }
  if (std::ranges::none_of(body, [&](const auto& r) { return r.extent == sample.width; })) {
    return false;
  }
  if (layout.header == true && layout.ids == true) return true;
  if (body.front().after_gap || (row.values > 0 && !row.at(0).quoted)) return false;
  const auto named = [](const SampleRow& r) {
    return r.at(0).quoted || kind_of(r.at(0).text) == CellKind::word;
  };
  const bool numbered =
      counts_rows(ColumnLook(body, 0).cells) && !is_bit(kind_of(body.back().at(0).text));
  return layout.ids == true || numbered ||
         (ColumnLook(body, 0).all_differ() && std::ranges::all_of(body, named));
}

bool is_title(const TextSample& sample, std::size_t index) {
  const SampleRow& row = sample.rows[index];
  if (!reads_as_prose(row)) return false;
  if (sample.rows[index + 1].after_gap || sample.width == 1) return true;
  if (row.width + 1 == sample.width) return false;
  return sample.separator == blanks || row.width == 1;
}

}  // namespace

TextSample take_sample(Source& source, std::optional<char> separator, long skip) {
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

TableStart find_table_start(const TextSample& sample, const TableLayout& layout) {
  if (layout.skip) return {0, is_short_header(sample, 0, layout)};
  const std::size_t full = first_full_row(sample);
  const bool words = sample.rows[full].values == 0;
  const bool above_numbers = full + 1 < sample.rows.size() && sample.rows[full + 1].values > 0;
  const bool short_header =
      full > 0 && !(words && above_numbers) && is_short_header(sample, full - 1, layout);
  if (short_header) return {full - 1, true};
  // Whatever stands above a header is no row of the table.
  if (words && layout.header != false && reads_as_prose(sample.rows[full])) return {full};
  std::size_t row = 0;
  while (row < full && is_title(sample, row)) ++row;
  return {row};
}

}  // namespace overfit::reading
