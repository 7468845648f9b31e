// Random ties on a lattice (after Frey 2013). A pattern gives each branch its leading run in
// control; patterns that differ only in the order of groups or of sides are visited once.
#include <fmt/core.h>

#include <map>
#include <tuple>

#include "exact/urn.hpp"
#include "families/family_limits.hpp"
#include "families/models/branches.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::models {
namespace {

/// The runs of some groups, and the minimisers that they allow.
struct RunPattern {
  long groups = 0;
  long run = 0;      ///< In all.
  long stopped = 0;  ///< Branches whose run ends at a training object.
  Integer orders = 1;
  std::vector<Integer> tied{1};  ///< By excess.
};

class PatternWalk {
 public:
  /// Minimisers by excess, summed over the patterns of each (ties, run, stopped).
  using Sums = std::map<std::tuple<Integer, long, long>, std::vector<Integer>>;

  PatternWalk(const Branches& shape, const CurveTally& tally) : shape_(shape), tally_(tally) {
    for (long longer = 0; longer <= shape.length; ++longer) {
      for (long shorter = 0; shorter <= (shape.sides == 2 ? longer : 0); ++shorter) {
        runs_.emplace_back(longer, shorter);
      }
    }
  }

  [[nodiscard]] Sums sums() && {
    extend({}, 0, 0);
    return std::move(sums_);
  }

 private:
  /// The last `repeats` groups have runs_[least], and later ones take it or a later entry.
  void extend(const RunPattern& pattern, long least, long repeats) {
    if (pattern.run > tally_.split().control() || pattern.stopped > tally_.split().train()) return;
    if (pattern.groups == shape_.groups) {
      auto& sum = sums_[{sum_of(pattern.tied), pattern.run, pattern.stopped}];
      sum.resize(std::max(sum.size(), pattern.tied.size()));
      for (std::size_t e = 0; e < pattern.tied.size(); ++e) {
        add_product(sum[e], pattern.tied[e], pattern.orders);
      }
      return;
    }
    for (long next = least; next < std::ssize(runs_); ++next) {
      tally_.check_stop();
      if (pattern.groups == 0) tally_.progress(next, std::ssize(runs_));
      const long now_repeats = next == least ? repeats + 1 : 1;
      extend(with_group(pattern, runs_[next].first, runs_[next].second, now_repeats), next,
             now_repeats);
    }
  }

  [[nodiscard]] RunPattern with_group(const RunPattern& pattern, long longer, long shorter,
                                      long repeats) const {
    const bool two_sides = shape_.sides == 2;
    RunPattern next{pattern.groups + 1, pattern.run + longer + shorter, pattern.stopped,
                    pattern.orders, pattern.tied};
    if (longer < shape_.length) ++next.stopped;
    if (two_sides && shorter < shape_.length) ++next.stopped;
    rescale(next.orders, next.groups * (two_sides && shorter != longer ? 2 : 1), repeats);

    // Multiplies by 1 + (z + ... + z^longer) + (z + ... + z^shorter), with a sliding sum.
    const long size = std::ssize(pattern.tied);
    next.tied.resize(std::min(size + longer, shape_.height + 1));
    Integer window;
    for (long e = 1; e < std::ssize(next.tied); ++e) {
      for (const long run : {longer, shorter}) {
        if (e <= size) window += pattern.tied[e - 1];
        if (e > run && e - run <= size) window -= pattern.tied[e - run - 1];
      }
      next.tied[e] += window;
    }
    return next;
  }

  const Branches& shape_;
  const CurveTally& tally_;
  std::vector<std::pair<long, long>> runs_;
  Sums sums_;
};

}  // namespace

void count_random_by_patterns(const Branches& branches, const Integer& classifiers,
                              CurveTally& tally) {
  constexpr long most_terms = 10'000'000;
  Branches shape = branches;
  shape.length = std::min(shape.length, shape.height);
  const long of_one_group = binomial(shape.length + shape.sides, shape.sides).get_si();
  const Integer patterns = binomial(of_one_group + shape.groups, shape.groups);
  if (patterns * (shape.height + 1) > most_terms) {
    throw LimitError(
        fmt::format("the rule 'random' on this lattice is a sum of {} terms, past the limit of {}: "
                    "analyse its matrix",
                    rough_count(patterns * (shape.height + 1)), most_terms));
  }
  const double count = patterns.get_d();
  const auto tie_bits = static_cast<double>(mpz_sizeinbase(classifiers.get_mpz_t(), 2));
  const long overlap = std::min(shape.core, shape.height) + 2;
  const Integer most_tie_sizes = std::min(patterns, classifiers);
  tally.afford({.steps = count * (6.0 * shape.core + 1.0 * tally.bars().size() * overlap / 4),
                .denominator_bits = most_tie_sizes.get_d() * tie_bits / 8});

  const PatternWalk::Sums sums = PatternWalk(shape, tally).sums();
  const Split split = tally.split();
  long done = 0;
  for (auto at = sums.begin(); at != sums.end();) {
    tally.progress(done++, std::ssize(sums));
    const auto& [ties, run, stopped] = at->first;
    const long free = split.objects() - shape.core - run - stopped;
    tally.add_independent(shape.core, at->second,
                          ways_by_marked({shape.core + free, shape.core, split.train() - stopped}));
    ++at;
    if (at == sums.end() || std::get<0>(at->first) != ties) tally.divide(ties);
  }
}

}  // namespace overfit::models
