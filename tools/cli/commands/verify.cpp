#include <algorithm>

#include "cli/checkpoint_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "proofs/verdict.hpp"

namespace overfit::cli {
namespace {

std::vector<const proofs::Claim*> chosen_claims(const Arguments& arguments) {
  std::vector<const proofs::Claim*> claims;
  for (const std::string& word : arguments.words("NAME")) {
    for (const std::string& name : split_list(word)) {
      const proofs::Claim* claim = &proofs::claim_named(name);
      if (std::ranges::count(claims, claim) == 0) claims.push_back(claim);
    }
  }
  if (claims.empty()) {
    for (const proofs::Claim& claim : proofs::catalogue()) claims.push_back(&claim);
  }
  return claims;
}

SearchOptions chosen_search(const Arguments& arguments, Console& console) {
  SearchOptions options{.objects = arguments.optional_integer("--objects").value_or(3),
                        .max_classifiers = arguments.optional_integer("--classifiers"),
                        .run = chosen_run_control(arguments, console)};
  options.random_families =
      arguments.optional_integer("--random").value_or(options.random_families);
  options.climbs = arguments.optional_integer("--climbs").value_or(options.climbs);
  const long seed = arguments.optional_integer("--seed").value_or(0);
  if (seed < 0) throw InputError("--seed: " + std::to_string(seed) + " is negative");
  options.seed = seed;
  return options;
}

ExitStatus run_verify(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments);
  const std::vector<const proofs::Claim*> claims = chosen_claims(arguments);
  if (arguments.has("--list")) {
    proofs::write_claims(console.out(), claims, format);
    return exit_done;
  }
  const SearchOptions options = chosen_search(arguments, console);
  proofs::name_job(arguments.has("NAME") ? claims : std::vector<const proofs::Claim*>(), options);
  std::vector<proofs::Verdict> verdicts;
  verdicts.reserve(claims.size());
  for (const proofs::Claim* claim : claims) verdicts.push_back(check_claim(*claim, options));
  proofs::write_verdicts(console.out(), verdicts, options.objects, format);
  return std::ranges::all_of(verdicts, &proofs::Verdict::as_expected) ? exit_done : exit_unexpected;
}

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Check the theory's claims in exact arithmetic, and refute the false ones",
      .example =
          "overfit verify --objects 4\n"
          "overfit verify ladder --objects 5\n"
          "overfit verify sc_bound --objects 8 --classifiers 4 --seed 1",
      .options =
          Options{
              {.name = "NAME", .help = "The claims to check (default: all)", .many = true},
              {"--list", "", "Name and state the claims, and check nothing"},
              {"--objects", "L",
               "Check the claims about families on up to L objects, from 2 to 12 (default: 3). Up "
               "to 5 that is every family; 5 takes minutes for each claim"},
              {"--classifiers", "D",
               "From 5 objects on, generate only the families of at most D columns, then random "
               "and "
               "hill-climbing ones (default: 3, if L is above 5)"},
              {"--random", "N", "Random families for each such size (default: 200)"},
              {"--climbs", "N", "Hill climbs for each such size (default: 10)"},
              {"--seed", "N", "The seed of both (default: 0)"},
          } +
          format_option() + threads_option() + checkpoint_options(),
      .run = run_verify};
}

const Registration verify_registration(verify_command);

}  // namespace
}  // namespace overfit::cli
