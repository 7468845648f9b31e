// Capacity and growth, and the families of linear classifiers.
#include <algorithm>
#include <numeric>
#include <set>

#include "overfit/bounds/classical.hpp"
#include "overfit/families/families.hpp"
#include "overfit/graph/family_graph.hpp"
#include "proofs/tails.hpp"
#include "proofs/terms.hpp"
#include "proofs/where.hpp"

namespace overfit::proofs {
namespace {

/// The most vectors that the columns show on n objects, for each n.
std::array<long, most_objects + 1> growth_of(const SmallFamily& family) {
  std::array<long, most_objects + 1> growth{};
  std::array<std::uint16_t, 1U << most_objects> seen_on;
  const Mask sets = Mask{1} << family.objects;
  std::fill_n(seen_on.begin(), sets, sets);
  for (Mask set = 0; set < sets; ++set) {
    long shown = 0;
    for (const Mask column : family.columns()) {
      shown += std::exchange(seen_on[column & set], set) == set ? 0 : 1;
    }
    growth[size_of(set)] = std::max(growth[size_of(set)], shown);
  }
  return growth;
}

auto on_objects(const SmallFamily& family, long n, const char* what) {
  return [&family, n, what] { return Case{fmt::format("n = {}; {}", n, what), family}; };
}

void check_sauer(const SmallFamily& family, bool thorough, Judge& judge) {
  const auto growth = growth_of(family);
  long capacity = 0;
  while (capacity < family.objects && growth[capacity + 1] == 2L << capacity) ++capacity;
  for (long n = 1; n <= family.objects; ++n) {
    long sum = 0;
    for (long i = 0; i <= capacity; ++i) sum += choose(n, i);
    judge.at_most(growth[n], sum, 1, on_objects(family, n, "the growth function and Sauer's sum"));
  }
  if (!thorough) return;
  const Capacity library = measure_capacity(as_matrix(family), {}, {.threads = 1});
  judge.equal(library.capacity, capacity, 1,
              on_objects(family, family.objects, "the library's capacity and the true one"));
  for (const GrowthValue& value : library.growth) {
    judge.equal(
        static_cast<long>(value.growth), growth.at(value.objects), 1,
        on_objects(family, value.objects, "the library's growth function and the true one"));
  }
}

void check_fewer_patterns(const SmallFamily& family, bool /*thorough*/, Judge& judge) {
  judge.at_most(static_cast<long>(family.size), (1L << family.objects) - 1, 1,
                on_objects(family, family.objects, "the number of patterns and 2^n - 1"));
}

Rational summed_binomials(long objects, long capacity) {
  Integer sum;
  for (long i = 0; i <= capacity; ++i) sum += pascal(objects, i);
  return sum;
}

void check_factorial_bound(long objects, Judge& judge) {
  for (long h = 0; h + 2 <= objects; ++h) {
    const Rational sum = summed_binomials(objects, h);
    judge.equal(sauer_sum(objects, h), sum, where("L = {}, h = {}; the library's sum", objects, h));
    judge.at_most(sum, sauer_factorial_bound({objects}, h),
                  where("L = {}, h = {}; Sauer's sum and its bound", objects, h));
  }
}

void check_printed_factorial_bound(long objects, Judge& judge) {
  Rational bound(3, 2);
  for (long h = 0; h <= objects; bound *= ratio(objects, ++h)) {
    judge.at_most(summed_binomials(objects, h), bound,
                  where("L = {}, h = {}; Sauer's sum and its bound", objects, h));
  }
}

void check_exponential_relaxation(long objects, Judge& judge) {
  for (long h = 1; h <= objects; ++h) {
    judge.at_most(
        verify::exactly(summed_binomials(objects, h)),
        [&](long bits) { return sauer_exponential_bound({objects}, h, bits); },
        where("L = {}, h = {}; Sauer's sum and its bound", objects, h));
  }
}

using Points = std::vector<std::vector<Rational>>;

/// The objects in `negative` are of the other class. Object 0 is never among them.
ErrorMatrix hyperplanes(const Points& points, bool intercept, Mask negative = 0) {
  std::vector<std::string> features(points[0].size());
  for (std::size_t f = 0; f < features.size(); ++f) features[f] = "x" + std::to_string(f);
  std::vector<std::string> labels(points.size());
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = (negative >> i & 1U) != 0 ? "-" : "+";
  return linear_family({features, points, labels}, "+",
                       {.intercept = intercept, .family = {.run = {.threads = 1}}})
      .matrix();
}

/// On the curve (1, t, ..., t^(n-1)) a linear classifier is a polynomial, so the dichotomies are
/// the words with fewer than n changes of sign.
void check_moment_curve(long objects, long weights, bool intercept, Judge& judge) {
  Points points(objects);
  for (long t = 0; t < objects; ++t) {
    for (long i = 0, power = 1; i < weights; ++i, power *= t + 1) {
      if (i > 0 || !intercept) points[t].emplace_back(power);
    }
  }
  const ErrorMatrix matrix = hyperplanes(points, intercept);
  const auto at = [&](const char* what) {
    return [=] {
      return Case{fmt::format("L = {}, {} weights, {} intercept; {}", objects, weights,
                              intercept ? "one an" : "no", what)};
    };
  };
  long words = 0;
  for (std::uint64_t word = 0; word < 1UL << objects; ++word) {
    const Mask changes = (word ^ word >> 1U) & ((1U << (objects - 1)) - 1);
    const long possible = size_of(changes) < weights ? 1 : 0;
    words += possible;
    judge.equal(matrix.find({&word, 1}) ? 1 : 0, possible, 1, at("whether a vector is listed"));
  }
  judge.equal(cover_count(objects, weights), words, at("Cover's count and the true one"));
  judge.equal(measure_capacity(matrix, {}, {.threads = 1}).capacity, std::min(objects, weights), 1,
              at("the capacity and the number of weights"));
}

void check_cover(long objects, Judge& judge) {
  for (long weights = 1; weights <= 5; ++weights) {
    check_moment_curve(objects, weights, false, judge);
    if (weights > 1) check_moment_curve(objects, weights, true, judge);
  }
}

/// Calls visit(cells, points) for each set of that many cells of the 3 by 3 grid.
template <typename Visit>
void for_each_grid_set(long objects, Visit visit) {
  for (Mask cells = 0; cells < 512; ++cells) {
    if (size_of(cells) != objects) continue;
    Points points;
    for (long i = 0; i < 9; ++i) {
      if ((cells >> i & 1U) != 0) points.push_back({i / 3, i % 3});
    }
    visit(verify::column_digits(9, cells), points);
  }
}

template <bool AsEquality>
void check_cover_on_grid(long objects, Judge& judge) {
  for_each_grid_set(objects, [&](const std::string& cells, const Points& points) {
    const auto count = static_cast<long>(hyperplanes(points, true).classifiers());
    const auto at = where("the cells {} of the grid; D and L (L - 1) + 2", cells);
    if constexpr (AsEquality) {
      judge.equal(count, objects * (objects - 1) + 2, 1, at);
    } else {
      judge.at_most(count, objects * (objects - 1) + 2, 1, at);
    }
  });
}

std::vector<long> layer_sizes(const ErrorMatrix& matrix) {
  std::vector<long> sizes(matrix.objects() + 1);
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) ++sizes[matrix.errors(a)];
  return sizes;
}

/// The first of the ten points of the built-in example.
ErrorMatrix lecture_family(long objects) {
  Points points{{3, 3}, {6, 2}, {1, 4}, {3, 4}, {5, 5}, {2, 1}, {0, 5}, {1, 6}, {2, 0}, {4, 0}};
  points.resize(objects);
  return hyperplanes(points, true, 0b0011011100);
}

void check_lecture_layers(long objects, Judge& judge) {
  const ErrorMatrix built = lecture_family(objects);
  const std::vector<long> sizes = layer_sizes(built);
  constexpr std::array printed{1L, 5L, 8L};
  for (std::size_t m = 0; m < printed.size(); ++m) {
    judge.equal(sizes[m], printed[m], 1, where("m = {}; the layer's size and the printed one", m));
  }
  const ErrorMatrix example = ten_points_matrix();
  judge.equal(built.classifiers(), example.classifiers(), where("D, built and built in"));
  for (std::size_t a = 0; a < example.classifiers(); ++a) {
    judge.equal(built.find(example.bits(a)) ? 1 : 0, 1, 1,
                where("whether column {} of the example is linear", a + 1));
  }
}

void check_layers_mirror(long objects, Judge& judge) {
  for_each_grid_set(objects, [&](const std::string& cells, const Points& points) {
    for (const Mask negative : {0b000000000U, 0b010101010U, 0b011001110U}) {
      const std::vector<long> sizes = layer_sizes(hyperplanes(points, true, negative));
      for (long m = 0; 2 * m < objects; ++m) {
        judge.equal(sizes[m], sizes[objects - m], 1,
                    where("the cells {}, m = {}; the layers m and L - m", cells, m));
      }
    }
  });
}

void check_layers_grow(long objects, Judge& judge) {
  const std::vector<long> sizes = layer_sizes(lecture_family(objects));
  for (long m = 0; 2 * (m + 1) <= objects; ++m) {
    judge.at_most(sizes[m], sizes[m + 1], 1,
                  where("the first {} points, m = {}; the layers m and m + 1", objects, m));
  }
}

}  // namespace

