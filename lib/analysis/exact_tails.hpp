// When a functional is counted by the engine `event`: at the asked eps alone, and with no law.
#pragma once

#include <optional>

#include "analysis/partial_law.hpp"
#include "analysis/strongest_law.hpp"

namespace overfit {

/// Throws as `count_event` does.
[[nodiscard]] PartialLaw tails_by_event(const Analysis& analysis, const LawQuestion& question);

/// For the engine `auto`. It counts the event at most once. The arguments must outlive it.
class EventChoice {
 public:
  EventChoice(const Analysis& analysis, const LawQuestion& question)
      : analysis_(analysis), question_(question) {}

  /// Absent unless they are forecast to be cheaper than the law, and keep to the limits.
  [[nodiscard]] std::optional<PartialLaw> tails_if_cheaper();
  /// Absent if they are past the limits.
  [[nodiscard]] std::optional<PartialLaw> tails_if_in_reach();

 private:
  /// Absent if it is past the limits.
  [[nodiscard]] std::optional<Integer> forecast(const Integer& rival) const;
  [[nodiscard]] std::optional<PartialLaw> count();

  const Analysis& analysis_;
  const LawQuestion& question_;
  bool is_out_of_reach_ = question_.eps.empty();
};

}  // namespace overfit
