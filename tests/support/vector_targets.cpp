#include "support/vector_targets.hpp"

// As in the library's *_simd.cpp files, so that both list the same targets.
#define HWY_COMPILE_ALL_ATTAINABLE
#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace overfit::test {

void for_each_vector_target(const std::function<void()>& body) {
  bool plainest_ran = false;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
    // Later versions of Highway list no scalar target where every processor has vectors.
    plainest_ran = plainest_ran || (target & (HWY_SCALAR | HWY_EMU128 | HWY_STATIC_TARGET)) != 0;
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_TRUE(plainest_ran);
}

}  // namespace overfit::test
