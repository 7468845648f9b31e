#include "io/write/columns.hpp"

namespace overfit {

const std::vector<OutputColumn<CurvePoint>>& curve_columns() {
  static const std::vector<OutputColumn<CurvePoint>> columns{
      {{"overfitting", "R", "$R_\\varepsilon$"}, &CurvePoint::overfitting},
      {{"uniform"}, &CurvePoint::uniform},
      {{"union"}, &CurvePoint::union_bound, Role::bound},
      {{"vc", "VC"}, &CurvePoint::vc, Role::bound},
      {{"exponential", "", "", Quantity::Kind::enclosure}, &CurvePoint::exponential, Role::bound},
      {{"splitting"}, &CurvePoint::splitting, Role::factor},
      {{"similarity"}, &CurvePoint::similarity, Role::factor},
  };
  return columns;
}

const std::vector<OutputColumn<Analysis>>& summary_columns() {
  static const std::vector<OutputColumn<Analysis>> columns{
      {{"ccv", "CCV"}, &Analysis::ccv},
      {{"mean_overfitting", "mean overfitting"}, &Analysis::mean_overfitting},
      {{"effective_classifiers", "effective number of classifiers"},
       &Analysis::effective_classifiers},
      {{"regret"}, &Analysis::regret},
      {{"best_chosen", "chance of choosing the best"}, &Analysis::best_chosen},
  };
  return columns;
}

const std::vector<OutputColumn<Guarantees>>& guarantee_columns() {
  static const std::vector<OutputColumn<Guarantees>> columns{
      {{"overfitting", "learning"}, &Guarantees::overfitting},
      {{"uniform"}, &Guarantees::uniform, Role::bound},
      {{"union"}, &Guarantees::union_bound, Role::bound},
      {{"vc", "VC"}, &Guarantees::vc, Role::bound},
      {{"exponential"}, &Guarantees::exponential, Role::bound},
      {{"serfling", "Serfling"}, &Guarantees::serfling, Role::bound},
      {{"occam", "Occam"}, &Guarantees::occam, Role::razor},
      {{"exact_occam", "exact Occam"}, &Guarantees::exact_occam, Role::razor},
  };
  return columns;
}

}  // namespace overfit
