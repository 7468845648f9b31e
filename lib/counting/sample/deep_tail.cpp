#include "counting/sample/deep_tail.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "core/runs/bytes.hpp"
#include "core/work.hpp"
#include "counting/sample/intervals.hpp"
#include "counting/sample/sample.hpp"
#include "counting/sample/sample_counter.hpp"
#include "counting/sample/subset_draw.hpp"
#include "counting/sample/weighted_choice.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/hypergeometric.hpp"

namespace overfit {
namespace {

/// The contenders with one number of errors.
struct TailLayer {
  long errors = 0;
  std::vector<std::size_t> columns;
  long most_train_errors = 0;  ///< With which they overfit.
  Integer partitions;          ///< On which a given one of them overfits.
};

/// The layers that can overfit.
std::vector<TailLayer> tail_layers(const CountingJob& job, const Rational& eps,
                                   const RunControl& run) {
  std::map<long, std::vector<std::size_t>> by_errors;
  for (const Contender& contender : job.ranking.contenders) {
    by_errors[job.matrix.errors(contender.column)].push_back(contender.column);
  }
  const Integer partitions = job.split.partitions();
  std::vector<TailLayer> layers;
  for (auto& [m, columns] : by_errors) {
    check_stop(run);
    const Rational share = overfitting_probability(job.split, m, eps);
    if (share == 0) continue;
    layers.push_back({m, std::move(columns), std::min(m, overfitting_threshold(job.split, m, eps)),
                      partitions / share.get_den() * share.get_num()});
  }
  return layers;
}

/// Draws by how much the training errors s fall short of the most, with weights
/// C(m, s) C(L - m, l - s).
WeightedChoice shortfall_choice(Split split, const TailLayer& layer) {
  const auto weights = [split, m = layer.errors, most = layer.most_train_errors](const auto& take) {
    const long l = split.train();
    Integer ways = binomial(m, most) * binomial(split.objects() - m, l - most);
    for (long s = most; take(ways); --s) {
      ways *= s * (split.control() - m + s);
      ways /= (m - s + 1) * (l - s + 1);
    }
  };
  return {weights, layer.partitions};
}

/// Draws uniformly from the pairs of a contender and a partition on which it overfits.
class OverfittingPairs {
 public:
  struct Scratch {
    SubsetDraw subset;
    std::vector<Word> side;
  };

  /// Keeps references to `job` and `layers`.
  OverfittingPairs(const CountingJob& job, const std::vector<TailLayer>& layers,
                   const Integer& pairs, const RunControl& run)
      : job_(job),
        layers_(layers),
        layer_choice_(
            [&layers](const auto& take) {
              for (const TailLayer& layer : layers) {
                if (!take(layer.partitions * layer.columns.size())) return;
              }
            },
            pairs) {
    for (const TailLayer& layer : layers) {
      check_stop(run);
      shortfalls_.push_back(shortfall_choice(job.split, layer));
    }
  }

  /// Returns the column, and leaves the partition in `scratch.side`.
  std::size_t draw(RandomStream& random, Scratch& scratch) const {
    const std::size_t index = layer_choice_.draw(random);
    const TailLayer& layer = layers_[index];
    const std::size_t column = layer.columns[random.below(layer.columns.size())];
    const long s = layer.most_train_errors - static_cast<long>(shortfalls_[index].draw(random));
    const long side_errors = side_is_training(job_.split) ? s : layer.errors - s;
    scratch.side.assign(words_for(job_.split.objects()), 0);
    scatter(random, scratch, column, true, side_errors);
    scatter(random, scratch, column, false, side_size(job_.split) - side_errors);
    return column;
  }

 private:
  /// Adds `size` random objects to the side, of those on which the column errs or else of the rest.
  void scatter(RandomStream& random, Scratch& scratch, std::size_t column, bool errs,
               long size) const {
    const long objects = job_.split.objects();
    const long pool = errs ? job_.matrix.errors(column) : objects - job_.matrix.errors(column);
    const bool draw_the_rest = 2 * size > pool;
    scratch.subset.draw(random, pool, draw_the_rest ? pool - size : size);
    const BitSpan drawn = scratch.subset.bits();
    const BitSpan errors = job_.matrix.bits(column);
    std::size_t next = 0;
    for (std::size_t w = 0; w < errors.size(); ++w) {
      const Word members = errs ? errors[w] : ~errors[w] & low_bits(objects - w * word_bits);
      Word picked = 0;
      for (Word rest = members; rest != 0; rest &= rest - 1) {
        picked |= static_cast<Word>(test_bit(drawn, next++)) << std::countr_zero(rest);
      }
      scratch.side[w] |= draw_the_rest ? members & ~picked : picked;
    }
  }

