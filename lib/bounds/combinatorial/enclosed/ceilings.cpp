#include "bounds/combinatorial/enclosed/ceilings.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

#include "bounds/combinatorial/enclosed/duel_sums.hpp"
#include "bounds/combinatorial/enclosed/sums.hpp"

namespace overfit::combinatorial {
namespace {

using Group = PinnedGroups::value_type;

/// The ceilings of one layer, by training errors from the fewest that it can have.
struct LayerCeilings {
  long errors;
  long first;
  std::span<const Group> groups;
  std::vector<Wide> by_train_errors;
};

constexpr long no_place = -1;

/// Each column's place among the contenders.
std::vector<long> places_in(const Job& job, const Ranking& ranking) {
  std::vector<long> places(job.columns(), no_place);
  for (long i = 0; i < std::ssize(ranking.contenders); ++i)
    places[ranking.contenders[i].column] = i;
  return places;
}

class CeilingFinder {
 public:
  CeilingFinder(Job& job, const Ranking& ranking, Pins pins, const std::vector<std::size_t>& rivals)
      : job_(job),
        chances_(job.chances()),
        ranking_(ranking),
        place_(places_in(job, ranking)),
        rivals_(job, rivals, {pins, [this](std::size_t a) { return seeding_of(a); }}),
        chosen_(job.columns()) {
    groups_ = pinned_groups(job, pins.in_train, pins.in_control);
    for (Group& group : groups_) {
      std::erase_if(group.second, [&](std::size_t a) { return place_[a] == no_place; });
    }
    std::erase_if(groups_, [](const Group& group) { return group.second.empty(); });
  }

  Ceilings find(End error) && {
    std::vector<LayerCeilings> layers = empty_layers();
    // At an error above 1 there is no duel to pay for.
    for (long bits = std::min(-error.magnitude(), 1024L);; bits -= bits / 8 + 1) {
      error_ = End::of(1, -bits);
      if (duels_cost() <= job_.operations_left()) break;
    }
    job_.charge(duels_cost());
    for_each_chunk(job_.run(), "bounding the choice", layers.size(),
                   [&](std::size_t, std::uint64_t i) {
                     for (const Group& group : layers[i].groups) add_group(group, layers[i]);
                   });
    Ceilings ceilings{std::vector<Wide>(job_.points()), std::vector<Wide>(job_.points()),
                      std::vector<Wide>(job_.split().control() + 1), std::move(chosen_)};
    for (const LayerCeilings& layer : layers) add_layer(layer, ceilings);
    return ceilings;
  }

 private:
  [[nodiscard]] Seeding seeding_of(std::size_t column) const {
    const long place = place_[column];
    return {ranking_.contenders[place].handicap, ranking_.random_ties ? 0 : place};
  }

  /// Charges for the pinned terms.
  std::vector<LayerCeilings> empty_layers() {
    std::vector<LayerCeilings> layers;
    for (auto begin = groups_.begin(); begin != groups_.end();) {
      const long errors = begin->first.errors;
      const auto end = std::find_if(
          begin, groups_.end(), [&](const Group& group) { return group.first.errors != errors; });
      const long spread = Pool{job_.split().objects(), errors}.spread(job_);
      job_.charge(Integer(40 * spread + 300) * (end - begin + 1) + 20 * job_.points());
      job_.keep_bytes(spread * sizeof(Wide));
      layers.push_back({errors, std::max(0L, errors - job_.split().control()), {begin, end}});
      begin = end;
    }
    return layers;
  }

  /// Each column is taken to cost what the first of its group does against the first rival.
  [[nodiscard]] Integer duels_cost() const {
    const std::size_t stride = groups_.size() / 4000 + 1;
    Integer cost;
    for (std::size_t i = 0; i < groups_.size(); i += stride) {
      const auto& [region, columns] = groups_[i];
      const Wide all = draws_of(job_, chances_, region).all();

      const Duel duel = rivals_.duels(columns.front(), 1).front();
      const PoolPair pools = duel_pools(job_, region, duel);
      if ((all * survival_ceiling(job_, region, duel)).upper() <= error_) continue;
      const long each = rivals_.cost(rivals_.size()) + 15 * pools.first.objects +
                        Cells::cost(job_.split(), pools, Cells::bits_for(all.upper(), error_));
      cost += Integer(columns.size() * stride) * each;
    }
    return cost;
  }

