#include "bounds/combinatorial/shared/job.hpp"

#include <bit>
#include <utility>

#include "core/work.hpp"
#include "counting/engine.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::combinatorial {
namespace {

Prices prices_for(const Integer& partitions, long objects) {
  const long limbs = mpz_size(partitions.get_mpz_t());
  // GMP's products are quadratic up to about 32 limbs, and below n^1.5 after that.
  const long square = limbs * std::min(limbs, 6L << std::bit_width<unsigned long>(limbs) / 2);
  return {.sum = 15 + limbs,
          .step = 50 + 5 * limbs,
          .product = 20 + limbs + square / 4,
          .fraction = 300 + 200 * limbs + 4 * square,
          .overlap = 2 + static_cast<long>(words_for(objects))};
}

}  // namespace

bool is_pessimistic(const Rule& rule) { return rule.name() == Rule::pessimistic().name(); }

bool is_erm(const Rule& rule) {
  return std::ranges::any_of(
      std::vector{Rule::pessimistic(), Rule::optimistic(), Rule::first(), Rule::random()},
      [&](const Rule& erm) { return erm.name() == rule.name(); });
}

Job::Job(ErrorMatrix matrix, Split split, const std::vector<Rational>& eps,
         CombinatorialBoundOptions options)
    : matrix_(std::move(matrix)),
      split_(split),
      options_(std::move(options)),
      partitions_(split.partitions()),
      prices_(prices_for(partitions_, split.objects())) {
  // Past this, either way, every threshold is at an end of its range.
  const Integer widest = Integer(split.objects()) * (split.objects() + 1);
  std::vector<long> given;
  for (const Rational& value : eps) {
    const Integer gap =
        ceil(ratio(value.get_num(), value.get_den()) * split.train() * split.control());
    given.push_back(std::clamp<Integer>(gap, -widest, widest).get_si());
  }
  gaps_ = given;
  std::ranges::sort(gaps_, std::greater{});
  gaps_.erase(std::unique(gaps_.begin(), gaps_.end()), gaps_.end());
  for (const long gap : given) {
    point_of_eps_.push_back(std::ranges::lower_bound(gaps_, gap, std::greater{}) - gaps_.begin());
  }
}

std::size_t Job::best_column() const {
  std::size_t best = 0;
  for (std::size_t a = 1; a < columns(); ++a) {
    if (matrix_.errors(a) < matrix_.errors(best)) best = a;
  }
  return best;
}

Counts Job::zero_counts() const {
  Counts counts{.totals = std::vector<Rational>(points())};
  if (options_.terms) counts.terms.assign(points(), std::vector<Rational>(columns()));
  return counts;
}

void Job::start_bound() {
  spent_ = 0;
  const Integer results = Integer(point_of_eps_.size()) * (options_.terms ? columns() + 1 : 1);
  charge(results * prices_.fraction);
  hold_counts(4 * results);
}

void Job::charge(const Integer& operations) {
  foresee(operations);
  spent_ += operations;
}

void Job::foresee(const Integer& operations) const {
  const Integer total = spent_ + operations;
  if (within_work_limit(total, options_.max_work_seconds)) return;
  throw LimitError(Note("bound_work_limit",
                        "it is estimated at {time} or more of one core, past the limit of {limit}",
                        {{"time", duration_text(ceil(ratio(total, operations_per_second)))},
                         {"limit", duration_text(options_.max_work_seconds)}})
                       .advise("`max_bound_work` lifts it"));
}

void Job::hold_counts(const Integer& counts) const {
  hold_bytes(counts * (40 + 8 * mpz_size(partitions_.get_mpz_t())));
}

void Job::hold_bytes(const Integer& bytes) const {
  if (bytes <= options_.max_memory_bytes) return;
  throw LimitError(
      Note("bound_memory_limit", "it is estimated to hold {bytes} bytes, past the limit of {limit}",
           {{"bytes", count_text(bytes)}, {"limit", count_text(options_.max_memory_bytes)}})
          .advise("`max_bound_memory` lifts it"));
}

const std::any& Job::find_or_make(const std::string& key, const std::function<std::any()>& make) {
  if (const auto found = shared_.find(key); found != shared_.end()) {
    charge(found->second.operations);
    return found->second.value;
  }
  const Integer before = spent_;
  SharedWork work{make()};
  work.operations = spent_ - before;
  return shared_.emplace(key, std::move(work)).first->second.value;
}

const FamilyStructure& Job::structure() {
  return shared("structure", [&] {
    charge(Integer(columns()) * split_.objects() * 4);
    // Each column is tested against an index of the sources. Counting those first pays only in a
    // family so large that taking every column for one would matter.
    const Integer for_64_sources = Integer(columns()) * prices_.overlap;
    std::size_t sources = columns();
    if (for_64_sources * sources / 64 > operations_per_second) {
      sources = source_columns(matrix_, find_edges(matrix_, run())).size();
    }
    charge(for_64_sources * sources / 64);
    return family_structure(matrix_, run());
  });
}

Integer sampled_cost(const Job& job, const std::function<Integer(std::size_t)>& cost) {
  const std::size_t samples = std::min<std::size_t>(job.columns(), 101);
  Integer sum;
  for (std::size_t i = 0; i < samples; ++i) {
    check_stop(job.run());
    sum += cost((2 * i + 1) * job.columns() / (2 * samples));
  }
  return sum * job.columns() / samples;
}

}  // namespace overfit::combinatorial
