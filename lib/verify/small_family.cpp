#include "verify/small_family.hpp"

#include <algorithm>

namespace overfit::verify {

void SmallFamily::insert(Mask column) {
  if (size < max_columns && std::ranges::count(columns(), column) == 0) masks[size++] = column;
}

SmallFamily SmallFamily::without_column(std::size_t index) const {
  SmallFamily rest{objects};
  for (std::size_t a = 0; a < size; ++a) {
    if (a != index) rest.masks[rest.size++] = masks[a];
  }
  return rest;
}

SmallFamily SmallFamily::without_object(long object) const {
  const Mask below = (Mask{1} << object) - 1;
  SmallFamily rest{objects - 1};
  for (const Mask column : columns()) rest.insert((column & below) | (column >> 1U & ~below));
  return rest;
}

ErrorMatrix as_matrix(long objects, Columns columns) {
  ErrorMatrix::Builder builder(objects);
  for (const std::uint64_t column : columns) builder.add({&column, 1});
  return std::move(builder).build();
}

std::string column_digits(long objects, Mask column) {
  std::string digits;
  for (long i = 0; i < objects; ++i) digits += (column >> i & 1U) != 0 ? '1' : '0';
  return digits;
}

}  // namespace overfit::verify
