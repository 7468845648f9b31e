// The list of bounds. To add one, write its Formula in a file of this folder and give it a row.
#include "bounds/combinatorial/table.hpp"

namespace overfit::combinatorial {

Formula sc, sources, rival, hasse, cluster, connectivity, expansion, hunter, bonferroni, decaen,
    kat, best, minimal, bonferroni_erm, decaen_erm, kat_erm;

const std::vector<TableRow>& bound_table() {
  using enum BoundDescription::Side;
  using enum BoundDescription::Functional;
  using enum BoundDescription::Rules;
  // clang-format off
  static const std::vector<TableRow> table{
    {{"sc", upper, overfitting, erm, "Vorontsov et al. 2011", "L + E for each distinct (m, u, r)"}, sc},
    {{"sources", upper, overfitting, erm, "Sokolov 2012", "L^2 + E for each column and source"}, sources},
    {{"rival", upper, overfitting, erm, "derived from sc and sources", "L^2 + E for each column and source"}, rival},
    {{"hasse", upper, overfitting, erm, "Frey and Reshetnyak 2012", "exponential in a column's overlapping labels"}, hasse},
    {{"cluster", upper, overfitting, erm, "Frey and Tolstikhin 2013", "L^2 + E for each column"}, cluster},
    {{"connectivity", upper, uniform, any, "Vorontsov et al. 2011", "L + E for each distinct (m, u, d)"}, connectivity},
    {{"expansion", upper, uniform, any, "Kochedykov, in Vorontsov 2011; corrected", "L + E for each distinct (m, d)"}, expansion},
    {{"hunter", upper, uniform, any, "Hunter 1976; Kochedykov 2011", "L^2 + E for each pair of columns"}, hunter},
    {{"bonferroni", lower, uniform, any, "Bonferroni's inequality", "L^2 + E for each pair of columns"}, bonferroni},
    {{"decaen", lower, uniform, any, "de Caen's inequality", "L^2 + E for each pair of columns"}, decaen},
    {{"kat", lower, uniform, any, "Kuai, Alajaji and Takahara 2000", "L^2 + E for each pair of columns"}, kat},
    {{"best", lower, overfitting, erm, "derived", "L + E"}, best},
    {{"minimal", lower, overfitting, pessimistic, "Frey and Reshetnyak 2012", "an exact count on the minimal columns"}, minimal},
    {{"bonferroni_erm", lower, overfitting, erm, "derived from bonferroni", "L^2 + E for each pair of columns"}, bonferroni_erm},
    {{"decaen_erm", lower, overfitting, erm, "derived from decaen", "L^2 + E for each pair of columns"}, decaen_erm},
    {{"kat_erm", lower, overfitting, erm, "derived from kat", "L^2 + E for each pair of columns"}, kat_erm},
  };
  // clang-format on
  return table;
}

}  // namespace overfit::combinatorial
