// Two columns (Vorontsov 2009).
#include "exact/urn.hpp"
#include "families/models/model_family.hpp"

namespace overfit::models {
namespace {

class PairFamily final : public Family {
 public:
  PairFamily(long core, long first, long second)
      : core_(core), better_(std::min(first, second)), worse_(std::max(first, second)) {}

  [[nodiscard]] Integer classifiers() const override { return worse_ == 0 ? 1 : 2; }
  [[nodiscard]] long least_errors() const override { return core_ + better_; }

  void columns(Column column, const ColumnSink& emit) const override {
    column.flip_range(0, core_ + better_);
    emit(column);
    column.flip_range(core_, better_ + worse_);
    if (worse_ > 0) emit(column);
  }

  void count(Choice choice, CurveTally& tally) const override {
    tally.afford(
        {.products = 4.0 * static_cast<double>((better_ + worse_) * tally.split().train())});
    const long lead =
        choice == Choice::discrepancy ? tally.split().train() * (worse_ - better_) : 0;
    if (choice != Choice::optimistic) {
      count_wins(better_, worse_, lead + 1, tally);
      count_wins(worse_, better_, -lead, tally);
    }
    if (choice == Choice::optimistic || choice == Choice::random) {
      count_wins(better_, worse_, 0, tally);
      count_wins(worse_, better_, 1, tally);
    }
    if (choice == Choice::random) tally.divide(2);
  }

 private:
  /// The column that alone errs on `own` objects, x of them in training, wins against y of the
  /// other's if L (y - x) >= margin.
  void count_wins(long own, long other, long margin, CurveTally& tally) const {
    const long objects = tally.split().objects();
    const long train = tally.split().train();
    const std::vector<Integer> of_core = binomial_row(core_, train);
    const std::vector<Integer> of_own = binomial_row(own, train);
    const std::vector<Integer> of_other = binomial_row(other, train);
    const std::vector<Integer> of_rest = binomial_row(objects - core_ - own - other, train);
    // By the number drawn from the objects on which this column is right. It grows as x falls.
    std::vector<Integer> winning(train + 1);
    long y = std::ssize(of_other) - 1;
    for (long x = std::ssize(of_own) - 1; x >= 0; --x) {
      for (; y >= 0 && objects * (y - x) >= margin; --y) {
        tally.check_stop();
        for (long j = 0; j < std::ssize(of_rest) && y + j <= train; ++j) {
          add_product(winning[y + j], of_other[y], of_rest[j]);
        }
      }
      tally.progress(std::ssize(of_own) - x, std::ssize(of_own));
      for (long i = 0; i < std::ssize(of_core) && i + x <= train; ++i) {
        tally.add(core_ + own, i + x, of_core[i] * of_own[x] * winning[train - i - x]);
      }
    }
  }

  long core_;
  long better_;
  long worse_;
};

}  // namespace

Entry pair_entry() {
  return {{"pair",
           "Two columns",
           {core_parameter(),
            {"first", "Objects on which only one column errs"},
            {"second", "Objects on which only the other errs"}},
           {{"core", 2}, {"first", 3}, {"second", 4}}},
          [](const Given& given) -> FamilyPointer {
            const long core = given.size("core");
            const long first = given.size("first");
            const long second = given.size("second");
            given.check_fit(core + first + second, "core + first + second");
            return std::make_unique<PairFamily>(core, first, second);
          }};
}

}  // namespace overfit::models
