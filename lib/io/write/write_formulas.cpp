#include "overfit/io/write_formulas.hpp"

#include <fmt/core.h>

#include <ostream>
#include <string>
#include <vector>

#include "exact/quote.hpp"
#include "io/write/escape.hpp"
#include "io/write/json.hpp"
#include "io/write/number_text.hpp"
#include "io/write/paragraph.hpp"
#include "io/write/table.hpp"

namespace overfit {
namespace {

struct FormulaLine {
  const char* key;
  /// How text and LaTeX name it. {0} stands for the column, and {1} for its training errors.
  const char* text;
  const char* latex;
  const Formula& formula;
  std::string name;
  std::string train_errors;
};

std::vector<FormulaLine> formula_lines(const Formulas& formulas) {
  std::vector<FormulaLine> lines{
      {"ccv", "CCV", "\\mathrm{{CCV}}", formulas.ccv},
      {"mean_overfitting", "E delta", "\\mathrm{{E}}\\,\\delta", formulas.mean_overfitting}};
  for (std::size_t a = 0; a < formulas.chosen.size(); ++a) {
    lines.push_back(
        {"chosen", "q({0})", "q(\\mbox{{{0}}})", formulas.chosen[a], formulas.matrix.name(a)});
  }
  for (const auto& [column, errors, probability] : formulas.outcomes) {
    lines.push_back({"outcome", "P[{0}, s = {1}]", "\\mathrm{{P}}[\\mbox{{{0}}},\\ s = {1}]",
                     probability, formulas.matrix.name(column), std::to_string(errors)});
  }
  return lines;
}

void write_formulas_as_json(std::ostream& out, const Formulas& formulas, std::optional<Split> at) {
  const auto with = [&](Json record, const Formula& probability) {
    record["probability"] = formula_text(probability);
    if (at) record["value"] = as_json(probability.at(*at));
    return record;
  };
  LongLists lists;
  Json object = {{"format", json_format_version},
                 {"classifiers", formulas.chosen.size()},
                 {"rule", formulas.rule},
                 {"least_objects", formulas.ccv.least_objects},
                 {"ccv", formula_text(formulas.ccv)},
                 {"mean_overfitting", formula_text(formulas.mean_overfitting)}};
  if (at) {
    object["at"] = {{"train", at->train()},
                    {"control", at->control()},
                    {"ccv", as_json(formulas.ccv.at(*at))},
                    {"mean_overfitting", as_json(formulas.mean_overfitting.at(*at))}};
  }
  object["chosen"] = lists.list(formulas.chosen.size(), [&](std::size_t a) {
    return with({{"name", formulas.matrix.name(a)}, {"errors", formulas.matrix.errors(a)}},
                formulas.chosen[a]);
  });
  object["outcomes"] = lists.list(formulas.outcomes.size(), [&](std::size_t i) {
    const auto& [column, errors, probability] = formulas.outcomes[i];
    return with({{"name", formulas.matrix.name(column)}, {"train_errors", errors}}, probability);
  });
  write_json(out, object, lists);
}

void write_formulas_as_csv(std::ostream& out, const Formulas& formulas, std::optional<Split> at) {
  Table table{
      .headings = {{"quantity"}, {"name"}, {"train_errors"}, {"formula"}, {"least_objects"}}};
  if (at) table.headings.push_back({"value"});
  for (const FormulaLine& line : formula_lines(formulas)) {
    table.rows.push_back({line.key, line.name, line.train_errors, formula_text(line.formula),
                          line.formula.least_objects});
    if (at) table.rows.back().emplace_back(Quantity(line.formula.at(*at)));
  }
  write_table(out, table, Format::csv);
}

void write_formulas_as_text(std::ostream& out, const Formulas& formulas, std::optional<Split> at) {
  write_paragraph(
      out,
      fmt::format(
          "The rule is {}. Every column is right on all further objects. The formulas "
          "hold for l, k >= 1 with l + k >= {}.{}",
          formulas.rule, formulas.ccv.least_objects,
          at ? fmt::format(" The values are at l = {}, k = {}.", at->train(), at->control()) : ""));
  out << '\n';
  for (const FormulaLine& line : formula_lines(formulas)) {
    out << fmt::format(fmt::runtime(line.text), printable(line.name), line.train_errors) << " = "
        << formula_text(line.formula) << '\n';
    if (at) out << "  = " << full_text(line.formula.at(*at)) << '\n';
  }
}

void write_formulas_as_latex(std::ostream& out, const Formulas& formulas, std::optional<Split> at) {
  out << fmt::format(
      "\\begin{{flushleft}}\nThe rule is {}, $\\ell, k \\ge 1$, $\\ell + k \\ge {}$, and "
      "$x^{{\\underline{{j}}}} = x (x - 1) \\cdots (x - j + 1)$.\n",
      escape_latex(formulas.rule), formulas.ccv.least_objects);
  if (at)
    out << fmt::format("Values at $\\ell = {}$, $k = {}$ follow.\n", at->train(), at->control());
  for (const FormulaLine& line : formula_lines(formulas)) {
    out << "\n\\smallskip $\\displaystyle "
        << fmt::format(fmt::runtime(line.latex), escape_latex(line.name), line.train_errors)
        << " = " << formula_latex(line.formula) << '$'
        << (at ? "; " + latex_text(line.formula.at(*at)) : "") << '\n';
  }
  out << "\\end{flushleft}\n";
}

}  // namespace

void write_formulas(std::ostream& out, const Formulas& formulas, Format format,
                    std::optional<Split> at) {
  // Refuses a split before anything is written.
  if (at) static_cast<void>(formulas.ccv.at(*at));
  switch (format) {
    case Format::text:
      return write_formulas_as_text(out, formulas, at);
    case Format::json:
      return write_formulas_as_json(out, formulas, at);
    case Format::csv:
      return write_formulas_as_csv(out, formulas, at);
    case Format::latex:
      return write_formulas_as_latex(out, formulas, at);
    default:
      refuse_format(format, "formulas");
  }
}

}  // namespace overfit
