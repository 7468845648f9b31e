#include "proofs/truth.hpp"

#include <algorithm>
#include <set>

#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

/// A learner chooses among the columns on which this is least.
template <Learner Who>
long preference(long m, long t, const Partitions& on) {
  constexpr long above_errors = 16;
  if constexpr (Who == Learner::optimistic) return t * above_errors + m;
  if constexpr (Who == Learner::pessimistic) return t * above_errors - m;
  if constexpr (Who == Learner::discrepancy) {
    return (on.objects * t - on.train * m) * above_errors - m;
  }
  return t;
}

/// Calls visit(column, t, ties) for each partition and each column that is chosen on it.
template <Learner Who, typename Visit>
void for_each_choice_of(Columns columns, const Partitions& on, Visit visit) {
  constexpr long above_columns = 1L << most_objects;
  for (const Mask training : on.training_sets) {
    long least = std::numeric_limits<long>::max();
    for (std::size_t a = 0; a < columns.size(); ++a) {
      const long key = preference<Who>(size_of(columns[a]), size_of(columns[a] & training), on);
      least = std::min(least, key * above_columns + static_cast<long>(a));
    }
    const std::size_t winner = least & (above_columns - 1);
    const long t = size_of(columns[winner] & training);
    if constexpr (Who == Learner::random) {
      const auto tied = [&](Mask column) { return size_of(column & training) == t; };
      const long ties = std::ranges::count_if(columns, tied);
      for (std::size_t a = winner; a < columns.size(); ++a) {
        if (tied(columns[a])) visit(a, t, ties);
      }
    } else {
      visit(winner, t, 1);
    }
  }
}

template <typename Visit>
void for_each_choice(Columns columns, const Partitions& on, Learner learner, Visit visit) {
  switch (learner) {
    case Learner::optimistic:
      return for_each_choice_of<Learner::optimistic>(columns, on, visit);
    case Learner::first:
      return for_each_choice_of<Learner::first>(columns, on, visit);
    case Learner::random:
      return for_each_choice_of<Learner::random>(columns, on, visit);
    case Learner::pessimistic:
      return for_each_choice_of<Learner::pessimistic>(columns, on, visit);
    case Learner::discrepancy:
      return for_each_choice_of<Learner::discrepancy>(columns, on, visit);
  }
}

/// From the weight of each reach to the weight that overfits at each eps.
template <typename Weights>
void accumulate_reaches(Weights& weights, std::size_t values) {
  for (std::size_t e = values; e > 1; --e) weights[e - 1] += weights[e];
  for (std::size_t e = 0; e < values; ++e) weights[e] = weights[e + 1];
  weights[values] = 0;
}

}  // namespace

Partitions::Partitions(Split sizes)
    : split(sizes), objects(sizes.objects()), train(sizes.train()), control(sizes.control()) {
  for (Mask set = 0; set < Mask{1} << objects; ++set) {
    if (size_of(set) == train) training_sets.push_back(set);
  }
  count = static_cast<long>(training_sets.size());

  const auto delta = [&](long c, long t) -> Rational {
    return ratio(c, control) - ratio(t, train);
  };
  std::set<Rational> values;
  for (long t = 0; t <= train; ++t) {
    for (long c = 0; c <= control; ++c) values.insert(delta(c, t));
  }
  eps.assign(values.lower_bound(0), values.end());
  for (long t = 0; t <= train; ++t) {
    for (long c = 0; c <= control; ++c) {
      reach[t + c][t] = std::ranges::upper_bound(eps, delta(c, t)) - eps.begin();
    }
  }
  for (long m = 0; m <= objects; ++m) {
    const Mask column = (Mask{1} << m) - 1;
    single[m] = uniform_counts({&column, 1}, *this);
    for (std::size_t e = 0; e < eps.size(); ++e) {
      threshold[m].at(e) = floor(Rational(train * (m - eps[e] * control) / objects)).get_si();
    }
  }
}

