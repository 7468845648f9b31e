#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "analysis/losses.hpp"
#include "io/write/number_text.hpp"
#include "io/write/occam_parts.hpp"
#include "io/write/paragraph.hpp"

namespace overfit {
namespace {

void write_captioned(std::ostream& out, const Table& table, const std::string& caption) {
  out << "\n\\begin{table}\n\\centering\n";
  write_table(out, table, Format::latex);
  out << "\\caption{" << caption << "}\n\\end{table}\n";
}

std::string failure_sentence(const char* form, const OccamFailure& failure) {
  std::string ways;
  if (failure.any.has_value()) ways = rounded_text(failure.any) + " for some column";
  if (failure.chosen.has_value()) {
    ways += fmt::format("{}{} for the chosen one", ways.empty() ? "" : ", and ",
                        rounded_text(failure.chosen));
  }
  return ways.empty() ? "" : fmt::format(" The {} form fails with probability {}.", form, ways);
}

std::string occam_sentences(const OccamReport& report) {
  std::string text =
      fmt::format("Occam's razor with the {} prior, at eta = {}.",
                  report.prior == "masses" ? "given" : report.prior, exact_text(report.eta));
  if (report.cross_entropy.has_value()) {
    text += fmt::format(" E ln(1/p) is {}.", rounded_text(report.cross_entropy));
  }
  if (report.entropy.has_value()) {
    text += fmt::format(" No prior goes below the entropy of q, {}.", rounded_text(report.entropy));
  }
  return text + failure_sentence("closed", report.failure) +
         failure_sentence("exact", report.exact_failure);
}

/// A quantile from few samples can be far from the truth, so its interval must be seen.
std::string quantile_intervals(const Guarantees& guarantees) {
  std::string text;
  for (const auto& [name, value] :
       {std::pair("learning", guarantees.overfitting), std::pair("uniform", guarantees.uniform)}) {
    if (value.kind() != Quantity::Kind::estimate) continue;
    text += fmt::format(" With confidence {}, the value for {} lies from {} to {}.",
                        exact_text(value.estimate().confidence), name,
                        to_decimal(value, 4, Rounding::down), to_decimal(value, 4, Rounding::up));
  }
  return text;
}

}  // namespace

Table guarantees_table(const Guarantees& guarantees, bool brief) {
  Table table{.rows = {{}}};
  if (!brief) {
    table.headings = {{"eta"}, {"prior"}};
    table.rows[0] = {Unrounded{guarantees.eta}, guarantees.prior};
  }
  const auto add = [&](const Heading& heading, const Quantity& value) {
    if (brief && !value.has_value()) return;
    table.headings.push_back(heading);
    table.rows[0].emplace_back(brief ? rounded_up(value) : value);
  };
  add({"overfitting", "learning"}, guarantees.overfitting);
  add({"uniform"}, guarantees.uniform);
  add({"union"}, guarantees.union_bound);
  add({"vc", "VC"}, guarantees.vc);
  add({"exponential"}, guarantees.exponential);
  add({"serfling", "Serfling"}, guarantees.serfling);
  add({"occam", "Occam"}, guarantees.occam);
  add({"exact_occam", "exact Occam"}, guarantees.exact_occam);
  return table;
}

Table occam_table(const OccamReport& report, const Analysis& analysis, bool brief) {
  std::vector<std::size_t> columns(report.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  if (brief) {
    std::ranges::stable_sort(columns, std::greater{},
                             [&](std::size_t a) { return representative(analysis.chosen[a]); });
    columns.resize(std::min<std::size_t>(columns.size(), 5));
  }
  Table table{.headings = {{"name", "column"},
                           {"errors"},
                           {"probability", "q", "$q$"},
                           {"mass", "p", "$p$"},
                           {"penalty"},
                           {"exact_penalty", "exact penalty"}}};
  for (const std::size_t a : columns) {
    const OccamColumn& column = report.columns[a];
    const auto shown = [&](const Quantity& penalty) {
      return brief ? rounded_up(penalty) : penalty;
    };
    table.rows.push_back({analysis.matrix.name(a), analysis.matrix.errors(a), analysis.chosen[a],
                          column.mass, shown(column.penalty), shown(column.exact_penalty)});
  }
  return table;
}

void write_guarantees(std::ostream& out, const Guarantees& guarantees, Format format) {
  const Table table = guarantees_table(guarantees, true);
  const std::string intervals = quantile_intervals(guarantees);
  if (format == Format::latex) {
    return write_captioned(
        out, table,
        fmt::format(
            "The overfitting that is exceeded with probability at most ${}$, rounded up. Occam's "
            "values are means over the chosen classifier.{}",
            exact_text(guarantees.eta), intervals));
  }
  out << fmt::format(
      "\nThe overfitting that is exceeded with probability at most {}, rounded up:\n",
      exact_text(guarantees.eta));
  write_table(out, table, format);
  if (!intervals.empty()) write_paragraph(out, intervals.substr(1));
  if (guarantees.occam.has_value() || guarantees.exact_occam.has_value()) {
    out << fmt::format("Occam's are means over the chosen column, with the {} prior.\n",
                       guarantees.prior == "masses" ? "given" : guarantees.prior);
  }
}

void write_occam(std::ostream& out, const OccamReport& report, const Analysis& analysis,
                 Format format) {
  const Table table = occam_table(report, analysis, true);
  if (format == Format::latex) {
    return write_captioned(
        out, table,
        fmt::format("Occam's penalties at $\\eta = {}$, rounded up, for {} of the {} columns.",
                    exact_text(report.eta), table.rows.size(), report.columns.size()));
  }
  out << '\n';
  write_paragraph(out, occam_sentences(report));
  write_table(out, table, format);
  if (table.rows.size() < report.columns.size()) {
    out << fmt::format("JSON and CSV list all {} columns.\n", report.columns.size());
  }
}

}  // namespace overfit
