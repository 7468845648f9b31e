#include "io/write/write_series.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "analysis/losses.hpp"
#include "analysis/quantities.hpp"
#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/columns.hpp"
#include "io/write/json.hpp"
#include "io/write/number_text.hpp"
#include "io/write/occam_parts.hpp"
#include "io/write/paper_table.hpp"
#include "io/write/paragraph.hpp"

namespace overfit {
namespace {

/// The value, and the sizes that it changes.
Table sizes_table(const Series& series) {
  Table table{.headings = {{series.vary}}};
  if (series.vary != "train") table.headings.push_back({"classifiers", "D", "$D$"});
  for (const auto& [value, analysis] : series.points) {
    table.rows.push_back({value, static_cast<long>(analysis.matrix.classifiers())});
    table.rows.back().resize(table.headings.size());
  }
  return table;
}

template <typename Item>
std::vector<Item> joined(std::vector<Item> items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
  return items;
}

void drop_empty_columns(Table& table) {
  for (std::size_t c = table.headings.size(); c-- > 0;) {
    if (std::ranges::any_of(table.rows, [&](const std::vector<Cell>& row) {
          return std::holds_alternative<long>(row[c]) || quantity_in(row[c]).has_value();
        })) {
      continue;
    }
    table.headings.erase(table.headings.begin() + c);
    for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + c);
  }
}

/// At each eps that was asked for, or else at the one where each point's guarantee would be read.
Table short_series_table(const Series& series) {
  const Table sizes = sizes_table(series);
  Table table{joined<Heading>(sizes.headings, {{"eps", "", "$\\varepsilon$"},
                                               {"overfitting", "R", "$R_\\varepsilon$"},
                                               {"uniform"},
                                               {"union"}})};
  for (const CombinatorialBound& bound : series.points.front().analysis.bounds)
    table.headings.push_back({bound.description.name});
  table.headings.insert(table.headings.end(), {{"CCV"}, {"mean", "mean delta", "E$\\delta$"}});
  for (std::size_t p = 0; p < series.points.size(); ++p) {
    const Analysis& analysis = series.points[p].analysis;
    const std::size_t telling = telling_point(analysis.curve).value_or(0);
    for (std::size_t i = 0; i < analysis.curve.size(); ++i) {
      const auto is_violated = [&](const CombinatorialBound& one) { return one.is_violated(i); };
      if (analysis.options.eps.empty() && i != telling &&
          std::ranges::none_of(analysis.bounds, is_violated)) {
        continue;
      }
      const CurvePoint& point = analysis.curve[i];
      std::vector<Cell>& row = table.rows.emplace_back(
          joined<Cell>(sizes.rows[p], {Unrounded{point.eps}, point.overfitting, point.uniform,
                                       ProbabilityBound{point.union_bound}}));
      for (const CombinatorialBound& bound : analysis.bounds) row.push_back(bound_cell(bound, i));
      row.insert(row.end(), {analysis.ccv, analysis.mean_overfitting});
    }
  }
  drop_empty_columns(table);
  return table;
}

Table series_guarantees_table(const Series& series) {
  Table table = sizes_table(series);
  for (std::size_t p = 0; p < series.points.size(); ++p) {
    const Guarantees& guarantees = *series.points[p].analysis.guarantees;
    const auto add = [&](const Heading& heading, const Quantity& value, bool is_violated) {
      if (p == 0) table.headings.push_back(heading);
      table.rows[p].push_back(marked_if(is_violated, is_wide(value) ? value : rounded_up(value)));
    };
    for (const auto& column : guarantee_columns())
      add(column.heading, column.value(guarantees), false);
    for (const BoundGuarantee& one : guarantees.bounds) add({one.name}, one.value, one.is_violated);
  }
  drop_empty_columns(table);
  return table;
}

std::string setting_sentence(const Series& series, const char* train, const char* estimate) {
  const Analysis& first = series.points.front().analysis;
  std::string text = fmt::format("The {} rule", first.options.rule.name());
  if (series.vary != "objects") text += fmt::format(", L = {}", first.split.objects());
  if (series.vary == "train") {
    text += fmt::format(", D = {}", first.matrix.classifiers());
  } else if (std::ranges::all_of(series.points, [&](const SeriesPoint& point) {
               return point.analysis.split.train() == first.split.train();
             })) {
    text += fmt::format(", {} = {}", train, first.split.train());
  }
  text += '.';
  if (first.options.eps.empty())
    text += " Each row is at an eps of its own, where a guarantee would be read.";
  if (std::ranges::any_of(series.points, has_estimates, &SeriesPoint::analysis))
    text += fmt::format(" {} marks an estimate; JSON and CSV give its interval.", estimate);
  return text;
}

void write_series_tables(std::ostream& out, const Series& series, Format format) {
  const Table table = short_series_table(series);
  const bool is_latex = format == Format::latex;
  if (is_latex) {
    write_paper_table(out, table,
                      setting_sentence(series, "$\\ell$", "$\\approx$") +
                          " Values are rounded to four digits. A star marks a vacuous bound." +
                          dagger_sentence(table));
  } else {
    write_paragraph(out, setting_sentence(series, "l", "~"));
    write_table(out << '\n', table, format);
    out << "R = P[control error rate - training error rate >= eps]. * vacuous: above 1.\n"
        << wrong_side_line(table);
  }
  const std::optional<Guarantees>& guarantees = series.points.front().analysis.guarantees;
  if (!guarantees) return;
  const Table promises = series_guarantees_table(series);
  const std::string title =
      fmt::format("The overfitting that is exceeded with probability at most {}, rounded up",
                  exact_text(guarantees->eta));
  if (is_latex) return write_paper_table(out, promises, title + "." + dagger_sentence(promises));
  write_table(out << '\n' << title << ":\n", promises, format);
  out << wrong_side_line(promises);
}

void write_series_json(std::ostream& out, const Series& series) {
  out << fmt::format("{{\n\"format\": {},\n\"vary\": \"{}\",\n\"points\": [", json_format_version,
                     series.vary);
  for (const SeriesPoint& point : series.points) {
    out << fmt::format("{}\n{{\"value\": {}, \"analysis\": ",
                       &point == &series.points.front() ? "" : ",", point.value);
    write_analysis_json(out, point.analysis);
    out << '}';
  }
  out << "]\n}\n";
}

}  // namespace