const std::vector<Partitions>& splits_of(long objects) {
  static const auto all = [] {
    std::vector<std::vector<Partitions>> splits(most_objects + 1);
    for (long size = 2; size <= most_objects; ++size) {
      for (long l = 1; l < size; ++l) splits[size].emplace_back(Split(Objects{size}, Train{l}));
    }
    return splits;
  }();
  return all.at(objects);
}

Rule rule_of(Learner learner) {
  constexpr std::array rules{Rule::optimistic, Rule::first, Rule::random, Rule::pessimistic,
                             Rule::discrepancy};
  return rules.at(static_cast<std::size_t>(learner))();
}

Learned learn(Columns columns, const Partitions& on, Learner learner) {
  static constexpr auto shares = [] {
    std::array<long, SmallFamily::max_columns + 1> share{};
    for (long ties = 1; ties < std::ssize(share); ++ties) share[ties] = tie_scale / ties;
    return share;
  }();
  Learned learned;
  for_each_choice(columns, on, learner, [&](std::size_t a, long t, long ties) {
    const long weight = learner == Learner::random ? shares.at(ties) : 1;
    const long m = size_of(columns[a]);
    learned.overfits[on.reach[m][t]] += weight;
    learned.control_errors += weight * (m - t);
    learned.chosen.at(a) += weight;
  });
  accumulate_reaches(learned.overfits, on.eps.size());
  return learned;
}

Curve uniform_counts(Columns columns, const Partitions& on) {
  Curve counts{};
  for (const Mask training : on.training_sets) {
    std::size_t reach = 0;
    for (const Mask column : columns) {
      reach = std::max(reach, on.reach[size_of(column)][size_of(column & training)]);
    }
    ++counts[reach];
  }
  accumulate_reaches(counts, on.eps.size());
  return counts;
}

std::vector<Rational> true_curve(Columns columns, const Partitions& on, Learner learner) {
  std::vector<Curve> by_ties(columns.size() + 1);
  for_each_choice(columns, on, learner, [&](std::size_t a, long t, long ties) {
    ++by_ties[ties][on.reach[size_of(columns[a])][t]];
  });
  std::vector<Rational> curve(on.eps.size());
  for (long ties = 1; ties < std::ssize(by_ties); ++ties) {
    accumulate_reaches(by_ties[ties], curve.size());
    for (std::size_t e = 0; e < curve.size() && by_ties[ties][e] > 0; ++e) {
      curve[e] += ratio(by_ties[ties][e], ties * on.count);
    }
  }
  return curve;
}

Case Trial::describe(const char* what, std::size_t e) const {
  if (e == no_eps) return {fmt::format("l = {}; {}", on.train, what), family, on.train};
  return {fmt::format("l = {}, eps = {}; {}", on.train, on.eps[e], what), family, on.train,
          on.eps[e]};
}

void Trial::at_most(const Curve& left, const Curve& right, const char* what, long scale) const {
  for (std::size_t e = 0; e < on.eps.size(); ++e) {
    judge.at_most(left[e], right[e], on.count * scale, at(what, e));
  }
}

void Trial::equal(const Curve& left, const Curve& right, const char* what, long scale) const {
  for (std::size_t e = 0; e < on.eps.size(); ++e) {
    judge.equal(left[e], right[e], on.count * scale, at(what, e));
  }
}

void Trial::equal(const std::vector<Rational>& left, const Curve& right, const char* what,
                  long scale) const {
  for (std::size_t e = 0; e < on.eps.size(); ++e) {
    judge.equal(left.at(e), ratio(right[e], on.count * scale), at(what, e));
  }
}

Curve times(Curve curve, long factor) {
  for (long& count : curve) count *= factor;
  return curve;
}

FamilyCheck on_every_split(std::function<void(const Trial&)> check) {
  return [check = std::move(check)](const SmallFamily& family, bool thorough, Judge& judge) {
    for (const Partitions& on : splits_of(family.objects)) check({family, on, thorough, judge});
  };
}

}  // namespace overfit::proofs
