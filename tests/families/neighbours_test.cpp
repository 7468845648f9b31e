#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "families/data_support.hpp"
#include "overfit/families/families.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"

namespace overfit::test {
namespace {

std::vector<long> others_by_distance(const DataSet& data, long centre) {
  std::multimap<Rational, long> sorted;  // Equal keys stay in the order of insertion.
  for (long other = 0; other < data.objects(); ++other) {
    Rational distance = 0;
    for (std::size_t j = 0; j < data.features(); ++j) {
      const Rational gap = data.points()[other][j] - data.points()[centre][j];
      distance += gap * gap;
    }
    if (other != centre) sorted.emplace(distance, other);
  }
  std::vector<long> others;
  for (const auto& entry : sorted) others.push_back(entry.second);
  return others;
}

bool vote_is_wrong(const std::vector<std::string>& classes, const std::vector<std::string>& votes,
                   const std::string& truth, VoteTies ties) {
  long most = 0;
  for (const std::string& name : classes) most = std::max(most, std::ranges::count(votes, name));
  std::vector<std::string> tied;
  for (const std::string& name : classes) {
    if (std::ranges::count(votes, name) == most) tied.push_back(name);
  }
  if (ties == VoteTies::optimistic) return std::ranges::count(tied, truth) == 0;
  return tied.front() != truth || (ties == VoteTies::pessimistic && tied.size() > 1);
}

Rational ccv_over_all_partitions(const DataSet& data, Split split,
                                 const NeighbourOptions& options = {}) {
  const VoteTies ties = options.vote_ties.value_or(VoteTies::pessimistic);
  const std::vector<std::string> classes = data.classes();
  long wrong = 0;
  long asked = 0;
  for (long object = 0; object < data.objects(); ++object) {
    const std::vector<long> others = others_by_distance(data, object);
    for (unsigned train = 0; train < 1U << data.objects(); ++train) {
      if (std::popcount(train) != split.train() || (train >> object & 1U) != 0) continue;
      std::vector<std::string> votes;
      for (const long other : others) {
        if ((train >> other & 1U) != 0) votes.push_back(data.labels()[other]);
      }
      votes.resize(options.neighbours);
      wrong += vote_is_wrong(classes, votes, data.labels()[object], ties) ? 1 : 0;
      ++asked;
    }
  }
  return ratio(wrong, asked);
}

TEST(NearestNeighbours, EqualsVotingOnEveryPartition) {
  for_all(200, [] {
    const DataSet data =
        draw_grid_data(draw(2, 11), draw(1, 2), std::string("+-abc").substr(0, draw(1, 5)));
    const Split split(Objects{data.objects()}, Train{draw(1, data.objects() - 1)});
    const NeighbourOptions options{.neighbours = draw(1, split.train()),
                                   .vote_ties = static_cast<VoteTies>(draw(0, 2))};
    const NeighbourResult result =
        nearest_neighbours(data, split, options, {.threads = draw(1, 3)});
    EXPECT_EQ(result.ccv, ccv_over_all_partitions(data, split, options));

    std::vector<Rational> profile(data.objects() - 1);
    for (long object = 0; object < data.objects(); ++object) {
      auto share = profile.begin();
      for (const long other : others_by_distance(data, object)) {
        *share++ += ratio(data.labels()[other] != data.labels()[object] ? 1 : 0, data.objects());
      }
    }
    EXPECT_EQ(result.profile, profile);
  });
}

TEST(NearestNeighbours, ManyVotersAmongFourLargeClasses) {
  Points points;
  for (long t = 0; t < 16; ++t) points.push_back({t * t % 17, t});
  const DataSet data = labelled(points, "abcdbadcddabcacb");
  const Split split(Objects{16}, Train{13});
  for (const VoteTies ties : {VoteTies::first, VoteTies::pessimistic, VoteTies::optimistic}) {
    const NeighbourOptions options{.neighbours = 10, .vote_ties = ties};
    EXPECT_EQ(nearest_neighbours(data, split, options).ccv,
              ccv_over_all_partitions(data, split, options));
  }
}

TEST(NearestNeighbours, DistancesAreExactAtAnySize) {
  const Split split(Objects{3}, Train{1});
  // Object 2 is nearer to object 3 than to object 1 by a hair, and not by row order.
  for (long digits = 1; digits <= 40; ++digits) {
    const Rational hair = parse_rational("1e-" + std::to_string(digits));
    const DataSet data = labelled({{0}, {1}, {2 - hair}}, "+--");
    EXPECT_EQ(nearest_neighbours(data, split).profile[0], ratio(1, 3)) << digits;
  }
  EXPECT_EQ(nearest_neighbours(labelled({{0}, {1}, {2}}, "+--"), split).profile[0], ratio(2, 3));
}

TEST(NearestNeighbours, LongCoordinatesRankAsTheirExactDistancesDo) {
  for_all(100, [] {
    const Rational hair = parse_rational("1e-" + std::to_string(draw(7, 30)));
    Points points(draw(3, 9));
    std::string labels;
    for (auto& point : points) {
      for (int j = 0; j < 3; ++j) point.emplace_back(draw(0, 2) + hair * draw(-2, 2));
      labels += "+-"[draw(0, 1)];
    }
    const DataSet data = labelled(points, labels);
    const Split split(Objects{data.objects()}, Train{draw(1, data.objects() - 1)});
    EXPECT_EQ(nearest_neighbours(data, split).ccv, ccv_over_all_partitions(data, split));
  });
}

TEST(NearestNeighbours, EveryOrderOfTheRowsLiesBetweenTheTwoEnds) {
  for_all(60, [] {
    const DataSet grid = draw_grid_data(draw(3, 6), 1, "+-");
    Points points = grid.points();
    if (draw(0, 1) == 1) {
      for (auto& point : points) point[0] *= parse_rational("1e30") + 1;
    }
    const DataSet data({"x"}, points, grid.labels());
    const Split split(Objects{data.objects()}, Train{draw(1, data.objects() - 1)});
    const NeighbourOptions options{.neighbours = draw(1, split.train()),
                                   .vote_ties = VoteTies::pessimistic};
    const RunControl run{.threads = 1};
    const NeighbourResult given = nearest_neighbours(data, split, options, run);
    EXPECT_EQ(given.ccv_ties_for, nearest_neighbours(grid, split, options, run).ccv_ties_for);
    std::vector<long> order(data.objects());
    std::iota(order.begin(), order.end(), 0);
    for (int turn = 0; turn < 12; ++turn) {
      std::swap(order[draw(0, data.objects() - 1)], order[draw(0, data.objects() - 1)]);
      const NeighbourResult other =
          nearest_neighbours(data.select_objects(order), split, options, run);
      EXPECT_LE(given.ccv_ties_for, other.ccv);
      EXPECT_GE(given.ccv_ties_against, other.ccv);
      EXPECT_EQ(given.ccv_ties_against, other.ccv_ties_against);
    }
  });
}

TEST(NearestNeighbours, SaysWhenTiesDecide) {
  std::vector<Note> notes;
  const Split split(Objects{3}, Train{2});
  const RunControl run{.note = [&](const Note& note) { notes.push_back(note); }};
  static_cast<void>(nearest_neighbours(labelled({{0}, {1}, {3}}, "+--"), split, {}, run));
  EXPECT_TRUE(notes.empty());
  const NeighbourResult tied = nearest_neighbours(labelled({{0}, {1}, {2}}, "+--"), split, {}, run);
  EXPECT_EQ(tied.ccv_ties_for, ratio(1, 3));
  EXPECT_EQ(tied.ccv_ties_against, ratio(2, 3));
  EXPECT_EQ(notes.at(0).code(), "tied_distances");
}

TEST(NearestNeighbours, Refusals) {
  const DataSet data = labelled({{1}, {2}, {3}, {4}, {5}});
  const Split split(Objects{5}, Train{2});
  EXPECT_ERROR(InputError, nearest_neighbours(data, split, {.neighbours = 3}),
               "the 2 training objects");
  EXPECT_ERROR(InputError, nearest_neighbours(data, split, {.neighbours = 0}), "0 neighbours");
  EXPECT_ERROR(InputError, nearest_neighbours(data, {Objects{6}, Train{2}}), "6 objects");
  EXPECT_ERROR(LimitError, nearest_neighbours(data, split, {.max_work_seconds = 0}), "max_work");
  EXPECT_ERROR(InputError, vote_ties_named("last"), "'last'");
}

}  // namespace
}  // namespace overfit::test
