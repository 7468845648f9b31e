#include "overfit/io/write_closed_form.hpp"

#include <fmt/core.h>

#include <ostream>

#include "families/family_limits.hpp"
#include "io/write/escape.hpp"
#include "io/write/json.hpp"
#include "io/write/record.hpp"

namespace overfit {
namespace {

Quantity exact_or_absent(const std::optional<Rational>& value) {
  return value ? Quantity(*value) : Quantity();
}

Quantity splitting_at(const ClosedFormPoint& point) {
  if (!point.uniform || point.overfitting == 0) return {};
  return Rational(*point.uniform / point.overfitting);
}

std::string chain_column_name(long column) { return fmt::format("a{}", column + 1); }

Json closed_form_json(const Model& model, const ClosedForm& result) {
  // Past 2^53 a JSON reader may round an integer in silence.
  const Integer classifiers = model.classifiers();
  Json json = {
      {"format", json_format_version},
      {"model", model.name()},
      {"parameters", model.parameters()},
      {"objects", model.objects()},
      {"train", result.split.train()},
      {"classifiers", classifiers <= Integer(1) << 53 ? Json(classifiers.get_si()) : Json()},
      {"classifiers_in_full", classifiers.get_str()},
      {"rule", result.rule},
      {"partitions", result.split.partitions().get_str()},
      {"curve", Json::array()},
      {"ccv", as_json(exact_or_absent(result.ccv))},
      {"mean_overfitting", as_json(exact_or_absent(result.mean_overfitting))},
      {"chosen", nullptr}};
  for (const ClosedFormPoint& point : result.curve) {
    json["curve"].push_back({{"eps", as_json(point.eps)},
                             {"overfitting", as_json(point.overfitting)},
                             {"uniform", as_json(exact_or_absent(point.uniform))},
                             {"splitting", as_json(splitting_at(point))}});
  }
  for (long column = 0; column < std::ssize(result.chosen); ++column) {
    json["chosen"].push_back({{"name", chain_column_name(column)},
                              {"errors", model.least_errors() + column},
                              {"probability", as_json(result.chosen[column])}});
  }
  return json;
}

Table closed_form_curve(const ClosedForm& result, bool with_uniform) {
  Table table{
      .headings = {{"eps", "", "$\\varepsilon$"}, {"overfitting", "R", "$R_\\varepsilon$"}}};
  if (with_uniform) table.headings.insert(table.headings.end(), {{"uniform"}, {"splitting"}});
  for (const ClosedFormPoint& point : result.curve) {
    auto& row = table.rows.emplace_back(1, Unrounded{point.eps});
    row.emplace_back(Quantity(point.overfitting));
    if (!with_uniform) continue;
    row.emplace_back(exact_or_absent(point.uniform));
    row.emplace_back(splitting_at(point));
  }
  return table;
}

void write_closed_form_text(std::ostream& out, const Model& model, const ClosedForm& result,
                            const Table& curve) {
  write_record(
      out,
      {{{"model"}, model.name()},
       {{"objects"}, model.objects()},
       {{"train"}, result.split.train()},
       {{"classifiers"}, rough_count(model.classifiers())},
       {{"rule"}, result.rule},
       {{"ccv", "CCV"}, exact_or_absent(result.ccv)},
       {{"mean_overfitting", "mean overfitting"}, exact_or_absent(result.mean_overfitting)}},
      Format::text);
  out << '\n';
  write_table(out, curve, Format::text);
  if (result.chosen.empty()) return;

  const long shown = std::min<long>(std::ssize(result.chosen), 10);
  Table chosen{.headings = {{"name", "column"}, {"errors"}, {"probability", "chosen"}}};
  for (long column = 0; column < shown; ++column) {
    chosen.rows.push_back({chain_column_name(column), model.least_errors() + column,
                           Quantity(result.chosen[column])});
  }
  out << '\n';
  write_table(out, chosen, Format::text);
  if (shown < std::ssize(result.chosen)) {
    out << fmt::format("JSON lists all {} columns.\n", result.chosen.size());
  }
}

}  // namespace

void write_closed_form(std::ostream& out, const Model& model, const ClosedForm& result,
                       Format format) {
  if (format == Format::json) return write_json(out, closed_form_json(model, result));
  if (format == Format::csv) return write_table(out, closed_form_curve(result, true), format);
  const Table curve = closed_form_curve(result, !result.curve.empty() && result.curve[0].uniform);
  if (format == Format::text) return write_closed_form_text(out, model, result, curve);
  if (format != Format::latex) refuse_format(format, "a closed form");

  std::string parameters;
  for (const auto& [name, value] : model.parameters()) {
    parameters += fmt::format(", {} {}", name, value);
  }
  out << "\\begin{table}\n\\centering\n";
  write_table(out, curve, format);
  out << fmt::format(
      "\\caption{{The probability of overfitting for the model {}, with $L = {}$, $\\ell = {}$ and "
      "the {} rule, rounded to four digits.}}\n\\end{{table}}\n",
      escape_latex(model.name() + parameters), model.objects(), result.split.train(),
      escape_latex(result.rule));
}

}  // namespace overfit
