// An interval of the cube, cut at a height (Vorontsov 2010). The minimisers are the patterns that
// lie wholly in control.
#include "exact/urn.hpp"
#include "families/models/model_family.hpp"

namespace overfit::models {
namespace {

class IntervalFamily final : public Family {
 public:
  IntervalFamily(long core, long width, long height)
      : core_(core), width_(width), height_(std::min(height, width)) {}

  [[nodiscard]] Integer classifiers() const override {
    return sum_of(binomial_row(width_, height_));
  }
  [[nodiscard]] long least_errors() const override { return core_; }

  void columns(Column column, const ColumnSink& emit) const override {
    column.flip_range(0, core_);
    for (long excess = 0; excess <= height_; ++excess) {
      for_each_flip(column, core_, width_, excess, [&] { emit(column); });
    }
  }

  void count(Choice choice, CurveTally& tally) const override {
    if (choice != Choice::random) {
      // The pessimistic choice also has the largest discrepancy: no other column has fewer errors
      // in training, or more in control.
      count_highest(choice == Choice::optimistic ? 0 : height_, tally);
    } else if (height_ >= std::min(width_, tally.split().control())) {
      count_random_uncut(tally);
    } else {
      count_random_cut(tally);
    }
  }

 private:
  [[nodiscard]] long rest(Split split) const { return split.objects() - core_ - width_; }
  [[nodiscard]] double cells() const { return static_cast<double>((width_ + 1) * (core_ + 1)); }

  void count_highest(long height, CurveTally& tally) const {
    const Split split = tally.split();
    tally.afford({.steps = 4 * cells()});
    const std::vector<Integer> of_width = binomial_row(width_, split.train());
    for (long j = 0; j < std::ssize(of_width); ++j) {
      tally.progress(j, std::ssize(of_width));
      const long errors = core_ + std::min(height, width_ - j);
      for_each_draw({split.objects() - width_, core_, split.train() - j}, of_width[j],
                    [&](long i, const Integer& ways) { tally.add(errors, i, ways); });
    }
  }

  /// Excess e and t training errors have weight C(c,t) C(w,e) 2^-w times the coefficient of
  /// u^(l-t) in (1 + u)^rest (1 + 2u)^(w-e).
  void count_random_uncut(CurveTally& tally) const {
    const long train = tally.split().train();
    tally.afford({.steps = static_cast<double>(width_ * train), .products = 4 * cells()});
    const std::vector<Integer> of_core = binomial_row(core_, train);
    const std::vector<Integer> of_width = binomial_row(width_, width_);
    std::vector<Integer> series = binomial_row(rest(tally.split()), train);
    series.resize(train + 1);
    for (long e = width_; e >= 0; --e) {
      tally.progress(width_ - e, width_);
      for (long t = 0; t < std::ssize(of_core); ++t) {
        tally.add(core_ + e, t, of_core[t] * of_width[e] * series[train - t]);
      }
      for (long j = train; j > 0; --j) {
        mpz_addmul_ui(series[j].get_mpz_t(), series[j - 1].get_mpz_t(), 2);
      }
    }
    tally.divide(Integer(1) << width_);
  }

  void count_random_cut(CurveTally& tally) const {
    const Split split = tally.split();
    const auto width = static_cast<double>(width_);
    const auto tie_bits = static_cast<double>(mpz_sizeinbase(classifiers().get_mpz_t(), 2));
    tally.afford({.steps = 6 * (cells() + width * static_cast<double>(height_)),
                  .products = width * static_cast<double>(tally.bars().size()) *
                              static_cast<double>(std::min(core_, height_) + 2) / 4,
                  .denominator_bits = width * tie_bits / 2});
    const std::vector<Integer> of_width = binomial_row(width_, split.train());
    for (long j = std::max(0L, width_ - split.control()); j < std::ssize(of_width); ++j) {
      tally.progress(j, std::ssize(of_width));
      const std::vector<Integer> tied = binomial_row(width_ - j, height_);
      tally.add_independent(
          core_, tied,
          ways_by_marked({split.objects() - width_, core_, split.train() - j}, of_width[j]));
      tally.divide(sum_of(tied));
    }
  }

  long core_;
  long width_;
  long height_;
};

}  // namespace

FamilyPointer make_interval(long core, long width, long height) {
  return std::make_unique<IntervalFamily>(core, width, height);
}

Entry interval_entry() {
  return {{"interval",
           "Every pattern of errors on some of the objects",
           {core_parameter(),
            {"width", "Objects on which the columns differ"},
            {"height", "The most errors on those objects (default: no limit)", false}},
           {{"core", 2}, {"width", 6}, {"height", 3}}},
          [](const Given& given) {
            const long core = given.size("core");
            const long width = given.size("width");
            given.check_fit(core + width, "core + width");
            return make_interval(core, width, given.value_or("height", width));
          }};
}

}  // namespace overfit::models
