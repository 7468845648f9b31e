#include <iostream>
#include <overfit/overfit.hpp>

int main() {
  const overfit::ErrorMatrix matrix = overfit::ten_points_matrix();
  const overfit::Analysis result =
      overfit::analyze(matrix, {.train = 5, .eps = {overfit::parse_rational("0.4")}});
  std::cout << result.curve[0].overfitting.exact() << '\n';  // 109/126
}
