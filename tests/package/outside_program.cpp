#include <iostream>
#include <overfit/overfit.hpp>

// With the path of iris.csv, exact R on all of Iris; with none, on the ten points.
int main(int argc, char** argv) {
  overfit::jobs::AnalyzeRequest request;
  request.eps = {overfit::parse_rational(argc > 1 ? "0.2" : "0.4")};
  request.scope = overfit::Scope::overfitting;
  if (argc > 1) {
    request.source = argv[1];
    request.family = "linear";
    request.classes = {"versicolor", "virginica"};
    request.features = {"petal_length", "petal_width"};
  }
  std::cout << overfit::jobs::run(request)->curve[0].overfitting.exact().get_str() << '\n';
}
