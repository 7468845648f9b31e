#include "counting/sample/terms/terms.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <utility>

#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "core/work.hpp"
#include "counting/sample/terms/rival.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::deep_tail {
namespace {

void drop_empty_and_sum(Terms& terms) {
  std::erase_if(terms.shapes, [](const Term& term) { return term.partitions * term.count == 0; });
  terms.pairs = 0;
  for (const Term& term : terms.shapes) terms.pairs += term.partitions * term.count;
}

/// Takes up to `size` contenders off the end of `shapes`, each with a term of its own.
std::vector<Term> take_single_terms(std::vector<Term>& shapes, std::size_t size) {
  std::vector<Term> singles;
  while (singles.size() < size && !shapes.empty()) {
    Term& shape = shapes.back();
    singles.push_back({.free = shape.free, .partitions = shape.partitions, .first = shape.first++});
    if (--shape.count == 0) shapes.pop_back();
  }
  return singles;
}

}  // namespace

Terms pinned_terms(const CountingJob& job, const Conditions& conditions, const Rational& eps,
                   const CountOptions& options) {
  std::map<std::array<long, 3>, std::vector<std::uint32_t>> groups;
  for (std::uint32_t a = 0; a < job.ranking.contenders.size(); ++a) {
    if (conditions.never_wins[a]) continue;
    groups[{job.matrix.errors(job.ranking.contenders[a].column), count_bits(conditions.in_train[a]),
            count_bits(conditions.in_control[a])}]
        .push_back(a);
  }
  Terms terms;
  Integer summands;
  for (const auto& [sizes, members] : groups) {
    const auto [errors, in_train, in_control] = sizes;
    const Tail free{job.split.objects() - in_train - in_control, errors - in_control,
                    job.split.train() - in_train, overfitting_threshold(job.split, errors, eps)};
    terms.shapes.push_back(
        {.free = free, .first = terms.contenders.size(), .count = members.size()});
    terms.contenders.insert(terms.contenders.end(), members.begin(), members.end());
    summands += free.length();
  }
  check_work(summands * summand_cost(job.split.partitions()), options, "the terms of a deep tail");
  for_each_chunk(options.run, "weighing the columns", terms.shapes.size(),
                 [&](std::size_t, std::uint64_t i) {
                   terms.shapes[i].partitions = terms.shapes[i].free.ways();
                 });
  drop_empty_and_sum(terms);
  return terms;
}

Terms with_duels(const CountingJob& job, const Conditions& conditions, Terms pinned,
                 long operations, const RunControl& run) {
  std::vector<Term> waiting = std::exchange(pinned.shapes, {});
  std::ranges::stable_sort(waiting, std::less{}, &Term::partitions);
  Terms terms = std::move(pinned);
  Integer rest = std::exchange(terms.pairs, 0);
  const Integer partitions = job.split.partitions();
  const long budget = operations / summand_cost(partitions);
  // Each round depends on the rounds before it alone, and so not on the threads.
  for (long left = budget;
       8 * rest > terms.pairs && terms.pairs < partitions && 8 * left > budget;) {
    report_progress(run, "finding rivals",
                    1 - static_cast<double>(left) / static_cast<double>(budget));
    std::vector<Term> round = take_single_terms(waiting, 8 + terms.shapes.size() / 8);
    for (const Term& term : round) rest -= term.partitions;
    const Integer negligible = terms.pairs / (16 * terms.contenders.size());
    std::atomic<long> spent = 0;
    const RunControl quiet{.threads = run.threads, .stop = run.stop};
    for_each_chunk(quiet, {}, round.size(), [&](std::size_t, std::uint64_t i) {
      spent += add_duel(job, conditions, terms.contenders[round[i].first], negligible,
                        left / std::ssize(round), round[i]);
    });
    left -= spent;
    for (Term& term : round) {
      terms.pairs += term.partitions;
      terms.shapes.push_back(std::move(term));
    }
  }
  terms.shapes.insert(terms.shapes.end(), waiting.begin(), waiting.end());
  drop_empty_and_sum(terms);
  return terms;
}

}  // namespace overfit::deep_tail
