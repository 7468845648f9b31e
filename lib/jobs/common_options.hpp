// The options that several jobs share, each beside what it means.
#pragma once

#include <cstdint>

#include "jobs/option.hpp"
#include "overfit/jobs/request.hpp"

namespace overfit::jobs {

[[nodiscard]] Options run_options(Request& request);
[[nodiscard]] Options run_options(ResumableRequest& request);

[[nodiscard]] Options counting_options(Counting& counting);
[[nodiscard]] CountOptions count_options(const Counting& counting, const RunControl& run);
/// If there is a limit on work, gives the run a meter, which reading and all later work draw on.
void limit_whole_job(const Counting& counting, RunControl& run);
[[nodiscard]] Rational confidence_of(const Counting& counting);

[[nodiscard]] Option train_option(std::optional<Rational>& train);
[[nodiscard]] Split split_of(const std::optional<Rational>& train, long objects);

/// `rules` and `parts` are the help for `rule` and `only`.
[[nodiscard]] Options curve_options(Curve& curve, const std::string& rules,
                                    const std::string& parts);
/// Empty if none was asked for.
[[nodiscard]] std::vector<Rational> asked_eps(const Curve& curve, Split split);
[[nodiscard]] Rule asked_rule(const Curve& curve);

/// These end the help with the default.
[[nodiscard]] Option work_option(const std::string& help, long& seconds, long usual,
                                 long (*parse)(const std::string&) = parse_seconds);
[[nodiscard]] Option whole_option(Label label, long& member, long usual);
[[nodiscard]] Option seed_option(const std::string& help, std::uint64_t& seed);

[[nodiscard]] Option numbers_option(Label label, std::vector<Rational>& member);
[[nodiscard]] Option eta_option(std::optional<Rational>& eta, const std::string& help);

/// `what` names the figures in the help.
[[nodiscard]] Option figures_option(std::optional<std::string>& folder, const std::string& what);

}  // namespace overfit::jobs
