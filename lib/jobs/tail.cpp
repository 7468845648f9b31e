#include <fmt/core.h>

#include <algorithm>

#include "io/write/number_text.hpp"
#include "io/write/record.hpp"
#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/session.hpp"
#include "overfit/exact/hypergeometric.hpp"
#include "overfit/jobs/formulas.hpp"

namespace overfit::jobs {
namespace {

using Side = TailRequest::Side;

struct TailSide {
  Side side;
  std::string name;
  const char* relation;
  const char* latex_relation;
  Rational (*probability)(Split, long, long);
};

/// In the order of `Side`.
const std::vector<TailSide>& tail_sides() {
  static const std::vector<TailSide> sides{
      {Side::lower, "lower", "<=", "\\le", hypergeometric_lower_tail},
      {Side::upper, "upper", ">", ">", hypergeometric_upper_tail},
      {Side::point, "point", "=", "=", hypergeometric_mass}};
  return sides;
}

Options tail_options(TailRequest& request) {
  return {option({"objects", "L", "Objects in all"}, request.objects).required(),
          option({"train", "N", "Objects in training, l"}, request.train).required(),
          option({"errors", "M", "The classifier's errors on all objects, m"}, request.errors)
              .required(),
          option({"at", "Z", "The threshold z"}, request.at),
          option({"eps", "E", "Take z = l (m - E k) / L, so that s <= z means overfitting by E"},
                 request.eps),
          option({"side", "SIDE", "lower: P[s <= z] (default); upper: P[s > z]; point: P[s = z]"},
                 request.side,
                 [](const std::string& name) { return entry_named(tail_sides(), name).side; }),
          option({"coverage", "C", "The least probability in the figure's band (default: 0.99)"},
                 request.coverage),
          figures_option(request.figures, "the mass, and its band on the (m, s) plane,")};
}

std::vector<Figure> drawn_tail(const TailRequest& request, Split split, TailFigureOptions event) {
  if (!request.figures && !request.coverage) return {};
  event.run = request.run;
  event.coverage = request.coverage.value_or(event.coverage);
  std::vector<Figure> figures = tail_figures(split, *request.errors, event);
  if (request.figures) save_figures(figures, *request.figures, request.force);
  return figures;
}

}  // namespace

Answer<Tail> run(TailRequest request) {
  Session session(request, tail_options(request));
  const Split split(Objects{*request.objects}, Train{*request.train});
  const long errors = *request.errors;
  const bool only_figures = !request.at && !request.eps && !request.side && request.figures;
  if (request.at.has_value() == request.eps.has_value() && !only_figures) {
    throw InputError(Note("options_clash", "give one of `at` and `eps`"));
  }
  session.start(figure_files({"mass", "band"}));
  if (only_figures) {
    return session.answer(Tail{.figures = drawn_tail(request, split, {})},
                          [](std::ostream&, const Tail&, Format) {});
  }

  const TailSide& side = tail_sides()[static_cast<std::size_t>(request.side.value_or(Side::lower))];
  const Rational z =
      request.at ? *request.at
                 : split.train() * (errors - *request.eps * split.control()) / split.objects();
  // Past either end of 0..l all thresholds are alike. The tails at z are those at its floor, but s
  // never equals a fraction.
  const long at = std::clamp(floor(z), Integer(-1), Integer(split.train() + 1)).get_si();
  const bool is_impossible = side.side == Side::point && z.get_den() != 1;
  TailFigureOptions event;
  if (side.side != Side::lower) event.marked_from = side.side == Side::upper ? at + 1 : at;
  if (side.side != Side::upper) event.marked_to = at;
  Tail tail{.figures = drawn_tail(request, split, is_impossible ? TailFigureOptions() : event)};
  tail.probability = is_impossible ? Rational(0) : side.probability(split, errors, at);

  std::vector<Field> fields{
      {{"objects"}, split.objects()}, {{"train"}, split.train()}, {{"errors"}, errors}};
  if (request.eps) fields.push_back({{"eps", "", "$\\varepsilon$"}, Unrounded{*request.eps}});
  fields.push_back({{"at", "threshold"}, Unrounded{z}});
  fields.push_back({{"side"}, side.name});
  fields.push_back({{"probability", fmt::format("P[s {} {}]", side.relation, exact_text(z)),
                     fmt::format("$P[s {} z]$", side.latex_relation)},
                    tail.probability});
  return session.answer(std::move(tail), [fields](std::ostream& out, const Tail&, Format format) {
    write_record(out, fields, format);
  });
}

Form tail_form(const std::string& /*kind*/) { return make_form(tail_options); }

}  // namespace overfit::jobs
