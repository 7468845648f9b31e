// A family that needs no allocation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "overfit/core/error_matrix.hpp"

namespace overfit::verify {

/// A set of objects: object i is bit i.
using Mask = std::uint32_t;
using Columns = std::span<const Mask>;

__extension__ using WideWord = unsigned __int128;

struct SmallFamily {
  static constexpr std::size_t max_columns = 32;

  long objects = 0;
  std::size_t size = 0;
  std::array<Mask, max_columns> masks{};

  [[nodiscard]] Columns columns() const { return {masks.data(), size}; }

  /// Adds the column unless it is there already, or there is no room.
  void insert(Mask column);

  [[nodiscard]] SmallFamily without_column(std::size_t index) const;
  /// Columns that become equal are merged.
  [[nodiscard]] SmallFamily without_object(long object) const;
};

[[nodiscard]] ErrorMatrix as_matrix(long objects, Columns columns);
[[nodiscard]] inline ErrorMatrix as_matrix(const SmallFamily& family) {
  return as_matrix(family.objects, family.columns());
}

/// A digit for each object, with 1 for an error.
[[nodiscard]] std::string column_digits(long objects, Mask column);

}  // namespace overfit::verify
