#include "analysis/ladder.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/work.hpp"
#include "exact/tail_walk.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

void check_ladder_cost(Split split, const std::vector<Rational>& eps, const CountOptions& options) {
  constexpr long largest_eps = 1'000'000;
  for (const Rational& value : eps) {
    if (abs(value) <= largest_eps) continue;
    throw LimitError(Note("eps_limit",
                          "eps = {eps} is past the limit of {limit}; delta lies in [-1, 1]",
                          {{"eps", to_decimal(value, 3)}, {"limit", largest_eps}}));
  }
  const std::size_t words = mpz_size(split.partitions().get_mpz_t());
  check_work(Integer(split.objects()) * eps.size() * (80 + 8 * words), options.max_work_seconds,
             fmt::format("the union and VC bounds at {} values of eps", eps.size()));
}

std::vector<unsigned long> layer_sizes(const ErrorMatrix& matrix) {
  std::vector<unsigned long> sizes(matrix.objects() + 1);
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) ++sizes[matrix.errors(a)];
  return sizes;
}

RungCounts count_rungs(const std::vector<unsigned long>& layers, Split split, const Rational& eps,
                       const RunControl& run) {
  RungCounts counts;
  for_each_overfitting_count(split, eps, [&](long m, const Integer& count) {
    check_stop(run);
    mpz_addmul_ui(counts.sum.get_mpz_t(), count.get_mpz_t(), layers[m]);
    if (count > counts.largest) counts.largest = count;
  });
  return counts;
}

void fill_classical_rungs(const ErrorMatrix& matrix, Split split, std::vector<CurvePoint>& curve,
                          const RunControl& run) {
  const std::vector<unsigned long> layers = layer_sizes(matrix);
  const Integer partitions = split.partitions();
  // Threads would cost a small job more than they save.
  RunControl control = run;
  if (split.objects() * curve.size() < 20'000) control.threads = 1;
  for_each_chunk(control, "union and VC bounds", curve.size(), [&](std::size_t, std::uint64_t i) {
    CurvePoint& point = curve[i];
    const auto [sum, largest] = count_rungs(layers, split, point.eps, run);
    point.union_bound = ratio(sum, partitions);
    point.vc = ratio(largest * matrix.classifiers(), partitions);
    if (split.train() == split.control() && point.eps >= 0) {
      point.exponential = Enclosure(ratio(3 * matrix.classifiers(), 2)) *
                          exp(Enclosure(-point.eps * point.eps * split.train()));
    }
  });
}

}  // namespace overfit
