#include <iostream>
#include <overfit/overfit.hpp>

int main() {
  overfit::jobs::AnalyzeRequest request;
  request.eps = {overfit::parse_rational("0.4")};
  std::cout << overfit::jobs::run(request)->curve[0].overfitting.exact().get_str() << '\n';
}
