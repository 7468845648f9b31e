// How to test a conjecture from C++. docs/verify.md points here.
#include <gmock/gmock.h>

#include <string>

#include "overfit/analysis/analyze.hpp"
#include "overfit/bounds/combinatorial_bounds.hpp"
#include "overfit/verify/verify.hpp"

namespace overfit {
namespace {

TEST(WorkedExample, RefutesTheWrongBoundAndPassesTheRightOne) {
  const auto bound_named = [](const std::string& name) {
    return [name](const ErrorMatrix& matrix, Split split, const Rational& eps) -> Quantity {
      return combinatorial_bounds(matrix, split, {eps}, {name})[0].values[0];
    };
  };
  const SearchOptions options{.objects = 3};

  // The splitting-connectivity bound is a theorem about ERM. Does it bound U as well?
  Conjecture conjecture{.bound = bound_named("sc"), .functional = Conjecture::Functional::uniform};
  const ConjectureResult wrong = check_conjecture(conjecture, options);
  ASSERT_TRUE(wrong.counterexample && wrong.smallest);
  const ConjectureCase& found = *wrong.counterexample;
  EXPECT_GT(found.truth, found.bound.exact());

  // The connectivity bound does, on all 93 families of up to three objects.
  conjecture.bound = bound_named("connectivity");
  const ConjectureResult right = check_conjecture(conjecture, options);
  ASSERT_TRUE(right.passed());
  EXPECT_EQ(right.tightest->truth, right.tightest->bound.exact());
  EXPECT_LT(right.loosest->truth, right.loosest->bound.exact());

  const Analysis again = analyze(found.matrix, {.train = found.split.train(), .eps = {found.eps}});
  EXPECT_EQ(again.curve[0].uniform.exact(), found.truth);
}

}  // namespace
}  // namespace overfit
