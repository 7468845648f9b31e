#include <fmt/core.h>

#include "bounds/conditions.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "exact/quote.hpp"
#include "io/write/record.hpp"
#include "overfit/bounds/classical.hpp"
#include "overfit/graph/capacity.hpp"

namespace overfit::cli {
namespace {

using BoundFields = std::vector<Field>;

Integer chosen_count(const Arguments& arguments) {
  if (!arguments.has("--count")) return 1;
  return arguments.parsed("--count", [](const std::string& text) {
    const Rational count = parse_rational(text);
    if (count.get_den() != 1)
      throw InputError(fmt::format("{} is not a whole number", quote(text)));
    return Integer(count.get_num());
  });
}

/// --train, or else the size that `inverse` finds for --eps. Starts the fields.
template <typename Inverse>
Train given_or_least_train(const Arguments& arguments, BoundFields& fields, Inverse inverse) {
  if (arguments.has("--train") == arguments.has("--eps")) {
    throw InputError("give one of --train, for the bound, and --eps, for the size that it needs");
  }
  fields.push_back({{"eta", "", "$\\eta$"}, Unrounded{arguments.rational("--eta")}});
  if (arguments.has("--train")) {
    fields.push_back({{"train"}, arguments.integer("--train")});
    return {arguments.integer("--train")};
  }
  const Rational eps = arguments.rational("--eps");
  const long train = inverse(eps);
  fields.push_back({{"eps", "", "$\\varepsilon$"}, Unrounded{eps}});
  fields.push_back({{"train", "least train"}, train});
  return {train};
}

Split split_with_control(const Arguments& arguments, Train train) {
  return {train, Control{arguments.optional_integer("--control").value_or(train.count)}};
}

void refuse_unequal_control(const Arguments& arguments, Train train, const char* what) {
  if (arguments.has("--control")) check_equal_halves(split_with_control(arguments, train), what);
}

Rational chosen_error_rate(const Arguments& arguments) {
  if (arguments.has("--train-errors")) {
    throw InputError("--train-errors needs --train; with --eps give --train-error-rate");
  }
  return arguments.has("--train-error-rate") ? arguments.rational("--train-error-rate") : 0;
}

long chosen_train_errors(const Arguments& arguments, Train train) {
  if (arguments.has("--train-errors") == arguments.has("--train-error-rate")) {
    throw InputError("give one of --train-errors and --train-error-rate");
  }
  if (arguments.has("--train-errors")) return arguments.integer("--train-errors");
  const Rational rate = arguments.rational("--train-error-rate");
  check_train_error_rate(rate);
  return floor(rate * train.count).get_si();
}

BoundFields finite_fields(const Arguments& arguments, Console& /*console*/) {
  const Integer count = chosen_count(arguments);
  const Rational eta = arguments.rational("--eta");
  BoundFields fields{{{"count"}, Unrounded{count}}};
  const Train train = given_or_least_train(
      arguments, fields, [&](const Rational& eps) { return finite_train_size(eps, count, eta); });
  refuse_unequal_control(arguments, train, "this bound, unlike Serfling's,");
  fields.push_back({{"penalty"}, Quantity(finite_penalty(train, count, eta))});
  return fields;
}

BoundFields capacity_fields(const Arguments& arguments, Console& /*console*/) {
  const long capacity = arguments.integer("--capacity");
  const Rational eta = arguments.rational("--eta");
  BoundFields fields{{{"capacity"}, capacity}};
  const Train train = given_or_least_train(arguments, fields, [&](const Rational& eps) {
    return capacity_train_size(eps, capacity, eta);
  });
  refuse_unequal_control(arguments, train, "this bound, unlike Serfling's,");
  fields.push_back({{"penalty"}, Quantity(capacity_penalty(train, capacity, eta))});
  return fields;
}

BoundFields sauer_fields(const Arguments& arguments, Console& console) {
  if (arguments.has("--capacity") == arguments.has("--count")) {
    throw InputError("give one of --capacity, for the bound, and --count, for the least capacity");
  }
  const Objects objects{arguments.integer("--objects")};
  BoundFields fields{{{"objects"}, objects.count}};
  const bool inverse = arguments.has("--count");
  if (inverse) fields.push_back({{"count"}, Unrounded{chosen_count(arguments)}});
  const long capacity =
      inverse ? least_capacity(objects, chosen_count(arguments)) : arguments.integer("--capacity");
  fields.push_back({{"capacity", inverse ? "least capacity" : ""}, capacity});
  fields.push_back({{"sauer", "Sauer's sum"}, Unrounded{sauer_sum(objects.count, capacity)}});
  const auto where_it_applies = [&](const auto& bound) {
    try {
      return Quantity(bound());
    } catch (const InputError& condition) {
      console.note(condition.what());
      return Quantity();
    }
  };
  fields.push_back({{"factorial", "1.5 L^h / h!", "$1.5 L^h / h!$"},
                    where_it_applies([&] { return sauer_factorial_bound(objects, capacity); })});
  fields.push_back({{"exponential", "(e L / h)^h", "$(e L / h)^h$"},
                    where_it_applies([&] { return sauer_exponential_bound(objects, capacity); })});
  return fields;
}

BoundFields serfling_fields(const Arguments& arguments, Console& /*console*/) {
  const Integer count = chosen_count(arguments);
  BoundFields fields{{{"count"}, Unrounded{count}}};
  if (arguments.has("--train") + arguments.has("--eps") + arguments.has("--eta") != 2) {
    throw InputError("give two of --train, --eps and --eta, to get the third");
  }
  if (!arguments.has("--eta")) {
    check_at_least("the number of classifiers", count, 1);
    const Split split = split_with_control(arguments, Train{arguments.integer("--train")});
    const Rational eps = arguments.rational("--eps");
    const Enclosure each(count);
    fields.push_back({{"train"}, split.train()});
    fields.push_back({{"control"}, split.control()});
    fields.push_back({{"eps", "", "$\\varepsilon$"}, Unrounded{eps}});
    fields.push_back({{"serfling"}, ProbabilityBound{each * serfling_bound(split, eps)}});
    fields.push_back({{"hoeffding"}, ProbabilityBound{each * hoeffding_bound(split, eps)}});
    return fields;
  }
  const Rational eta = arguments.rational("--eta");
  const Train train = given_or_least_train(arguments, fields, [&](const Rational& eps) {
    if (!arguments.has("--control")) return serfling_train_size(eps, count, eta);
    return serfling_train_size(eps, count, eta, Control{arguments.integer("--control")});
  });
  const Split split = split_with_control(arguments, train);
  fields.push_back({{"control"}, split.control()});
  fields.push_back({{"penalty"}, Quantity(serfling_penalty(split, count, eta))});
  return fields;
}

BoundFields occam_fields(const Arguments& arguments, Console& console) {
  const Rational prior = arguments.rational("--prior");
  const Rational eta = arguments.rational("--eta");
  const bool exact = arguments.has("--train-errors") || arguments.has("--train-error-rate");
  BoundFields fields{{{"prior"}, Unrounded{prior}}};
  const Train train = given_or_least_train(arguments, fields, [&](const Rational& eps) {
    if (!exact) return occam_train_size(eps, prior, eta);
    return exact_occam_train_size(eps, prior, eta,
                                  {.control = arguments.optional_integer("--control"),
                                   .train_error_rate = chosen_error_rate(arguments),
                                   .run = console.run_control()});
  });
  if (!exact) {
    refuse_unequal_control(arguments, train, "without --train-errors, Occam's bound");
    fields.push_back({{"penalty"}, Quantity(occam_penalty(train, prior, eta))});
    return fields;
  }
  const Split split = split_with_control(arguments, train);
  const long seen = chosen_train_errors(arguments, train);
  const long most = occam_control_errors(split, seen, prior, eta);
  Quantity closed;
  if (split.control() == split.train()) closed = occam_penalty(train, prior, eta);
  fields.push_back({{"control"}, split.control()});
  fields.push_back({{"train_errors", "train errors"}, seen});
  fields.push_back({{"control_errors", "most control errors"}, most});
  fields.push_back(
      {{"exact_penalty", "exact penalty"}, Quantity(split.overfitting(seen + most, seen))});
  fields.push_back({{"penalty", "penalty (for l = k)"}, closed});
  return fields;
}

BoundFields iid_fields(const Arguments& arguments, Console& /*console*/) {
  const long capacity = arguments.integer("--capacity");
  const Rational eta = arguments.rational("--eta");
  if (arguments.has("--excess-risk") && !arguments.has("--eps")) {
    throw InputError("--excess-risk says what --eps limits, so it needs --eps");
  }
  BoundFields fields{{{"capacity"}, capacity}};
  const Train train = given_or_least_train(arguments, fields, [&](const Rational& eps) {
    check_wanted_eps(eps);
    return iid_train_size(eps / (arguments.has("--excess-risk") ? 2 : 1), capacity, eta);
  });
  fields.push_back({{"penalty"}, Quantity(iid_penalty(train, capacity, eta))});
  fields.push_back(
      {{"excess_risk", "excess risk"}, Quantity(iid_excess_risk(train, capacity, eta))});
  return fields;
}

BoundFields inversion_fields(const Arguments& arguments, Console& console) {
  const long capacity = arguments.integer("--capacity");
  const Rational eta = arguments.rational("--eta");
  const TailInversionOptions options{.ghost = arguments.optional_integer("--ghost"),
                                     .run = console.run_control()};
  BoundFields fields{{{"capacity"}, capacity}};
  const Train train = given_or_least_train(arguments, fields, [&](const Rational& eps) {
    if (!arguments.has("--train-error-rate")) throw InputError("--eps needs --train-error-rate");
    return tail_inversion_train_size(eps, chosen_error_rate(arguments), capacity, eta, options);
  });
  const long seen = chosen_train_errors(arguments, train);
  const TailInversion bound = tail_inversion_bound(train, seen, capacity, eta, options);
  fields.push_back({{"train_errors", "train errors"}, seen});
  fields.push_back({{"ghost", options.ghost ? "" : "best ghost"}, bound.ghost});
  fields.push_back({{"marked"}, bound.marked});
  fields.push_back({{"risk"}, Quantity(bound.risk)});
  fields.push_back({{"penalty"}, Quantity(Rational(bound.risk - ratio(seen, train.count)))});
  return fields;
}

Command one_bound(const std::string& name, const std::string& summary,
                  const std::vector<std::string>& examples, const Options& options,
                  BoundFields (*compute)(const Arguments&, Console&)) {
  Command command{.name = name, .summary = summary, .options = options + format_option()};
  for (const std::string& words : examples) {
    command.example +=
        fmt::format("{}overfit bound {} {}", command.example.empty() ? "" : "\n", name, words);
  }
  command.run = [compute](const Arguments& arguments, Console& console) {
    const Format format = chosen_format(arguments);
    const BoundFields fields = compute(arguments, console);
    write_record(console.out(), fields, format);
    return exit_done;
  };
  return command;
}

Command bound_command() {
  const Option train{"--train", "N", "Objects in training"};
  const Option eps{"--eps", "E",
                   "In place of --train: find the least N with a penalty of at most E"};
  const Option eta{"--eta", "E", "The probability that the bound may fail", true};
  const Option capacity{"--capacity", "H", "The capacity (VC dimension)", true};
  const Option equal_control{"--control", "K", "Objects in control: the bound needs K = N"};
  const Option control{"--control", "K", "Objects in control (default: N)"};
  const Options errors{{"--train-errors", "S", "Errors in training"},
                       {"--train-error-rate", "R", "Take S = floor(R N); for use with --eps"}};
  return {
      .name = "bound",
      .summary = "A classical bound, or the sample size that it needs",
      .example =
          "overfit bound capacity --train 1000 --capacity 7 --eta 0.05\n"
          "overfit bound capacity --eps 0.1 --capacity 7 --eta 0.05",
      .subcommands = {
          one_bound(
              "finite", "The VC bound for D classifiers",
              {"--train 1000 --count 92 --eta 0.05", "--eps 0.1 --count 92 --eta 0.05"},
              {train, eps, {"--count", "D", "Distinct classifiers", true}, eta, equal_control},
              finite_fields),
          one_bound("capacity", "The VC bound for capacity h",
                    {"--train 1000 --capacity 7 --eta 0.05", "--eps 0.1 --capacity 7 --eta 0.05"},
                    {train, eps, capacity, eta, equal_control}, capacity_fields),
          one_bound("sauer", "The most error vectors at capacity h, and two relaxations",
                    {"--objects 10 --capacity 3", "--objects 10 --count 92"},
                    {{"--objects", "L", "Objects in all", true},
                     {"--capacity", "H", capacity.help},
                     {"--count", "D", "In place of --capacity: find the least that allows D"}},
                    sauer_fields),
          one_bound("serfling", "Serfling's and Hoeffding's bounds, for any training and control",
                    {"--train 100 --control 10 --eps 0.2", "--eps 0.1 --count 92 --eta 0.05"},
                    {train,
                     control,
                     {"--eps", "E", "The overfitting. Give two of --train, --eps and --eta"},
                     {"--eta", "E", eta.help},
                     {"--count", "D", "Distinct classifiers (default: 1)"}},
                    serfling_fields),
          one_bound(
              "occam", "Occam's razor: in closed form and, given the training errors, exact",
              {"--train 100 --prior 0.01 --eta 0.05 --control 37 --train-errors 3",
               "--eps 0.1 --prior 0.01 --eta 0.05 --train-error-rate 0.05"},
              Options{train, eps, {"--prior", "P", "The classifier's mass", true}, eta, control} +
                  errors,
              occam_fields),
          one_bound("iid", "The deviation and the excess risk, for independent objects",
                    {"--train 1000 --capacity 7 --eta 0.05", "--eps 0.1 --capacity 7 --eta 0.05"},
                    {train,
                     eps,
                     capacity,
                     eta,
                     {"--excess-risk", "", "--eps limits the excess risk and not the penalty"}},
                    iid_fields),
          one_bound(
              "inversion", "The risk for independent objects, by hypergeometric tail inversion",
              {"--train 1000 --train-errors 50 --capacity 10 --eta 0.05",
               "--eps 0.1 --train-error-rate 0.05 --capacity 10 --eta 0.05"},
              Options{train,
                      eps,
                      capacity,
                      eta,
                      {"--ghost", "N", "The ghost size (default: the best up to 15 times N)"}} +
                  errors,
              inversion_fields),
      }};
}

const Registration bound_registration(bound_command);

}  // namespace
}  // namespace overfit::cli
