// The Hamming ball (Vorontsov, Frey and Tolstikhin 2011) and its central layer (Frey 2013). Below,
// i is the number of the centre's errors that fall in training.
#include "exact/urn.hpp"
#include "families/models/model_family.hpp"

namespace overfit::models {
namespace {

struct Ball {
  long objects;
  long errors;
  long radius;

  explicit Ball(const Given& given)
      : objects(given.objects),
        errors(given.size("errors")),
        radius(std::min(given.value_or("radius", 0), given.objects)) {}
};

class BallFamily final : public Family {
 public:
  explicit BallFamily(Ball ball) : ball_(ball) {}

  [[nodiscard]] Integer classifiers() const override {
    return sum_of(binomial_row(ball_.objects, ball_.radius));
  }
  [[nodiscard]] long least_errors() const override {
    return std::max(0L, ball_.errors - ball_.radius);
  }

  void columns(Column column, const ColumnSink& emit) const override {
    column.flip_range(0, ball_.errors);
    for (long distance = 0; distance <= ball_.radius; ++distance) {
      for_each_flip(column, 0, ball_.objects, distance, [&] { emit(column); });
    }
  }

  [[nodiscard]] bool covers(Choice choice) const override { return choice != Choice::discrepancy; }

  void count(Choice choice, CurveTally& tally) const override {
    const auto [objects, errors, radius] = ball_;
    const Split split = tally.split();
    const std::vector<Integer> ways = ways_by_marked({objects, errors, split.train()});
    if (choice == Choice::random) count_random_ties(ways, tally);
    for (long i = std::max(0L, errors - split.control()); i < std::ssize(ways); ++i) {
      if (i >= radius) {
        tally.add(errors - radius, i - radius, ways[i]);
      } else if (choice == Choice::pessimistic) {
        tally.add(std::min(errors + radius - 2 * i, split.control()), 0, ways[i]);
      } else if (choice == Choice::optimistic) {
        tally.add(least_errors(), 0, ways[i]);
      }
    }
  }

 private:
  /// Adds, at index `shift` + errors, the columns `distance` flips away from one that errs on
  /// `wrong` objects and is right on `right`.
  static void add_shell(std::vector<Integer>& by_errors, long wrong, long right, long distance,
                        long shift) {
    for_each_draw({wrong + right, wrong, distance}, 1, [&](long mended, const Integer& columns) {
      by_errors[shift + wrong + distance - 2 * mended] += columns;
    });
  }

  /// For i < radius the minimisers are a ball of radius - i on the control objects. Lowering i by
  /// one adds just two shells to their counts by errors, by Pascal's rule on the object that moves.
  void count_random_ties(const std::vector<Integer>& ways, CurveTally& tally) const {
    const auto [objects, errors, radius] = ball_;
    const long control = tally.split().control();
    const long first = std::max(0L, errors - control);
    const long last = std::min(radius, std::ssize(ways)) - 1;
    if (first > last) return;
    const std::vector<Integer> shells = binomial_row(control, radius);
    const auto rounds = static_cast<double>(last - first + 1);
    const auto reach = static_cast<double>(std::ssize(shells));
    const auto tie_bits = static_cast<double>(mpz_sizeinbase(sum_of(shells).get_mpz_t(), 2));
    tally.afford({.steps = reach * (reach + 6 * rounds),
                  .products = 2 * reach * rounds,
                  .denominator_bits = std::min(rounds, reach) * tie_bits / 2});

    std::vector<Integer> tied(control + 1);
    for (long distance = 0; distance <= std::min(radius - last, control); ++distance) {
      tally.check_stop();
      add_shell(tied, errors - last, control - errors + last, distance, 0);
    }
    for (long i = last; i >= first; --i) {
      tally.progress(last - i, last - first);
      if (i < last) {
        add_shell(tied, errors - i - 1, control - errors + i, radius - i, 1);
        add_shell(tied, errors - i - 1, control - errors + i, radius - i - 1, 1);
      }
      for (long m = 0; m <= control; ++m) {
        if (tied[m] != 0) tally.add(m, 0, tied[m] * ways[i]);
      }
      tally.divide(sum_of(tied));
    }
  }

  Ball ball_;
};

class BallLayerFamily final : public Family {
 public:
  explicit BallLayerFamily(Ball ball)
      : errors_(ball.errors),
        right_(ball.objects - ball.errors),
        swaps_(std::min({ball.radius / 2, errors_, right_})) {}

  [[nodiscard]] Integer classifiers() const override {
    Integer count;
    Integer at_distance = 1;
    for (long x = 0; x <= swaps_; ++x) {
      count += at_distance;
      rescale(at_distance, (errors_ - x) * (right_ - x), (x + 1) * (x + 1));
    }
    return count;
  }
  [[nodiscard]] long least_errors() const override { return errors_; }

  void columns(Column column, const ColumnSink& emit) const override {
    column.flip_range(0, errors_);
    for (long x = 0; x <= swaps_; ++x) {
      for_each_flip(column, 0, errors_, x,
                    [&] { for_each_flip(column, errors_, right_, x, [&] { emit(column); }); });
    }
  }

  void count(Choice /*choice*/, CurveTally& tally) const override {
    const long unavoidable = std::max(0L, errors_ - tally.split().control());
    for_each_draw({errors_ + right_, errors_, tally.split().train()}, 1,
                  [&](long i, const Integer& ways) {
                    tally.add(errors_, std::max(i - swaps_, unavoidable), ways);
                  });
  }

 private:
  long errors_;
  long right_;
  long swaps_;
};

template <typename BallKind>
Entry entry_on_ball(const char* name, const char* summary) {
  return {
      {name,
       summary,
       {{"errors", "The errors of the centre"},
        {"radius", "The most objects on which a column differs from the centre"}},
       {{"errors", 5}, {"radius", 2}}},
      [](const Given& given) -> FamilyPointer { return std::make_unique<BallKind>(Ball(given)); }};
}

}  // namespace

Entry ball_entry() {
  return entry_on_ball<BallFamily>("ball", "Every column within a Hamming distance of a centre");
}

Entry ball_layer_entry() {
  return entry_on_ball<BallLayerFamily>("ball-layer",
                                        "The columns of a ball with as many errors as its centre");
}

}  // namespace overfit::models
