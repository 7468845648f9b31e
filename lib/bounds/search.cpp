#include "bounds/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "bounds/conditions.hpp"
#include "bounds/decide.hpp"
#include "core/parallel.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

[[noreturn]] void refuse_size(long last, const Rational& eps) {
  throw LimitError(
      fmt::format("no training size up to the limit of {} gives eps = {}", last, brief_text(eps)));
}

}  // namespace

long least_that_holds(long low, long high, long guess, const std::function<bool(long)>& holds) {
  // Steps double until the answer is bracketed, and from then on the middle is nearer.
  long probe = guess;
  for (long step = 1; low < high; step = std::min(2 * step, high - low)) {
    probe = std::clamp(probe, low, high - 1);
    if (holds(probe)) {
      high = probe;
      probe = std::max(probe - step, low + (high - low) / 2);
    } else {
      low = probe + 1;
      probe = std::min(probe + step, low + (high - low) / 2);
    }
  }
  return low;
}

long least_size_of_falling(long first, const Rational& eps,
                           const std::function<Enclosure(long, long)>& penalty) {
  check_wanted_eps(eps);
  constexpr long last = Split::max_objects / 2;
  if (first > last) refuse_size(last, eps);
  const long size = least_that_holds(first, last + 1, first, [&](long candidate) {
    return is_below([&](long bits) { return penalty(candidate, bits); }, eps);
  });
  if (size > last) refuse_size(last, eps);
  return size;
}

long least_size_of_any(long last, const Rational& eps, const RunControl& run,
                       const std::function<bool(long, long)>& may_do) {
  check_wanted_eps(eps);
  for (long start = 1; start <= last; start *= 2) {
    std::vector<std::pair<long, long>> open{{start, std::min(2 * start - 1, last)}};
    while (!open.empty()) {
      const auto [a, b] = open.back();
      open.pop_back();
      // The size is in the stage, so that no time is foretold from a share that says little of it.
      report_progress(run, fmt::format("searching for the sample size, past {}", a - 1),
                      std::log(a) / std::log(last + 1));
      if (!may_do(a, b)) continue;
      if (a == b) return a;
      const long middle = a + (b - a) / 2;
      open.emplace_back(middle + 1, b);
      open.emplace_back(a, middle);
    }
  }
  refuse_size(last, eps);
}

}  // namespace overfit
