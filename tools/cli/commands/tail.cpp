#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/figure_options.hpp"
#include "exact/quote.hpp"
#include "io/write/number_text.hpp"
#include "io/write/record.hpp"
#include "overfit/exact/hypergeometric.hpp"
#include "overfit/io/figure.hpp"

namespace overfit::cli {
namespace {

struct TailSide {
  const char* name;
  const char* relation;
  const char* latex_relation;
  Rational (*probability)(Split, long, long);
};

TailSide tail_side_named(const std::string& name) {
  for (const TailSide& side : {TailSide{"lower", "<=", "\\le", hypergeometric_lower_tail},
                               TailSide{"upper", ">", ">", hypergeometric_upper_tail},
                               TailSide{"point", "=", "=", hypergeometric_mass}}) {
    if (name == side.name) return side;
  }
  throw InputError(fmt::format("{} is not one of lower, upper, point", quote(name)));
}

void draw_tail(const Arguments& arguments, Console& console, Split split, long errors,
               TailFigureOptions options) {
  options.run = console.run_control();
  if (arguments.has("--coverage")) options.coverage = arguments.rational("--coverage");
  if (const auto folder = chosen_figure_folder(arguments)) {
    save_figures(tail_figures(split, errors, options), *folder);
  }
}

ExitStatus run_tail(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments);
  const Split split(Objects{arguments.integer("--objects")}, Train{arguments.integer("--train")});
  const long errors = arguments.integer("--errors");
  const TailSide side = arguments.has("--side") ? arguments.parsed("--side", tail_side_named)
                                                : tail_side_named("lower");
  if (arguments.has("--coverage") && !arguments.has("--figures")) {
    throw InputError("--coverage needs --figures");
  }
  if (arguments.has("--at") == arguments.has("--eps")) {
    if (arguments.has("--at") || arguments.has("--side") || !arguments.has("--figures")) {
      throw InputError("give one of --at and --eps");
    }
    draw_tail(arguments, console, split, errors, {});
    return exit_done;
  }

  std::vector<Field> fields{
      {{"objects"}, split.objects()}, {{"train"}, split.train()}, {{"errors"}, errors}};
  Rational z;
  if (arguments.has("--eps")) {
    const Rational eps = arguments.rational("--eps");
    fields.push_back({{"eps", "", "$\\varepsilon$"}, Unrounded{eps}});
    z = split.train() * (errors - eps * split.control()) / split.objects();
  } else {
    z = arguments.rational("--at");
  }
  // Past either end of 0..l all thresholds are alike.
  const long at = std::clamp(floor(z), Integer(-1), Integer(split.train() + 1)).get_si();
  // The tails at z are those at its floor, but s never equals a fraction.
  const bool impossible = side.probability == hypergeometric_mass && z.get_den() != 1;
  TailFigureOptions event;
  if (side.probability == hypergeometric_upper_tail) {
    event.marked_from = at + 1;
  } else if (!impossible) {
    event.marked_to = at;
    if (side.probability == hypergeometric_mass) event.marked_from = at;
  }
  draw_tail(arguments, console, split, errors, event);
  Rational probability = side.probability(split, errors, at);
  if (impossible) probability = 0;

  const std::string threshold = exact_text(z);
  fields.push_back({{"at", "threshold"}, Unrounded{z}});
  fields.push_back({{"side"}, side.name});
  fields.push_back({{"probability", fmt::format("P[s {} {}]", side.relation, threshold),
                     fmt::format("$P[s {} z]$", side.latex_relation)},
                    Quantity(probability)});
  write_record(console.out(), fields, format);
  return exit_done;
}

Command tail_command() {
  return {
      .name = "tail",
      .summary = "The exact law of s, the training errors of one classifier (hypergeometric)",
      .example =
          "overfit tail --objects 200 --train 100 --errors 51 --eps 0.05\n"
          "overfit tail --objects 200 --train 100 --errors 50 --figures figures",
      .options =
          Options{
              {"--objects", "L", "Objects in all", true},
              {"--train", "N", "Objects in training, l", true},
              {"--errors", "M", "The classifier's errors on all objects, m", true},
              {"--at", "Z", "The threshold z"},
              {"--eps", "E", "Take z = l (m - E k) / L, so that s <= z means overfitting by E"},
              {"--side", "SIDE", "lower: P[s <= z] (default); upper: P[s > z]; point: P[s = z]"},
              {"--coverage", "C", "The least probability in the figure's band (default: 0.99)"},
          } +
          figures_option("the mass, and its band on the (m, s) plane,") + format_option(),
      .run = run_tail};
}

const Registration tail_registration(tail_command);

}  // namespace
}  // namespace overfit::cli
