#include "io/write/write_comparison.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "io/write/bound_parts.hpp"
#include "io/write/json.hpp"
#include "io/write/number_text.hpp"
#include "io/write/paper_table.hpp"
#include "io/write/paragraph.hpp"
#include "io/write/table.hpp"

namespace overfit {
namespace {

constexpr std::size_t few_bounds = 3;

/// "above R", "below uniform".
std::string claim_of(const BoundDescription& bound) {
  return fmt::format("{} {}", bound.side == BoundDescription::Side::upper ? "above" : "below",
                     bound.functional == BoundDescription::Functional::uniform ? "uniform" : "R");
}

/// A row for each family. The uniform functional and the union bound come only `in_full`.
Table families_table(const Comparison& comparison, bool in_full) {
  Table table{.headings = {{"name", "family"},
                           {"objects", "L", "$L$"},
                           {"train", "l", "$\\ell$"},
                           {"classifiers", "D", "$D$"},
                           {"eps", "", "$\\varepsilon$"},
                           {"overfitting", "R", "$R_\\varepsilon$"}}};
  if (in_full) table.headings.insert(table.headings.end(), {{"uniform"}, {"union"}});
  for (const ComparedFamily& family : comparison.families) {
    const Analysis& analysis = family.analysis;
    const CurvePoint& point = analysis.curve.front();
    table.rows.push_back({family.name, analysis.split.objects(), analysis.split.train(),
                          static_cast<long>(analysis.matrix.classifiers()), Unrounded{point.eps},
                          point.overfitting, point.uniform, ProbabilityBound{point.union_bound}});
    table.rows.back().resize(table.headings.size());
  }
  return table;
}

void add_ratios(Table& table, const Comparison& comparison, std::size_t index,
                const std::string& suffix = "") {
  table.headings.push_back({comparison.summary[index].description.name + suffix});
  for (std::size_t f = 0; f < table.rows.size(); ++f) {
    const ComparedFamily& family = comparison.families[f];
    table.rows[f].push_back(
        marked_if(family.analysis.bounds[index].is_violated(0), family.ratios[index]));
  }
}

/// Each has a title. A few bounds stand beside the families' sizes, and more are sorted by claim.
std::vector<std::pair<std::string, Table>> ratio_tables(const Comparison& comparison) {
  const bool has_few = comparison.summary.size() <= few_bounds;
  std::vector<std::pair<std::string, Table>> tables{
      {has_few ? "Each bound over the value that it bounds" : "The families",
       families_table(comparison, !has_few)}};
  for (std::size_t index = 0; index < comparison.summary.size(); ++index) {
    const std::string title = has_few
                                  ? tables.front().first
                                  : fmt::format("The bounds that lie {}, each over that value",
                                                claim_of(comparison.summary[index].description));
    auto table = std::ranges::find(tables, title, &std::pair<std::string, Table>::first);
    if (table == tables.end()) {
      Table names{.headings = {{"family"}}};
      for (const ComparedFamily& family : comparison.families) names.rows.push_back({family.name});
      table = tables.insert(table, {title, names});
    }
    add_ratios(table->second, comparison, index);
  }
  return tables;
}

Table summary_table(const Comparison& comparison) {
  Table table{
      .headings = {{"bound"}, {"lies"}, {"median"}, {"worst"}, {"worst on"}, {"wins"}, {"fails"}}};
  const bool any_skipped = std::ranges::any_of(
      comparison.summary, [](const BoundSummary& one) { return !one.skipped.empty(); });
  if (any_skipped) table.headings.push_back({"no value"});
  for (const BoundSummary& one : comparison.summary) {
    table.rows.push_back({one.description.name, claim_of(one.description), one.median, one.worst,
                          one.worst_family, std::ssize(one.wins), std::ssize(one.fails),
                          std::ssize(one.skipped)});
    table.rows.back().resize(table.headings.size());
  }
  return table;
}

/// "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names) {
  constexpr long most = 6;
  if (std::ssize(names) <= most) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.begin(), names.begin() + most, ", "),
                     names.size() - most);
}

