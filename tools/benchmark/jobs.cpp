#include "benchmark/jobs.hpp"

#include <random>

#include "families/classes.hpp"
#include "overfit/families/families.hpp"
#include "overfit/io/read.hpp"

namespace overfit::benchmark {
namespace {

DataSet example(const std::string& file, const std::vector<std::string>& features) {
  return read_data(OVERFIT_EXAMPLES "/" + file, {.features = features}).data;
}

}  // namespace

Job wdbc_thresholds(long objects) {
  const DataSet data = subsample(example("wdbc.csv", {"mean_radius"}), objects);
  return {"WDBC thresholds", threshold_family(data, "malignant").matrix()};
}

Job iris_plane(long objects) {
  const DataSet data = select_classes(example("iris.csv", {"petal_length", "petal_width"}),
                                      {"versicolor", "virginica"});
  return {"Iris plane", linear_family(subsample(data, objects), "versicolor").matrix()};
}

Job wdbc_plane(long objects) {
  const DataSet data = subsample(example("wdbc.csv", {"mean_radius", "mean_texture"}), objects);
  return {"WDBC plane", linear_family(data, "malignant").matrix()};
}

Job noise_plane(long objects) {
  std::mt19937 random(1);
  std::vector<std::vector<Rational>> points;
  std::vector<std::string> labels;
  for (long object = 0; object < objects; ++object) {
    points.push_back({random(), random()});
    labels.emplace_back(object % 2 == 0 ? "yes" : "no");
  }
  return {"noise plane", linear_family(DataSet({"x", "y"}, points, labels), "yes").matrix()};
}

Job random_matrix(long objects, long classifiers) {
  std::mt19937 random(1);
  std::vector<std::string> columns(classifiers, std::string(objects, '0'));
  for (std::string& column : columns) {
    for (char& cell : column) cell = random() % 10 < 3 ? '1' : '0';
  }
  return {"random", ErrorMatrix::from_columns(columns)};
}

}  // namespace overfit::benchmark
