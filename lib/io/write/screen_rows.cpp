#include "io/write/screen_rows.hpp"

#include <algorithm>

namespace overfit {

std::vector<std::size_t> rows_for_a_screen(
    std::size_t rows, const std::function<Rational(std::size_t)>& probability) {
  constexpr std::size_t most_rows = 11;
  std::size_t end = std::min(rows, most_rows);
  while (end < rows && probability(end - 1) * 1'000'000 >= 1) ++end;
  std::vector<std::size_t> shown;
  for (std::size_t row = 0; row < end; row += (end - 1) / most_rows + 1) shown.push_back(row);
  return shown;
}

}  // namespace overfit