LongTable full_series_table(const Series& series) {
  /// A point's curve, and the cells that stand before and after each of its rows.
  struct Block {
    LongTable curve;
    std::vector<Cell> before;
    std::vector<Cell> after;
  };
  std::vector<Block> blocks;
  std::vector<Heading> headings;
  std::vector<std::pair<std::size_t, std::size_t>> rows;
  for (const SeriesPoint& point : series.points) {
    const Analysis& analysis = point.analysis;
    Block block{full_curve_table(analysis),
                {point.value, analysis.split.objects(), analysis.split.train(),
                 static_cast<long>(analysis.matrix.classifiers())}};
    headings =
        joined<Heading>({{"value"}, {"objects"}, {"train"}, {"classifiers"}}, block.curve.headings);
    for (const auto& column : summary_columns()) {
      headings.push_back(column.heading);
      block.after.emplace_back(column.value(analysis));
    }
    if (analysis.guarantees) {
      const Table promises = full_guarantees_table(analysis);
      for (const Heading& heading : promises.headings)
        headings.push_back({"guarantee_" + heading.key});
      block.after = joined(block.after, promises.rows.front());
    }
    for (std::size_t i = 0; i < block.curve.size; ++i) rows.emplace_back(blocks.size(), i);
    blocks.push_back(std::move(block));
  }
  return {headings, rows.size(), [blocks, rows](std::size_t i) {
            const Block& block = blocks[rows[i].first];
            return joined(joined(block.before, block.curve.row(rows[i].second)), block.after);
          }};
}

void write_series(std::ostream& out, const Series& series, Format format) {
  if (format == Format::json) return write_series_json(out, series);
  if (format == Format::csv) return write_table(out, full_series_table(series), format);
  if (format != Format::text && format != Format::latex) refuse_format(format, "a series");
  write_series_tables(out, series, format);
}

}  // namespace overfit
