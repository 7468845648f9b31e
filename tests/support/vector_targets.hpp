#pragma once

#include <functional>

namespace overfit::test {

/// Runs `body` once with each instruction set that Highway can use here, the scalar one included.
void for_each_vector_target(const std::function<void()>& body);

}  // namespace overfit::test
