#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "analysis/losses.hpp"
#include "io/write/columns.hpp"
#include "io/write/number_text.hpp"
#include "io/write/occam_parts.hpp"
#include "io/write/paragraph.hpp"

namespace overfit {
namespace {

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
    if (is_wide(value))
      text += fmt::format(" The value for {} certainly lies from {}.", name, ends_text(value));
    if (!is_estimate(value)) continue;
    text += fmt::format(" With confidence {}, the value for {} lies from {}.",
                        exact_text(value.estimate().confidence), name, ends_text(value));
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
  for (const auto& column : guarantee_columns()) {
    const Quantity value = column.value(guarantees);
    if (brief && !value.has_value()) continue;
    table.headings.push_back(column.heading);
    table.rows[0].emplace_back(brief ? rounded_up(value) : value);
  }
  return table;
}

Table full_guarantees_table(const Analysis& analysis) {
  Table table = guarantees_table(*analysis.guarantees, false);
  const std::vector<UserBound>& own = analysis.options.bound_options.user_bounds;
  for (const BoundGuarantee& promise : analysis.guarantees->bounds) {
    table.headings.push_back({promise.name});
    table.rows[0].emplace_back(promise.value);
    if (std::ranges::count(own, promise.name, &UserBound::name) == 0) continue;
    table.headings.push_back({promise.name + "_violated"});
    table.rows[0].emplace_back(promise.is_violated ? 1L : 0L);
  }
  return table;
}

LongTable occam_table(const Analysis& analysis, bool brief) {
  const std::vector<std::size_t> few = most_chosen_columns(analysis, 5);
  const auto row = [&analysis, few, brief](std::size_t i) {
    const std::size_t a = brief ? few[i] : i;
    const auto& [mass, penalty, exact_penalty] = analysis.occam->columns[a];
    const auto shown = [&](const Quantity& value) { return brief ? rounded_up(value) : value; };
    return std::vector<Cell>{analysis.matrix.name(a), analysis.matrix.errors(a),
                             analysis.chosen[a],      mass,
                             shown(penalty),          shown(exact_penalty)};
  };
  return {{{"name", "column"},
           {"errors"},
           {"probability", "q", "$q$"},
           {"mass", "p", "$p$"},
           {"penalty"},
           {"exact_penalty", "exact penalty"}},
          brief ? few.size() : analysis.occam->columns.size(),
          row};
}

void write_guarantees(std::ostream& out, const Guarantees& guarantees, Format format) {
  const Table table = guarantees_table(guarantees, true);
  const std::string intervals = quantile_intervals(guarantees);
  if (format == Format::latex) {
    return write_captioned(
        out << '\n', table,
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

void write_bound_guarantees(std::ostream& out, const Guarantees& guarantees, Format format) {
  Table table{.rows = {{}}};
  for (const auto& [name, value, is_violated] : guarantees.bounds) {
    if (!value.has_value()) continue;
    table.headings.push_back({name});
    table.rows[0].push_back(marked_if(is_violated, rounded_up(value)));
  }
  if (table.headings.empty()) return;
  const std::string title = "The same by each combinatorial bound";
  if (format == Format::latex)
    return write_captioned(out << '\n', table, title + "." + dagger_sentence(table));
  write_table(out << '\n' << title << ":\n", table, format);
  out << wrong_side_line(table);
}

void write_occam(std::ostream& out, const Analysis& analysis, Format format) {
  const OccamReport& report = *analysis.occam;
  const LongTable table = occam_table(analysis, true);
  if (format == Format::latex) {
    return write_captioned(
        out << '\n', table,
        fmt::format("Occam's penalties at $\\eta = {}$, rounded up, for {} of the {} columns.",
                    exact_text(report.eta), table.size, report.columns.size()));
  }
  out << '\n';
  write_paragraph(out, occam_sentences(report));
  write_table(out, table, format);
  if (table.size < report.columns.size()) {
    out << fmt::format("JSON and CSV list all {} columns.\n", report.columns.size());
  }
}

}  // namespace overfit
