#include "support/vector_targets.hpp"

// As in the library's *_simd.cpp files, so that both list the same targets.
#define HWY_COMPILE_ALL_ATTAINABLE
#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace overfit::test {

void for_each_vector_target(const std::function<void()>& body) {
  bool scalar_ran = false;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
    scalar_ran = scalar_ran || target == HWY_SCALAR || target == HWY_EMU128;
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_TRUE(scalar_ran);
}

}  // namespace overfit::test