  void add_group(const Group& group, LayerCeilings& layer) {
    const auto& [region, columns] = group;
    std::vector<Wide>& sums = layer.by_train_errors;
    sums.resize(Pool{job_.split().objects(), layer.errors}.spread(job_));
    const enclosed::Draws draws = draws_of(job_, chances_, region);
    const Wide all = draws.all();
    std::vector<Wide> pinned;
    for (long s = draws.first(); s <= draws.last(); ++s) pinned.push_back(draws.exactly(s));
    const long drawn = region.free_draws(job_);
    long unopposed = 0;
    long hopeless_columns = 0;
    Wide hopeless;
    for (const std::size_t column : columns) {
      job_.pulse();
      chosen_[column] = all;
      const Wide rough = all * survival_ceiling(job_, region, rivals_.duels(column, 1).front());
      if (rough.upper() <= error_) {
        chosen_[column] = rough;
        hopeless += rough;
        ++hopeless_columns;
        continue;
      }
      const Duel duel = likely_hardest_duel(job_.split(), rivals_.duels(column));
      if (duel.own <= duel.lead) {
        ++unopposed;
        continue;
      }
      const Cells cells(chances_, duel_pools(job_, region, duel), drawn,
                        Cells::bits_for(all.upper(), error_));
      Wide survives = cells.left_out();
      for (long s = draws.first(); s <= draws.last(); ++s) {
        job_.pulse();
        const bool summed = cells.first() <= s && s <= cells.last();
        const Wide part = summed ? cells.chance(s, duel.lead + drawn - s) : Wide();
        survives += part;
        sums[s - layer.first] += least(part + cells.left_out(), pinned[s - draws.first()]);
      }
      chosen_[column] = least(survives, all);
    }
    for (long s = draws.first(); s <= draws.last(); ++s) {
      const Wide& one = pinned[s - draws.first()];
      sums[s - layer.first] +=
          Wide(unopposed) * one + least(Wide(hopeless_columns) * one, hopeless);
    }
  }

  void add_layer(const LayerCeilings& layer, Ceilings& ceilings) const {
    job_.pulse();
    const std::vector<Wide>& sums = layer.by_train_errors;
    const long size = std::ssize(sums);
    // The first i of them, and the others.
    std::vector<Wide> below(size + 1);
    std::vector<Wide> above(size + 1);
    for (long i = 0; i < size; ++i) {
      below[i + 1] = below[i] + sums[i];
      above[size - i - 1] = above[size - i] + sums[size - i - 1];
      ceilings.control_errors[layer.errors - layer.first - i] += sums[i];
    }
    for (std::size_t point = 0; point < job_.points(); ++point) {
      const long i = std::clamp(job_.threshold(point, layer.errors) + 1 - layer.first, 0L, size);
      ceilings.overfits[point] += below[i];
      ceilings.holds_up[point] += above[i];
    }
  }

  Job& job_;
  const enclosed::Chances& chances_;
  const Ranking& ranking_;
  std::vector<long> place_;
  Rivals rivals_;
  PinnedGroups groups_;
  End error_;
  std::vector<Wide> chosen_;
};

}  // namespace

Ceilings outcome_ceilings(Job& job, const Ranking& ranking, Pins pins,
                          const std::vector<std::size_t>& rivals, End error) {
  job.charge(Integer(job.columns()) * (200 + 3 * job.prices().overlap) +
             50 * job.split().control());
  job.keep_bytes(Integer(job.columns()) * 50 + job.split().objects() * 4 * sizeof(Wide));
  return CeilingFinder(job, ranking, pins, rivals).find(error);
}

}  // namespace overfit::combinatorial
