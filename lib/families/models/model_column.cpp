#include "families/models/model_family.hpp"

namespace overfit::models {

void for_each_flip(Column& column, long first, long count, long size,
                   const std::function<void()>& visit) {
  if (size > count) return;
  if (size == 0) return visit();
  if (2 * size > count) {
    // Choosing the few that stay keeps the recursion shallow.
    column.flip_range(first, count);
    for_each_flip(column, first, count, count - size, visit);
    column.flip_range(first, count);
    return;
  }
  for (long skipped = 0; skipped + size <= count; ++skipped) {
    column.flip(first + skipped);
    for_each_flip(column, first + skipped + 1, count - skipped - 1, size - 1, visit);
    column.flip(first + skipped);
  }
}

}  // namespace overfit::models
