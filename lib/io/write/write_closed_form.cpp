#include "overfit/io/write_closed_form.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "analysis/quantities.hpp"
#include "families/family_limits.hpp"
#include "io/write/escape.hpp"
#include "io/write/json.hpp"
#include "io/write/record.hpp"

namespace overfit {
namespace {

Quantity exact_or_absent(const std::optional<Rational>& value) {
  return value ? Quantity(*value) : Quantity();
}

LongTable closed_form_curve(const ClosedForm& result, bool with_uniform) {
  std::vector<Heading> headings{{"eps", "", "$\\varepsilon$"},
                                {"overfitting", "R", "$R_\\varepsilon$"}};
  if (with_uniform) headings.insert(headings.end(), {{"uniform"}, {"splitting"}});
  return {headings, result.curve.size(), [&result, with_uniform](std::size_t i) {
            const ClosedFormPoint& point = result.curve[i];
            const Quantity uniform = exact_or_absent(point.uniform);
            std::vector<Cell> row{Unrounded{point.eps}, Quantity(point.overfitting)};
            if (with_uniform)
              row.insert(row.end(), {uniform, quotient(uniform, point.overfitting)});
            return row;
          }};
}

LongTable chain_choices(const Model& model, const ClosedForm& result) {
  return {{{"name", "column"}, {"errors"}, {"probability", "chosen"}},
          result.chosen.size(),
          [&](std::size_t a) {
            return std::vector<Cell>{fmt::format("a{}", a + 1),
                                     model.least_errors() + static_cast<long>(a),
                                     Quantity(result.chosen[a])};
          }};
}

Json closed_form_json(const Model& model, const ClosedForm& result, LongLists& lists) {
  // Past 2^53 a JSON reader may round an integer in silence.
  const Integer classifiers = model.classifiers();
  return {{"format", json_format_version},
          {"model", model.name()},
          {"parameters", model.parameters()},
          {"objects", model.objects()},
          {"train", result.split.train()},
          {"classifiers", classifiers <= Integer(1) << 53 ? Json(classifiers.get_si()) : Json()},
          {"classifiers_in_full", classifiers.get_str()},
          {"rule", result.rule},
          {"partitions", result.split.partitions().get_str()},
          {"curve", lists.records(closed_form_curve(result, true))},
          {"ccv", as_json(exact_or_absent(result.ccv))},
          {"mean_overfitting", as_json(exact_or_absent(result.mean_overfitting))},
          {"chosen", result.chosen.empty() ? Json() : lists.records(chain_choices(model, result))}};
}

void write_closed_form_text(std::ostream& out, const Model& model, const ClosedForm& result,
                            const LongTable& curve) {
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

  LongTable chosen = chain_choices(model, result);
  chosen.size = std::min<std::size_t>(chosen.size, 10);
  out << '\n';
  write_table(out, chosen, Format::text);
  if (chosen.size < result.chosen.size()) {
    out << fmt::format("JSON lists all {} columns.\n", result.chosen.size());
  }
}

}  // namespace

void write_closed_form(std::ostream& out, const Model& model, const ClosedForm& result,
                       Format format) {
  LongLists lists;
  if (format == Format::json) return write_json(out, closed_form_json(model, result, lists), lists);
  if (format == Format::csv) return write_table(out, closed_form_curve(result, true), format);
  const LongTable curve =
      closed_form_curve(result, !result.curve.empty() && result.curve[0].uniform);
  if (format == Format::text) return write_closed_form_text(out, model, result, curve);
  if (format != Format::latex) refuse_format(format, "a closed form");

  std::string parameters;
  for (const auto& [name, value] : model.parameters()) {
    parameters += fmt::format(", {} {}", name, value);
  }
  write_captioned(out, curve,
                  fmt::format("The probability of overfitting for the model {}, with $L = {}$, "
                              "$\\ell = {}$ and the {} rule, rounded to four digits.",
                              escape_latex(model.name() + parameters), model.objects(),
                              result.split.train(), escape_latex(result.rule)));
}

}  // namespace overfit
