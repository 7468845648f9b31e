#include "bounds/combinatorial/shared/terms.hpp"

#include <utility>

namespace overfit::combinatorial {

void Term::keep_least(const Term& other) {
  const auto lower = [](Integer& count, const Integer& offer) {
    if (offer < count) count = offer;
  };
  for (std::size_t point = 0; point < overfitting.size(); ++point) {
    lower(overfitting[point], other.overfitting[point]);
  }
  lower(control_errors, other.control_errors);
  lower(partitions, other.partitions);
}

void TermBuilder::add(long train_errors, const Integer& partitions) {
  std::vector<Integer>& done = term_.overfitting;
  done.reserve(job_->points());
  while (done.size() < job_->points() && job_->threshold(done.size(), errors_) < train_errors) {
    done.push_back(term_.partitions);
  }
  term_.partitions += partitions;
  mpz_addmul_ui(term_.control_errors.get_mpz_t(), partitions.get_mpz_t(), errors_ - train_errors);
}

Term TermBuilder::build() && {
  term_.overfitting.resize(job_->points(), term_.partitions);
  return std::move(term_);
}

Term pinned_term(const Job& job, Pinned region) {
  TermBuilder term(job, region.errors);
  for_each_draw(job, region.free_objects(job), region.free_draws(job),
                [&](long train_errors, const Integer& ways) { term.add(train_errors, ways); });
  return std::move(term).build();
}

Integer pinned_term_cost(const Job& job, Pinned region) {
  return Integer(region.free_objects(job).spread(job) + job.points()) * job.prices().step +
         job.prices().fraction;
}

PinnedGroups pinned_groups(const Job& job, const BitTable* in_train, const BitTable* in_control) {
  std::map<Pinned, std::vector<std::size_t>> groups;
  for (std::size_t a = 0; a < job.columns(); ++a) {
    const auto size_in = [&](const BitTable* sets) {
      return sets == nullptr ? 0 : count_bits((*sets)[a]);
    };
    groups[{job.matrix().errors(a), size_in(in_train), size_in(in_control)}].push_back(a);
  }
  return {groups.begin(), groups.end()};
}

TermSum::TermSum(Job& job) : job_(&job) {
  job.charge(Integer(job.columns()) * job.prices().fraction);
  job.keep_counts(3 * job.columns());
  counts_ = job.zero_counts();
  counts_.control_errors = 0;
  counts_.chosen.resize(job.columns());
}

void TermSum::add(std::span<const std::size_t> columns, const Term& term) {
  for (const std::size_t column : columns) {
    counts_.chosen[column] = term.partitions;
    for (std::size_t point = 0; point < counts_.terms.size(); ++point) {
      counts_.terms[point][column] = term.overfitting[point];
    }
  }
  const std::scoped_lock lock(mutex_);
  *counts_.control_errors += term.control_errors * columns.size();
  for (std::size_t point = 0; point < counts_.totals.size(); ++point) {
    mpz_addmul_ui(counts_.totals[point].get_num_mpz_t(), term.overfitting[point].get_mpz_t(),
                  columns.size());
  }
}

Counts TermSum::counts() && { return std::move(counts_); }

Counts TermSum::counts_for_erm() && {
  if (!is_pessimistic(job_->options().rule)) counts_.chosen.clear();
  return std::move(counts_);
}

Counts TermSum::counts_at_each_eps() && {
  return {std::move(counts_.totals), std::move(counts_.terms)};
}

void add_pinned_terms(Job& job, const PinnedGroups& groups, std::string_view stage, TermSum& sum) {
  Integer cost;
  for (const auto& group : groups) cost += pinned_term_cost(job, group.first);
  job.charge(cost);
  for_each_chunk(job.run(), stage, groups.size(), [&](std::size_t, std::uint64_t i) {
    sum.add(groups[i].second, pinned_term(job, groups[i].first));
  });
}

}  // namespace overfit::combinatorial
