// What a law says of the truth: the value itself if the law is exact, and otherwise an estimate.
#pragma once

#include <functional>

#include "bounds/masses.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Of the event that has this weight in the law.
[[nodiscard]] Quantity probability_of_weight(const OutcomeLaw& law, const Rational& weight,
                                             const Rational& confidence);

[[nodiscard]] Quantity probability_of_event(const OutcomeLaw& law, const Rational& confidence,
                                            const std::function<bool(const Outcome&)>& happens);

/// The mean of a value that is known beforehand to lie in [least, most].
[[nodiscard]] Quantity mean_of_value(const OutcomeLaw& law, const Rational& confidence,
                                     const Rational& least, const Rational& most,
                                     const std::function<Rational(const Outcome&)>& value);

/// The least t with P[delta > t] <= eta.
[[nodiscard]] Quantity overfitting_quantile(const OutcomeLaw& law, const Rational& eta,
                                            const Rational& confidence);

/// The mean of a function of the chosen column's mass, which is larger for a smaller mass. Absent
/// if a column of mass 0 can be chosen, or if the masses differ and there is no law.
[[nodiscard]] Quantity mean_over_masses(const Analysis& analysis, const Prior& prior,
                                        const std::function<Enclosure(const Mass&)>& value);

/// That mean for Occam's penalty. Absent unless l = k.
[[nodiscard]] Quantity mean_occam_penalty(const Analysis& analysis, const Prior& prior,
                                          const Rational& eta);

}  // namespace overfit
