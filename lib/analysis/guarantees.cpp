#include "overfit/analysis/guarantees.hpp"

#include <bit>
#include <map>
#include <utility>

#include "analysis/ladder.hpp"
#include "analysis/law_reader.hpp"
#include "analysis/prior_means.hpp"
#include "bounds/search.hpp"
#include "core/parallel.hpp"
#include "core/work.hpp"
#include "overfit/bounds/classical.hpp"

namespace overfit {
namespace {

/// The least t at which a count for delta > t is at most `share` of the partitions.
Rational inverted_rung(const Analysis& analysis, Integer RungCounts::*rung, const Rational& share) {
  const Split split = analysis.split;
  const std::vector<unsigned long> layers = layer_sizes(analysis.matrix);
  const long units = split.train() * split.control();  // Delta is a multiple of 1 / (l k).
  const Integer allowed = floor(share * split.partitions());
  const long least = least_that_holds(-units, units, 0, [&](long t) {
    return count_rungs(layers, split, ratio(t + 1, units), analysis.options.counting.run).*rung <=
           allowed;
  });
  return ratio(least, units);
}

Quantity mean_exact_promise(const Analysis& analysis, const Prior::Definition& prior,
                            const Rational& eta) {
  const Split split = analysis.split;
  std::map<std::pair<std::size_t, long>, long> known;
  long latest = 0;
  const auto promise = [&](const Outcome& o) {
    const long s = o.train_errors;
    const auto place = prior.mass_of[o.column];
    if (!place) return split.overfitting(s + split.control(), s);
    const auto [entry, is_new] = known.try_emplace({*place, s});
    if (is_new) {
      check_stop(analysis.options.counting.run);
      latest = entry->second = most_control_errors(split, s, prior.masses[*place].level(eta),
                                                   {0, split.control(), latest});
    }
    return split.overfitting(s + entry->second, s);
  };
  return reader_of(*analysis.law, analysis.options).mean(promise, -1, 1);
}

}  // namespace

Guarantees invert_ladder(const Analysis& analysis, const Rational& eta, const Prior& prior) {
  const ErrorMatrix& matrix = analysis.matrix;
  const Split split = analysis.split;
  check_prior_question(analysis, prior, eta);
  const long walks = 4L * std::bit_width<unsigned long>(split.train() * split.control());
  check_work(Integer(split.objects()) * walks * (80 + 8 * mpz_size(split.partitions().get_mpz_t())),
             analysis.options.counting.max_work_seconds, "inverting the union and VC bounds");

  Guarantees result{.eta = eta, .prior = prior.name()};
  if (analysis.law) {
    result.overfitting = reader_of(*analysis.law, analysis.options).quantile(eta);
    result.exact_occam = mean_exact_promise(analysis, prior.definition(), eta);
  }
  if (analysis.uniform_law) {
    result.uniform = reader_of(*analysis.uniform_law, analysis.options).quantile(eta);
  }
  result.union_bound = inverted_rung(analysis, &RungCounts::sum, eta);
  result.vc = inverted_rung(analysis, &RungCounts::largest, eta / matrix.classifiers());
  if (split.train() == split.control()) {
    result.exponential = finite_penalty(Train{split.train()}, matrix.classifiers(), eta);
  }
  result.serfling = serfling_penalty(split, matrix.classifiers(), eta);
  result.occam = mean_occam_penalty(analysis, prior, eta);
  return result;
}

}  // namespace overfit
