#include "overfit/families/model.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/amounts.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "io/write/screen_rows.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/io/write_closed_form.hpp"
#include "overfit/io/write_matrix.hpp"

namespace overfit::cli {
namespace {

Options closed_form_options() {
  return Options{
             {"--train", "N", "Objects in training, l (default: half of them, rounded down)"},
             {"--eps", "LIST",
              "The event is delta >= eps. 'all' is every attainable value in [0, 1] (default: at "
              "most 201 of those)"},
             {"--rule", "NAME", "pessimistic (default), optimistic, first, random or discrepancy"},
             {"--only", "PART", "overfitting: skip the uniform functional"},
             {"--max-work", "TIME", "Refuse a formula estimated to take longer (default: 1000 s)"},
         } +
         format_option() + threads_option();
}

std::vector<Rational> chosen_model_eps(const Arguments& arguments, Split split) {
  if (!arguments.has("--eps")) return default_eps(split);
  return arguments.text("--eps") == "all" ? attainable_eps(split) : arguments.rationals("--eps");
}

void print_closed_form(const Model& model, const Arguments& arguments, Console& console) {
  if (arguments.has("--max-classifiers")) {
    throw InputError("--max-classifiers limits the matrix, which --closed-form does not build");
  }
  if (arguments.has("--only") && arguments.text("--only") != "overfitting") {
    throw InputError("--only: the one part of a closed form to keep is 'overfitting'");
  }
  const Format format = chosen_format(arguments);
  const Split split(Objects{model.objects()},
                    Train{arguments.optional_integer("--train").value_or(model.objects() / 2)});
  const Rule rule =
      arguments.has("--rule") ? arguments.parsed("--rule", Rule::named) : Rule::pessimistic();
  ClosedFormOptions options{.uniform = !arguments.has("--only"),
                            .run = chosen_run_control(arguments, console)};
  if (arguments.has("--max-work")) {
    options.max_work_seconds = arguments.parsed("--max-work", parse_seconds);
  }
  ClosedForm result = model.closed_form(split, rule, chosen_model_eps(arguments, split), options);
  if (!arguments.has("--eps") && (format == Format::text || format == Format::latex)) {
    const std::vector<ClosedFormPoint> curve = std::exchange(result.curve, {});
    const auto probability = [&](std::size_t row) { return curve[row].overfitting; };
    for (const std::size_t row : rows_for_a_screen(curve.size(), probability)) {
      result.curve.push_back(curve[row]);
    }
  }
  write_closed_form(console.out(), model, result, format);
}

void print_model_matrix(const Model& model, const Arguments& arguments, Console& console) {
  for (const Option& option : closed_form_options()) {
    if (arguments.has(option.name)) throw InputError(option.name + " needs --closed-form");
  }
  ModelMatrixOptions options{.run = console.run_control()};
  if (const auto limit = arguments.optional_integer("--max-classifiers")) {
    if (*limit < 1) throw InputError(fmt::format("--max-classifiers: {} is less than 1", *limit));
    options.max_classifiers = *limit;
  }
  write_matrix(console.out(), model.matrix(options));
}

ExitStatus run_model(const ModelKind& kind, const Arguments& arguments, Console& console) {
  std::map<std::string, long> parameters;
  for (const ModelParameter& parameter : kind.parameters) {
    if (const auto value = arguments.optional_integer("--" + parameter.name)) {
      parameters[parameter.name] = *value;
    }
  }
  const Model model(kind.name, Objects{arguments.integer("--objects")}, parameters);
  (arguments.has("--closed-form") ? print_closed_form : print_model_matrix)(model, arguments,
                                                                            console);
  return exit_done;
}

Command command_for_model(const ModelKind& kind) {
  std::string example = fmt::format("overfit model {} --objects 20", kind.name);
  for (const auto& [name, value] : kind.example) example += fmt::format(" --{} {}", name, value);
  Options options{{"--objects", "L", "Objects in all", true}};
  for (const ModelParameter& parameter : kind.parameters) {
    options.push_back({"--" + parameter.name, "N", parameter.meaning, parameter.required});
  }
  options.push_back({"--max-classifiers", "N",
                     fmt::format("Refuse a matrix with more columns (default: {})",
                                 ModelMatrixOptions{}.max_classifiers)});
  options.push_back({"--closed-form", "", "Give exact results by formula, in place of the matrix"});
  return {.name = kind.name,
          .summary = kind.summary,
          .example = example + " | overfit analyze -",
          .options = options + closed_form_options(),
          .run = [kind](const Arguments& arguments, Console& console) {
            return run_model(kind, arguments, console);
          }};
}

Command model_command() {
  Command command{
      .name = "model",
      .summary = "A model family: its error matrix, or its exact results in closed form",
      .example =
          "overfit model unimodal-chain --objects 20 --core 2 --length 8 | overfit analyze -\n"
          "overfit model ball --objects 2000 --errors 200 --radius 30 --closed-form"};
  for (const ModelKind& kind : model_kinds())
    command.subcommands.push_back(command_for_model(kind));
  return command;
}

const Registration model_registration(model_command);

}  // namespace
}  // namespace overfit::cli
