#include "bounds/combinatorial/enclosed/sums.hpp"

#include <algorithm>
#include <cstdint>

namespace overfit::combinatorial {
namespace {

/// Up to this many terms are added to a tail. Past it, a fresh tail is quicker.
constexpr long longest_stride = 16;

}  // namespace

std::size_t chunks_of_sum(const Job& job, std::size_t items) {
  return std::min({items, std::size_t{128}, 1'000'000 / (job.points() + 1) + 1});
}

std::vector<Wide> sum_in_order(const Job& job, std::string_view stage, std::size_t items,
                               const std::function<void(std::size_t, std::span<Wide>)>& add) {
  const std::size_t chunks = chunks_of_sum(job, items);
  std::vector<std::vector<Wide>> parts(chunks, std::vector<Wide>(job.points()));
  for_each_chunk(job.run(), stage, chunks, [&](std::size_t, std::uint64_t chunk) {
    for (std::size_t item = chunk; item < items; item += chunks) {
      job.pulse();
      add(item, parts[chunk]);
    }
  });
  std::vector<Wide> totals(job.points());
  for (const std::vector<Wide>& part : parts) {
    for (std::size_t point = 0; point < totals.size(); ++point) totals[point] += part[point];
  }
  return totals;
}

enclosed::Draws draws_of(const Job& job, const enclosed::Chances& chances, Pinned region) {
  const Pool free = region.free_objects(job);
  return {chances, free.objects, free.marked, region.free_draws(job)};
}

std::vector<Wide> tails_at(const enclosed::Draws& draws, std::size_t points,
                           const std::function<long(std::size_t)>& limit) {
  std::vector<Wide> tails(points);
  Wide tail;
  long s = draws.first() - 1;
  for (std::size_t point = 0; point < tails.size(); ++point) {
    const long most = std::min(limit(point), draws.last());
    if (most > s + longest_stride) tail = draws.at_most(s = most);
    while (s < most) tail += draws.exactly(++s);
    tails[point] = tail;
  }
  return tails;
}

std::vector<Wide> pinned_chances(const Job& job, const enclosed::Chances& chances, Pinned region) {
  return tails_at(draws_of(job, chances, region), job.points(),
                  [&](std::size_t point) { return job.threshold(point, region.errors); });
}

long pinned_chances_cost(const Job& job, Pinned region) {
  const long spread = region.free_objects(job).spread(job);
  const auto points = static_cast<long>(job.points());
  const long tails = std::min(points, spread / longest_stride) * enclosed::Draws::tail_cost(spread);
  return 200 + 20 * points + std::max(tails, 15 * std::min(spread, longest_stride * points));
}

std::vector<Wide> sum_over_groups(Job& job, const PinnedGroups& groups, std::string_view stage,
                                  const std::function<std::vector<Wide>(Pinned)>& term) {
  Integer cost;
  for (const auto& group : groups) cost += pinned_chances_cost(job, group.first);
  job.charge(cost);
  return sum_in_order(job, stage, groups.size(), [&](std::size_t i, std::span<Wide> totals) {
    const Wide size(std::ssize(groups[i].second));
    const std::vector<Wide> one = term(groups[i].first);
    for (std::size_t point = 0; point < one.size(); ++point) totals[point] += size * one[point];
  });
}

Enclosures as_enclosures(const std::vector<Wide>& totals) {
  Enclosures enclosures;
  for (const Wide& total : totals) enclosures.totals.push_back(total.enclosure());
  return enclosures;
}

Enclosures enclose_pinned_terms(Job& job, const PinnedGroups& groups, std::string_view stage) {
  const enclosed::Chances& chances = job.chances();
  Enclosures sum = as_enclosures(sum_over_groups(
      job, groups, stage, [&](Pinned region) { return pinned_chances(job, chances, region); }));
  Wide control_errors;
  for (const auto& [region, columns] : groups) {
    const Pool free = region.free_objects(job);
    const long drawn = region.free_draws(job);
    control_errors +=
        Wide(std::ssize(columns)) * (Wide(region.in_control) * chances.choose(free.objects, drawn) +
                                     Wide(free.marked) * chances.choose(free.objects - 1, drawn));
  }
  sum.ccv = (control_errors * chances.of_one_partition() / Wide(job.split().control())).enclosure();
  return sum;
}

}  // namespace overfit::combinatorial
