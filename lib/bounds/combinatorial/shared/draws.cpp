#include "bounds/combinatorial/shared/draws.hpp"

#include "overfit/exact/hypergeometric.hpp"

namespace overfit::combinatorial {

PoolPair pools_by_a(TwoSets sets) {
  return {{sets.a, sets.both}, {sets.objects - sets.a, sets.b - sets.both}};
}

PoolPair pools_by_b(TwoSets sets) { return pools_by_a({sets.objects, sets.b, sets.a, sets.both}); }

void for_each_draw(const Job& job, Pool pool, long drawn,
                   const std::function<void(long, const Integer&)>& visit) {
  const long plain = pool.objects - pool.marked;
  const long first = std::max(0L, drawn - plain);
  const long last = std::min(pool.marked, drawn);
  if (first > last) return;
  Integer ways = binomial(pool.marked, first) * binomial(plain, drawn - first);
  for (long i = first; i <= last; ++i) {
    job.pulse();
    visit(i, ways);
    ways *= (pool.marked - i) * (drawn - i);
    mpz_divexact_ui(ways.get_mpz_t(), ways.get_mpz_t(), (i + 1) * (plain - drawn + i + 1));
  }
}

TwoPools::Binomials::Binomials(const Job& job, long n)
    : n_(n), row_(std::min(n / 2, job.depth()) + 1) {
  row_[0] = 1;
  for (long j = 1; j < std::ssize(row_); ++j) {
    job.pulse();
    row_[j] = row_[j - 1] * (n - j + 1);
    mpz_divexact_ui(row_[j].get_mpz_t(), row_[j].get_mpz_t(), j);
  }
}

TwoPools::TwoPools(const Job& job, Pool first, Pool second)
    : job_(&job),
      first_marked_(job, first.marked),
      first_plain_(job, first.objects - first.marked),
      second_marked_(job, second.marked),
      second_plain_(job, second.objects - second.marked) {}

Integer TwoPools::ways(long from_first, long from_second, long most_marked) const {
  job_->pulse();
  Integer sum;
  long j = std::max(0L, from_second - second_plain_.size());
  const long last_j = std::min(second_marked_.size(), from_second);
  if (j > last_j) return sum;
  Integer first_ways;
  Integer second_ways;  // With at most most_marked - i marked.
  const long least_i = std::max(0L, from_first - first_plain_.size());
  for (long i = std::min({first_marked_.size(), from_first, most_marked - j}); i >= least_i; --i) {
    for (; j <= std::min(last_j, most_marked - i); ++j) {
      mpz_addmul(second_ways.get_mpz_t(), second_marked_[j], second_plain_[from_second - j]);
    }
    mpz_mul(first_ways.get_mpz_t(), first_marked_[i], first_plain_[from_first - i]);
    mpz_addmul(sum.get_mpz_t(), first_ways.get_mpz_t(), second_ways.get_mpz_t());
  }
  return sum;
}

Integer TwoPools::cost(const Job& job, Pool first, Pool second) {
  const Pool both{first.objects + second.objects, first.objects};
  const long binomials = std::min(both.objects / 2, 4 * job.depth()) + 4;
  job.hold_counts(binomials);
  // The limit on the marked objects leaves about half of each range.
  const long products = first.spread(job) + second.spread(job) / 2 + 4;
  return Integer(both.spread(job)) * products * job.prices().product +
         Integer(binomials) * job.prices().step;
}

std::vector<Integer> joint_tails(const Job& job, TwoSets sets, long drawn,
                                 const std::vector<std::pair<long, long>>& limits) {
  const TwoPools by_a(job, pools_by_a(sets).first, pools_by_a(sets).second);
  const TwoPools by_b(job, pools_by_b(sets).first, pools_by_b(sets).second);
  std::vector<Integer> tails;
  tails.reserve(limits.size());
  Integer tail;
  long in_a = -1;
  long in_b = -1;
  for (const auto& [most_a, most_b] : limits) {
    while (in_a < std::min(most_a, sets.a)) {
      ++in_a;
      tail += by_a.ways(in_a, drawn - in_a, in_b);
    }
    while (in_b < std::min(most_b, sets.b)) {
      ++in_b;
      tail += by_b.ways(in_b, drawn - in_b, in_a);
    }
    tails.push_back(tail);
  }
  return tails;
}

Integer joint_tails_cost(const Job& job, TwoSets sets) {
  // The limits usually stop about half way.
  return (TwoPools::cost(job, pools_by_a(sets).first, pools_by_a(sets).second) +
          TwoPools::cost(job, pools_by_b(sets).first, pools_by_b(sets).second)) /
             2 +
         Integer(job.points()) * job.prices().step + sets.a + sets.b;
}

}  // namespace overfit::combinatorial
