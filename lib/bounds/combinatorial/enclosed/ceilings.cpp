#include "bounds/combinatorial/enclosed/ceilings.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

#include "bounds/combinatorial/shared/duels.hpp"
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {
namespace {

using Group = PinnedGroups::value_type;

/// The ceilings of one layer, by training errors from the fewest that it can have.
struct LayerCeilings {
  long errors;
  long first;
  std::span<const Group> groups;
  std::vector<Scaled> by_train_errors;
};

constexpr long no_place = -1;

/// Each column's place among the contenders.
std::vector<long> places_in(const Setup& setup, const Ranking& ranking) {
  std::vector<long> places(setup.columns(), no_place);
  for (long i = 0; i < std::ssize(ranking.contenders); ++i)
    places[ranking.contenders[i].column] = i;
  return places;
}

class CeilingFinder {
 public:
  CeilingFinder(Setup& setup, const Ranking& ranking, Pins pins,
                const std::vector<std::size_t>& rivals)
      : setup_(setup),
        chances_(setup.chances()),
        ranking_(ranking),
        place_(places_in(setup, ranking)),
        rivals_(setup, rivals, {pins, [this](std::size_t a) { return seeding_of(a); }}),
        chosen_(setup.columns()) {
    groups_ = pinned_groups(setup, pins.in_train, pins.in_control);
    for (Group& group : groups_) {
      std::erase_if(group.second, [&](std::size_t a) { return place_[a] == no_place; });
    }
    std::erase_if(groups_, [](const Group& group) { return group.second.empty(); });
  }

  Ceilings find(ScaledEnd error) && {
    std::vector<LayerCeilings> layers = empty_layers();
    // At an error above 1 there is no duel to pay for.
    for (long bits = std::min(-error.magnitude(), 1024L);; bits -= bits / 8 + 1) {
      error_ = ScaledEnd::of(1, -bits);
      if (duels_cost() <= setup_.operations_left()) break;
    }
    setup_.charge(duels_cost());
    for_each_chunk(setup_.run(), "bounding the choice", layers.size(),
                   [&](std::size_t, std::uint64_t i) {
                     for (const Group& group : layers[i].groups) add_group(group, layers[i]);
                   });
    Ceilings ceilings{std::vector<Scaled>(setup_.points()), std::vector<Scaled>(setup_.points()),
                      std::vector<Scaled>(setup_.split().control() + 1), std::move(chosen_)};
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
      const long spread = Pool{setup_.split().objects(), errors}.spread(setup_);
      setup_.charge(Integer(40 * spread + 300) * (end - begin + 1) + 20 * setup_.points());
      setup_.keep_bytes(spread * sizeof(Scaled));
      layers.push_back({errors, std::max(0L, errors - setup_.split().control()), {begin, end}});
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
      const Scaled all = draws_of(setup_, chances_, region).all();

      const Duel duel = rivals_.duels(columns.front(), 1).front();
      const PoolPair pools = duel_pools(setup_, region, duel);
      if ((all * survival_ceiling(setup_, region, duel)).upper() <= error_) continue;
      const long each = rivals_.cost(rivals_.size()) + 15 * pools.first.objects +
                        Cells::cost(setup_.split(), pools, Cells::bits_for(all.upper(), error_));
      cost += Integer(columns.size() * stride) * each;
    }
    return cost;
  }

  void add_group(const Group& group, LayerCeilings& layer) {
    const auto& [region, columns] = group;
    std::vector<Scaled>& sums = layer.by_train_errors;
    sums.resize(Pool{setup_.split().objects(), layer.errors}.spread(setup_));
    const enclosed::Draws draws = draws_of(setup_, chances_, region);
    const Scaled all = draws.all();
    std::vector<Scaled> pinned;
    for (long s = draws.first(); s <= draws.last(); ++s) pinned.push_back(draws.exactly(s));
    const long drawn = region.free_draws(setup_);
    long unopposed = 0;
    long hopeless_columns = 0;
    Scaled hopeless;
    for (const std::size_t column : columns) {
      setup_.pulse();
      chosen_[column] = all;
      const Scaled rough = all * survival_ceiling(setup_, region, rivals_.duels(column, 1).front());
      if (rough.upper() <= error_) {
        chosen_[column] = rough;
        hopeless += rough;
        ++hopeless_columns;
        continue;
      }
      const Duel duel = likely_hardest_duel(setup_.split(), rivals_.duels(column));
      if (duel.own <= duel.lead) {
        ++unopposed;
        continue;
      }
      const Cells cells(chances_, duel_pools(setup_, region, duel), drawn,
                        Cells::bits_for(all.upper(), error_));
      Scaled survives = cells.left_out();
      for (long s = draws.first(); s <= draws.last(); ++s) {
        setup_.pulse();
        const bool summed = cells.first() <= s && s <= cells.last();
        const Scaled part = summed ? cells.chance(s, duel.lead + drawn - s) : Scaled();
        survives += part;
        sums[s - layer.first] += least(part + cells.left_out(), pinned[s - draws.first()]);
      }
      chosen_[column] = least(survives, all);
    }
    for (long s = draws.first(); s <= draws.last(); ++s) {
      const Scaled& one = pinned[s - draws.first()];
      sums[s - layer.first] +=
          Scaled(unopposed) * one + least(Scaled(hopeless_columns) * one, hopeless);
    }
  }

  void add_layer(const LayerCeilings& layer, Ceilings& ceilings) const {
    setup_.pulse();
    const std::vector<Scaled>& sums = layer.by_train_errors;
    const long size = std::ssize(sums);
    // The first i of them, and the others.
    std::vector<Scaled> below(size + 1);
    std::vector<Scaled> above(size + 1);
    for (long i = 0; i < size; ++i) {
      below[i + 1] = below[i] + sums[i];
      above[size - i - 1] = above[size - i] + sums[size - i - 1];
      ceilings.control_errors[layer.errors - layer.first - i] += sums[i];
    }
    for (std::size_t point = 0; point < setup_.points(); ++point) {
      const long i = std::clamp(setup_.threshold(point, layer.errors) + 1 - layer.first, 0L, size);
      ceilings.overfits[point] += below[i];
      ceilings.holds_up[point] += above[i];
    }
  }

  Setup& setup_;
  const enclosed::Chances& chances_;
  const Ranking& ranking_;
  std::vector<long> place_;
  Rivals rivals_;
  PinnedGroups groups_;
  ScaledEnd error_;
  std::vector<Scaled> chosen_;
};

}  // namespace

Ceilings outcome_ceilings(Setup& setup, const Ranking& ranking, Pins pins,
                          const std::vector<std::size_t>& rivals, ScaledEnd error) {
  setup.charge(Integer(setup.columns()) * (200 + 3 * setup.prices().overlap) +
               50 * setup.split().control());
  setup.keep_bytes(Integer(setup.columns()) * 50 + setup.split().objects() * 4 * sizeof(Scaled));
  return CeilingFinder(setup, ranking, pins, rivals).find(error);
}

}  // namespace overfit::combinatorial