Claims capacity_claims() {
  const std::string grid_sets = "every set of L points of the 3 by 3 grid";
  return {
      {.name = "sauer",
       .statement =
           "A family of capacity h shows at most C(n, 0) + ... + C(n, h) vectors on n objects",
       .source = "Vapnik and Chervonenkis 1971; Sauer 1972",
       .check = FamilyCheck(check_sauer),
       .proof = "sauer"},
      {.name = "fewer_patterns",
       .statement = "A family shows fewer than 2^n vectors on n objects",
       .source = std::string(vc_article) + ", in its prose",
       .check = FamilyCheck(check_fewer_patterns),
       .expected = false},
      {.name = "sauer_factorial",
       .statement = "C(L, 0) + ... + C(L, h) <= (3/2) L^h / h!",
       .conditions = "L >= h + 2",
       .source = std::string(lecture) + "; corrected",
       .check = Grid{"L", 2, 120, "every h", check_factorial_bound}},
      {.name = "sauer_factorial_printed",
       .statement = "C(L, 0) + ... + C(L, h) <= (3/2) L^h / h! for every h <= L",
       .source = std::string(lecture) + ", as printed",
       .check = Grid{"L", 1, 120, "every h", check_printed_factorial_bound},
       .expected = false},
      {.name = "sauer_exponential",
       .statement = "C(L, 0) + ... + C(L, h) <= (e L / h)^h",
       .conditions = "1 <= h <= L",
       .source = lecture,
       .check = Grid{"L", 1, 120, "every h", check_exponential_relaxation}},
      {.name = "cover_count",
       .statement = "Linear classifiers with n weights have capacity min(n, L), and make "
                    "2 (C(L - 1, 0) + ... + C(L - 1, n - 1)) dichotomies",
       .conditions = "points in general position; an intercept is one of the weights",
       .source = "Cover 1965",
       .check = Grid{"L", 1, 10, "points on the moment curve; n to 5", check_cover}},
      {.name = "cover_limit",
       .statement = "Lines make at most L (L - 1) + 2 dichotomies of L points of the plane",
       .source = "Cover 1965",
       .check = Grid{"L", 1, 9, grid_sets, check_cover_on_grid<false>}},
      {.name = "cover_any_position",
       .statement = "Lines make exactly L (L - 1) + 2 dichotomies of any L points of the plane",
       .source = "Cover 1965, without the condition of general position",
       .check = Grid{"L", 1, 9, grid_sets, check_cover_on_grid<true>},
       .expected = false},
      {.name = "ten_points",
       .statement = "Ten points of the plane give 1, 5 and 8 vectors with 0, 1 and 2 errors",
       .conditions = "lines with an intercept",
       .source = lecture,
       .check = Grid{"L", 10, 10, "the built-in example", check_lecture_layers}},
      {.name = "layers_mirror",
       .statement = "As many linear classifiers have m errors as have L - m",
       .source = "derived by negating a classifier",
       .check = Grid{"L", 1, 9, grid_sets + "; three labellings", check_layers_mirror}},
      {.name = "layers_grow",
       .statement = "The layers of linear classifiers grow with m, at least up to L / 2",
       .source = std::string(lecture) + ", read as a rule",
       .check = Grid{"L", 2, 10, "the first L of the ten points", check_layers_grow},
       .expected = false},
  };
}

}  // namespace overfit::proofs
