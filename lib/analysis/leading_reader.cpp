#include "analysis/leading_reader.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "exact/quantity_arithmetic.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

LeadingReader::LeadingReader(const Analysis& analysis, const LeadingCount& count)
    : analysis_(analysis), count_(count), width_(count.width()) {
  if (count.law) {
    leading_.emplace(reader_of(*count.law, analysis.options));
  } else {
    single_.emplace(analysis.matrix, analysis.split);
  }
}

Quantity LeadingReader::widened(const Quantity& mean, const Rational& least,
                                const Rational& most) const {
  const Quantity& ends = mean;
  const Rational radius = width_ * (most - least);
  return between(std::max<Rational>(least, ends.lower() - radius),
                 std::min<Rational>(most, ends.upper() + radius));
}

Quantity LeadingReader::tail(const Rational& eps) const {
  const long m = analysis_.matrix.errors(count_.columns.front());
  const Quantity part =
      leading_ ? leading_->tail(eps)
               : single_->lower_tail(m, overfitting_threshold(analysis_.split, m, eps));
  return between(std::max<Rational>(0, part.lower()), std::min<Rational>(1, part.upper() + width_));
}

Quantity LeadingReader::quantile(const Rational& eta) const {
  if (!leading_) return {};
  return between(leading_->quantile(eta).exact(),
                 eta < width_ ? 1 : leading_->quantile(eta - width_).exact());
}

Quantity LeadingReader::probability(const std::function<bool(const Outcome&)>& happens) const {
  return leading_ ? widened(leading_->probability(happens), 0, 1) : Quantity();
}

// A group gains at most the chances of its own columns, and loses at most those of the others.
std::vector<Quantity> LeadingReader::choices(std::size_t groups,
                                             const LawReader::Grouping& group_of) const {
  std::map<std::size_t, Rational> shares;
  if (leading_) {
    for (const Outcome& o : count_.law->outcomes()) shares[group_of(o.column)] += o.weight;
    for (auto& [group, share] : shares) share /= count_.law->total();
  } else {
    shares[group_of(count_.columns.front())] = 1;
  }
  std::vector<Rational> gains(groups);
  for (std::size_t a = 0; a < count_.chances.size(); ++a) gains[group_of(a)] += count_.chances[a];

  std::vector<Quantity> result;
  result.reserve(groups);
  std::map<Rational, Quantity> known;
  for (const Rational& gain : gains) {
    Quantity& shared = known[gain];
    if (!shared.has_value()) shared = between(0, std::min<Rational>(1, gain));
    result.push_back(shared);
  }
  for (const auto& [group, share] : shares) {
    result[group] = between(std::max<Rational>(0, share - width_ + gains[group]),
                            std::min<Rational>(1, share + gains[group]));
  }
  return result;
}

Quantity LeadingReader::mean(const std::function<Rational(const Outcome&)>& value,
                             const Rational& least, const Rational& most) const {
  return leading_ ? widened(leading_->mean(value, least, most), least, most) : Quantity();
}

Quantity LeadingReader::mean(const std::function<Enclosure(std::size_t)>& value, std::size_t groups,
                             const LawReader::Grouping& group_of) const {
  if (!leading_) return {};
  return widened(leading_->mean(value, groups, group_of), value(0).lower(),
                 value(groups - 1).upper());
}

// The error rate in control is m / L + (l / L) delta.
Quantity LeadingReader::ccv() const {
  const Split split = analysis_.split;
  const Rational best = ratio(least_errors(analysis_.matrix), split.objects());
  const Rational share = ratio(split.train(), split.objects());
  const Quantity gap = regret();
  const Quantity delta = mean_overfitting();
  return between(std::max<Rational>(0, best + gap.lower() + share * delta.lower()),
                 std::min<Rational>(1, best + gap.upper() + share * delta.upper()));
}

// By Hoeffding's lemma, E max delta <= L / (l k) sqrt(min(l, k) ln(D) / 2).
Quantity LeadingReader::mean_overfitting() const {
  const Split split = analysis_.split;
  const Rational part = leading_ ? leading_->mean_overfitting().exact() : 0;
  const Enclosure spread = sqrt(Enclosure(ratio(std::min(split.train(), split.control()), 2)) *
                                log(Enclosure(analysis_.matrix.classifiers())));
  const Rational most = spread.upper() * ratio(split.objects(), split.train() * split.control());
  return between(part, std::min<Rational>({1, part + 2 * width_, most}));
}

Quantity LeadingReader::regret() const {
  const ErrorMatrix& matrix = analysis_.matrix;
  const Split split = analysis_.split;
  const auto errors = [&](std::size_t a) { return matrix.errors(a); };
  const auto [best_leader, worst_leader] = std::ranges::minmax(count_.columns, {}, errors);
  const long least = least_errors(matrix);
  long most = least;
  Rational lower = leading_ ? Rational(leading_->regret().exact() * split.objects())
                            : Rational(errors(best_leader) - least);
  Rational upper = lower;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    lower -= count_.chances[a] * std::max(0L, errors(worst_leader) - errors(a));
    upper += count_.chances[a] * std::max(0L, errors(a) - errors(best_leader));
    most = std::max(most, errors(a));
  }
  // The training error rate is m / L - (k / L) delta, and ERM's is at most the best column's.
  if (BoundDescription{.rules = BoundDescription::Rules::erm}.covers(analysis_.options.rule)) {
    upper = std::min<Rational>(upper, split.control() * mean_overfitting().upper());
  }
  return between(std::max<Rational>(0, lower) / split.objects(),
                 std::min<Rational>(most - least, upper) / split.objects());
}

// By Fano's inequality, two laws that differ with probability at most w <= 1 have entropies within
// w ln(e D / w) of each other.
Quantity LeadingReader::entropy() const {
  const Enclosure columns(analysis_.matrix.classifiers());
  const Quantity part = leading_ ? leading_->entropy() : Rational(0);
  Rational radius;
  if (width_ > 0) {
    const Enclosure width(std::min<Rational>(1, width_));
    radius = (width * (Enclosure(1) + log(columns / width))).upper();
  }
  return between(std::max<Rational>(0, part.lower() - radius),
                 std::min<Rational>(log(columns).upper(), part.upper() + radius));
}

Quantity LeadingReader::effective_classifiers() const {
  const Quantity ends = entropy();
  return between(
      std::max<Rational>(1, exp(Enclosure(ends.lower())).lower()),
      std::min<Rational>(analysis_.matrix.classifiers(), exp(Enclosure(ends.upper())).upper()));
}

}  // namespace overfit
