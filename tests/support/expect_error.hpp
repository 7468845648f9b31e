#pragma once

#include <gmock/gmock.h>

#include "overfit/exact/error.hpp"

/// The statement throws `Type`, and the message holds `part`.
#define EXPECT_ERROR(Type, statement, part)          \
  EXPECT_THAT([&] { static_cast<void>(statement); }, \
              ::testing::ThrowsMessage<Type>(::testing::HasSubstr(part)))
