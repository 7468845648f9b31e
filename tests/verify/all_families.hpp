#pragma once

#include <cstdint>
#include <functional>

#include "overfit/exact/numbers.hpp"
#include "verify/generator.hpp"

namespace overfit {

inline void for_each_family(Objects objects, long max_columns,
                            const std::function<void(const ErrorMatrix&)>& visit) {
  const verify::FamilyGenerator generator(objects.count, max_columns);
  for (std::uint64_t chunk = 0; chunk < generator.chunks(); ++chunk) {
    generator.generate(chunk, [&](const verify::SmallFamily& family) { visit(as_matrix(family)); });
  }
}

}  // namespace overfit
