// Complete cross-validation of nearest neighbours, against the vote on every partition.
#include <algorithm>

#include "overfit/families/families.hpp"
#include "proofs/terms.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

/// The first L of these. Some are equally far from a third, and two coincide.
constexpr std::array<std::array<long, 2>, 7> plane_points{
    {{0, 0}, {2, 0}, {1, 0}, {1, 2}, {2, 0}, {4, 1}, {0, 3}}};

/// Classes are digits, numbered in the order of their first appearance.
using Labels = std::string;

std::vector<Labels> labellings(long objects, long classes) {
  std::vector<Labels> all{"0"};
  for (long i = 1; i < objects; ++i) {
    std::vector<Labels> longer;
    for (const Labels& labels : all) {
      const long next = std::min<long>(std::ranges::max(labels) + 1, '0' + classes - 1);
      for (char label = '0'; label <= next; ++label) longer.push_back(labels + label);
    }
    all = std::move(longer);
  }
  return all;
}

class LabelledPlane {
 public:
  explicit LabelledPlane(Labels labels) : labels_(std::move(labels)), nearest_(labels_.size()) {
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      for (std::size_t j = 0; j < labels_.size(); ++j) {
        if (j != i) nearest_[i].push_back(j);
      }
      std::ranges::stable_sort(nearest_[i], {}, [&](std::size_t j) {
        const long x = plane_points[i][0] - plane_points[j][0];
        const long y = plane_points[i][1] - plane_points[j][1];
        return x * x + y * y;
      });
    }
  }

  [[nodiscard]] DataSet data() const {
    std::vector<std::vector<Rational>> points(labels_.size());
    std::vector<std::string> names(labels_.size());
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      points[i] = {plane_points[i][0], plane_points[i][1]};
      names[i] = labels_[i];
    }
    return {{"x", "y"}, points, names};
  }

  [[nodiscard]] Rational ccv(const Partitions& on, long voters, VoteTies ties) const {
    long errors = 0;
    for (const Mask training : on.training_sets) {
      for (long i = 0; i < on.objects; ++i) {
        if ((training >> i & 1U) == 0 && errs(i, training, voters, ties)) ++errors;
      }
    }
    return ratio(errors, on.count * on.control);
  }

 private:
  [[nodiscard]] bool errs(long object, Mask training, long voters, VoteTies ties) const {
    std::array<long, 3> votes{};
    for (const std::size_t j : nearest_[object]) {
      if ((training >> j & 1U) != 0 && voters-- > 0) ++votes.at(labels_[j] - '0');
    }
    const long own = labels_[object] - '0';
    const long winner = std::ranges::max_element(votes) - votes.begin();
    if (ties == VoteTies::first) return winner != own;
    return votes[own] < votes[winner] ||
           (ties == VoteTies::pessimistic && std::ranges::count(votes, votes[own]) > 1);
  }

  Labels labels_;
  std::vector<std::vector<std::size_t>> nearest_;
};

NeighbourResult compare_ccv(const Labels& labels, const Partitions& on, long voters, VoteTies ties,
                            Judge& judge) {
  const LabelledPlane plane(labels);
  NeighbourResult library = nearest_neighbours(
      plane.data(), on.split, {.neighbours = voters, .vote_ties = ties}, {.threads = 1});
  judge.equal(library.ccv, plane.ccv(on, voters, ties),
              where("labels {}, l = {}, {} neighbours, {} ties; formula and enumeration", labels,
                    on.train, voters, vote_ties_name(ties)));
  return library;
}

void check_one_neighbour(const Labels& labels, const Partitions& on, Judge& judge) {
  const NeighbourResult library = compare_ccv(labels, on, 1, VoteTies::first, judge);
  Rational sum;
  for (long j = 1; j <= on.control; ++j) {
    sum += library.profile.at(j - 1) *
           ratio(choose(on.objects - 1 - j, on.train - 1), choose(on.objects - 1, on.train));
  }
  judge.equal(sum, library.ccv,
              where("labels {}, l = {}; the profile's sum and CCV", labels, on.train));
}

void check_odd_votes(const Labels& labels, const Partitions& on, Judge& judge) {
  for (long voters = 1; voters <= on.train; voters += 2) {
    compare_ccv(labels, on, voters, VoteTies::first, judge);
  }
}

void check_any_votes(const Labels& labels, const Partitions& on, Judge& judge) {
  for (long voters = 1; voters <= on.train; ++voters) {
    for (const VoteTies ties : {VoteTies::first, VoteTies::pessimistic, VoteTies::optimistic}) {
      compare_ccv(labels, on, voters, ties, judge);
    }
  }
}

Grid on_every_labelling(long last, long classes,
                        void (*check)(const Labels&, const Partitions&, Judge&)) {
  return {"L", 2, last,
          fmt::format("one set of plane points, with ties; every labelling with up to {} classes; "
                      "every l",
                      classes),
          [=](long objects, Judge& judge) {
            for (const Labels& labels : labellings(objects, classes)) {
              for (const Partitions& on : splits_of(objects)) check(labels, on, judge);
            }
          }};
}

}  // namespace

Claims neighbour_claims() {
  return {
      {.name = "one_neighbour",
       .statement = "CCV = the sum of K(j) C(L - 1 - j, l - 1) / C(L - 1, l), where K is the "
                    "compactness profile",
       .conditions = "the nearest neighbour; ties in distance go by a fixed order",
       .source = "Vorontsov 2010; Mullin and Sukthankar 2000",
       .check = on_every_labelling(7, 3, check_one_neighbour)},
      {.name = "neighbours_two_classes",
       .statement = "CCV is a hypergeometric sum over the rank of the last neighbour that votes",
       .conditions = "two classes; an odd number of neighbours, at most l",
       .source = "derived; Mullin and Sukthankar 2000 treat the same problem",
       .check = on_every_labelling(7, 2, check_odd_votes)},
      {.name = "neighbours_any_classes",
       .statement = "CCV is a sum over that rank and over the vectors of votes",
       .conditions = "at most l neighbours; a tie rule that depends on the votes alone",
       .source = "derived",
       .check = on_every_labelling(6, 3, check_any_votes)},
  };
}

}  // namespace overfit::proofs
