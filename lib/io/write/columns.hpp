// The values that an analysis shows, each listed once. Every format and the report walk these
// lists.
#pragma once

#include <functional>
#include <vector>

#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

enum class Role {
  counted,  ///< A value of a law.
  bound,    ///< It follows from a formula. In the curve, one above 1 is marked.
  factor,   ///< One rung over another.
  razor,    ///< A mean of what Occam's razor promises.
};

template <typename Source>
struct OutputColumn {
  Heading heading;
  std::function<Quantity(const Source&)> value;
  Role role = Role::counted;
};

[[nodiscard]] const std::vector<OutputColumn<CurvePoint>>& curve_columns();
[[nodiscard]] const std::vector<OutputColumn<Analysis>>& summary_columns();
[[nodiscard]] const std::vector<OutputColumn<Guarantees>>& guarantee_columns();

}  // namespace overfit
