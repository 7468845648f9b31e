#include "benchmark/diagram.hpp"

#ifdef OVERFIT_HAS_BUDDY
#include <bdd.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

#include "overfit/exact/numbers.hpp"
#endif

namespace overfit::benchmark {

#ifdef OVERFIT_HAS_BUDDY
namespace {

/// Element n says that exactly n of the chosen objects are in training, for n up to `most`.
std::vector<bdd> exact_counts(long objects, long most, const std::function<bool(long)>& is_chosen) {
  std::vector<bdd> counts(most + 2, bddfalse);
  counts[0] = bddtrue;
  for (long object = objects; object-- > 0;) {
    if (!is_chosen(object)) continue;
    const bdd taken = bdd_ithvar(static_cast<int>(object));
    for (long n = most; n > 0; --n) counts[n] = bdd_ite(taken, counts[n - 1], counts[n]);
    counts[0] &= !taken;
  }
  counts.resize(most + 1);
  return counts;
}

/// That one of the columns from `begin` up to `end` overfits. Halves keep the diagrams small.
bdd overfitting(const ErrorMatrix& matrix, Split split, const Rational& eps, const bdd& partitions,
                std::size_t begin, std::size_t end) {
  if (const std::size_t middle = (begin + end) / 2; middle > begin) {
    return overfitting(matrix, split, eps, partitions, begin, middle) |
           overfitting(matrix, split, eps, partitions, middle, end);
  }
  const long most = overfitting_threshold(split, matrix.errors(begin), eps);
  bdd few = bddfalse;
  for (const bdd& count :
       exact_counts(split.objects(), most, [&](long i) { return matrix.errs(i, begin); }))
    few |= count;
  return few & partitions;
}

}  // namespace

std::optional<DiagramCount> count_by_diagram(const ErrorMatrix& matrix, const Rational& eps) {
  const Split split(Objects{matrix.objects()}, Train{matrix.objects() / 2});
  const auto start = std::chrono::steady_clock::now();
  bdd_init(1 << 20, 1 << 18);
  bdd_setcacheratio(4);
  bdd_setmaxincrease(1 << 23);
  bdd_gbc_hook(nullptr);
  bdd_setvarnum(static_cast<int>(split.objects()));
  double count = 0;
  {
    const bdd partitions =
        exact_counts(split.objects(), split.train(), [](long) { return true; }).back();
    count = bdd_satcount(overfitting(matrix, split, eps, partitions, 0, matrix.classifiers()));
  }
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  bdd_done();
  return DiagramCount{count, took.count()};
}
#else
std::optional<DiagramCount> count_by_diagram(const ErrorMatrix& /*matrix*/,
                                             const Rational& /*eps*/) {
  return std::nullopt;
}
#endif

}  // namespace overfit::benchmark
