// A layer of an interval of the cube (Frey 2013), of which one column and a layer of the whole cube
// are the extreme cases. All columns have the same errors, so all rules agree.
#include <fmt/core.h>

#include "exact/urn.hpp"
#include "families/models/model_family.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::models {
namespace {

class LayerFamily final : public Family {
 public:
  LayerFamily(long core, long width, long excess) : core_(core), width_(width), excess_(excess) {}

  [[nodiscard]] Integer classifiers() const override { return binomial(width_, excess_); }
  [[nodiscard]] long least_errors() const override { return core_ + excess_; }

  void columns(Column column, const ColumnSink& emit) const override {
    column.flip_range(0, core_);
    for_each_flip(column, core_, width_, excess_, [&] { emit(column); });
  }

  void count(Choice /*choice*/, CurveTally& tally) const override {
    const Split split = tally.split();
    tally.afford({.steps = 4.0 * static_cast<double>((width_ + 1) * (core_ + 1))});
    const std::vector<Integer> of_width = binomial_row(width_, split.train());
    for (long j = 0; j < std::ssize(of_width); ++j) {
      tally.progress(j, std::ssize(of_width));
      // The errors for which the interval has no room in control.
      const long forced = std::max(0L, excess_ - (width_ - j));
      for_each_draw(
          {split.objects() - width_, core_, split.train() - j}, of_width[j],
          [&](long i, const Integer& ways) { tally.add(core_ + excess_, i + forced, ways); });
    }
  }

 private:
  long core_;
  long width_;
  long excess_;
};

}  // namespace

Entry single_entry() {
  return {{"single", "One column", {{"errors", "Its errors"}}, {{"errors", 5}}},
          [](const Given& given) -> FamilyPointer {
            return std::make_unique<LayerFamily>(given.size("errors"), 0, 0);
          }};
}

Entry layer_entry() {
  return {{"layer",
           "Every column with a given number of errors",
           {{"errors", "The errors of each column"}},
           {{"errors", 2}}},
          [](const Given& given) -> FamilyPointer {
            return std::make_unique<LayerFamily>(0, given.objects, given.size("errors"));
          }};
}

Entry interval_layer_entry() {
  return {{"interval-layer",
           "The columns of an interval that have a given number of errors",
           {core_parameter(),
            {"width", "Objects on which the columns differ"},
            {"excess", "Each column's errors on those objects"}},
           {{"core", 2}, {"width", 6}, {"excess", 3}}},
          [](const Given& given) -> FamilyPointer {
            const long core = given.size("core");
            const long width = given.size("width");
            const long excess = given.size("excess");
            given.check_fit(core + width, "core + width");
            if (excess > width) {
              throw InputError(fmt::format("excess is {}, more than the width {}", excess, width));
            }
            return std::make_unique<LayerFamily>(core, width, excess);
          }};
}

}  // namespace overfit::models
