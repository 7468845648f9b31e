#include <iostream>
#include <overfit/overfit.hpp>

int main() {
  overfit::AnalysisOptions options;
  options.train = 5;
  options.eps = {overfit::parse_rational("0.4")};
  const overfit::Analysis result = overfit::analyze(overfit::ten_points_matrix(), options);
  std::cout << result.curve[0].overfitting.exact() << '\n';  // 109/126
}