  const CountingJob& job_;
  const std::vector<TailLayer>& layers_;
  WeightedChoice layer_choice_;
  std::vector<WeightedChoice> shortfalls_;
};

/// Refuses a job that is past its limits, and returns the operations for one sample.
long check_deep_tail_cost(const CountingJob& job, const CountOptions& options,
                          const SamplingOptions& sampling) {
  const Forecast plain = forecast_sample(job, options, sampling);
  if (plain.obstacle) throw LimitError(*plain.obstacle);
  const long objects = job.split.objects();
  const Integer drawing = plain.operations + Integer(sampling.samples) * (200 + objects);
  // For each layer, up to min(l, k) products of a word by a count of up to L bits.
  const Integer weighing = Integer(std::min(std::ssize(job.ranking.contenders), objects + 1)) *
                           side_size(job.split) * std::min(objects / 64 + 1, side_size(job.split));
  check_work(drawing + weighing, options.max_work_seconds,
             fmt::format("{} deep-tail samples at one eps", sampling.samples));
  return Integer(drawing / sampling.samples).get_si();
}

/// Counts the samples on which the rule chooses the column that was made to overfit.
Tally count_chosen_pairs(const CountingJob& job, const CountOptions& options,
                         const SamplingOptions& sampling, const Rational& eps, long operations_each,
                         const OverfittingPairs& pairs) {
  const ScoreTable table = score_table(job);
  const auto new_trial = [&]() -> SampleTrial {
    return [&pairs, scratch = OverfittingPairs::Scratch(),
            finder = WinnerFinder(job, table)](RandomStream& random) mutable {
      const std::size_t column = pairs.draw(random, scratch);
      const Tally::Key winner = finder.from_bits(scratch.side, random);
      return winner.column == column ? std::optional(winner) : std::nullopt;
    };
  };
  return count_samples(job, options, sampling, deep_tail_method,
                       runs::ByteWriter().text(eps.get_str()).take(), operations_each, new_trial);
}

Integer overfitting_pairs_in(const std::vector<TailLayer>& layers) {
  Integer pairs;
  for (const TailLayer& layer : layers) pairs += layer.partitions * layer.columns.size();
  return pairs;
}

}  // namespace

void help_deep_tail(const CountingJob& job, const CountOptions& options, const Rational& eps) {
  const std::vector<TailLayer> layers = tail_layers(job, eps, options.run);
  count_chosen_pairs(job, options, options.sampling, eps,
                     check_deep_tail_cost(job, options, options.sampling),
                     OverfittingPairs(job, layers, overfitting_pairs_in(layers), options.run));
}

DeepTailEstimate estimate_deep_tail(const CountingJob& job, const CountOptions& options,
                                    const SamplingOptions& sampling, const Rational& eps,
                                    const Rational& confidence) {
  check_confidence(confidence);
  const long operations_each = check_deep_tail_cost(job, options, sampling);
  const std::vector<TailLayer> layers = tail_layers(job, eps, options.run);
  const Integer pairs = overfitting_pairs_in(layers);
  DeepTailEstimate result{.estimate = {0, 0, 0, confidence},
                          .union_bound = ratio(pairs, job.split.partitions())};
  if (pairs == 0) return result;

  const bool plain = result.union_bound >= 1;
  const Tally tally = plain ? count_by_sampling(job, options, sampling)
                            : count_chosen_pairs(job, options, sampling, eps, operations_each,
                                                 OverfittingPairs(job, layers, pairs, options.run));
  for (const auto& [key, count] : tally.counts()) {
    if (job.split.overfitting(job.matrix.errors(key.column), key.train_errors) >= eps) {
      result.successes += count.get_si();
    }
  }
  const Estimate share = estimate_probability(result.successes, sampling.samples, confidence);
  const Rational scale = plain ? Rational(1) : result.union_bound;
  result.estimate = {share.value * scale, share.lower * scale, share.upper * scale, confidence};
  return result;
}

}  // namespace overfit
