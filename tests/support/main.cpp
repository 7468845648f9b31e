#include <gmock/gmock.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Properties are seeded. RC_PARAMS="seed=7 max_success=5000" searches further.
  setenv("RC_PARAMS", "seed=1", 0);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