constexpr const char* wins_sentence =
    "A bound wins where no other with its claim is nearer to the truth, and fails where it is on "
    "the wrong side.";

void write_comparison_text(std::ostream& out, const Comparison& comparison) {
  for (const auto& [title, table] : ratio_tables(comparison)) {
    write_table(out << title << ":\n", table, Format::text);
    out << '\n';
  }
  write_table(out, summary_table(comparison), Format::text);
  write_paragraph(out, wins_sentence);
  for (const BoundSummary& one : comparison.summary) {
    if (comparison.summary.size() <= few_bounds && one.best.has_value()) {
      write_paragraph(
          out, fmt::format("{} is nearest on {}, at {}, and wins on {}.", one.description.name,
                           one.best_family, rounded_text(one.best),
                           one.wins.empty() ? "none" : some_of(one.wins)));
    }
    if (one.fails.empty()) continue;
    write_paragraph(out,
                    fmt::format("! {} fails on {}.", one.description.name, some_of(one.fails)));
  }
}

void write_comparison_latex(std::ostream& out, const Comparison& comparison) {
  for (const auto& [title, table] : ratio_tables(comparison)) {
    write_paper_table(out, table, title + ", rounded to four digits." + dagger_sentence(table));
  }
  write_paper_table(out, summary_table(comparison),
                    fmt::format("The ratios of each bound to the truth. {}", wins_sentence));
}

Table comparison_csv(const Comparison& comparison) {
  Table table = families_table(comparison, true);
  for (std::size_t index = 0; index < comparison.summary.size(); ++index) {
    add_ratios(table, comparison, index, "_ratio");
    table.headings.push_back({comparison.summary[index].description.name + "_violated"});
    for (std::size_t f = 0; f < table.rows.size(); ++f) {
      table.rows[f].emplace_back(comparison.families[f].analysis.bounds[index].is_violated(0) ? 1L
                                                                                              : 0L);
    }
  }
  table.headings.push_back({"why"});
  for (std::size_t f = 0; f < table.rows.size(); ++f)
    table.rows[f].emplace_back(comparison.families[f].why);
  return table;
}

Json comparison_json(const Comparison& comparison) {
  Json result = {{"format", json_format_version}};
  const Table sizes = families_table(comparison, true);
  for (std::size_t f = 0; f < sizes.rows.size(); ++f) {
    const ComparedFamily& family = comparison.families[f];
    Json record;
    for (std::size_t c = 0; c < sizes.headings.size(); ++c)
      record[sizes.headings[c].key] = cell_json(sizes.rows[f][c]);
    for (std::size_t index = 0; index < family.ratios.size(); ++index) {
      const CombinatorialBound& bound = family.analysis.bounds[index];
      record["ratios"][bound.description.name] = as_json(family.ratios[index]);
      record["violated"][bound.description.name] = bound.is_violated(0);
    }
    record["why"] = family.why;
    result["families"].push_back(record);
  }
  const auto name_json = [](const std::string& name) { return name.empty() ? Json() : Json(name); };
  for (const BoundSummary& one : comparison.summary) {
    Json record = description_json(one.description);
    record.update({{"median", as_json(one.median)},
                   {"best", as_json(one.best)},
                   {"best_family", name_json(one.best_family)},
                   {"worst", as_json(one.worst)},
                   {"worst_family", name_json(one.worst_family)},
                   {"wins", one.wins},
                   {"fails", one.fails},
                   {"skipped", one.skipped}});
    result["summary"].push_back(record);
  }
  return result;
}

}  // namespace

void write_comparison(std::ostream& out, const Comparison& comparison, Format format) {
  if (format == Format::text) return write_comparison_text(out, comparison);
  if (format == Format::json) return write_json(out, comparison_json(comparison));
  if (format == Format::csv) return write_table(out, comparison_csv(comparison), format);
  if (format != Format::latex) refuse_format(format, "a comparison");
  write_comparison_latex(out, comparison);
}

}  // namespace overfit
