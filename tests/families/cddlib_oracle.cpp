#include <stdexcept>

#include "families/data_support.hpp"

#define GMPRATIONAL
#include <cddlib/setoper.h>
// It needs setoper.h first.
#include <cddlib/cdd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace overfit::test {
namespace {

void solve_by_criss_cross(dd_LPPtr program, dd_ErrorType* error) {
#ifdef __SANITIZE_ADDRESS__
  // cddlib's dd_SelectCrissCrossPivot does not free its temporaries.
  const __lsan::ScopedDisabler only_in_cddlib;
#endif
  dd_LPSolve0(program, dd_CrissCross, error);
}

/// Whether some weights make these errors on the first objects, with a margin of 1.
bool is_separable(const DataSet& data, bool intercept, const Column& errors) {
  const long features = static_cast<long>(data.features());
  dd_MatrixPtr system = dd_CreateMatrix(std::ssize(errors), features + (intercept ? 2 : 1));
  for (std::size_t object = 0; object < errors.size(); ++object) {
    const long side = (data.labels()[object] == "+") == (errors[object] == '0') ? 1 : -1;
    dd_Arow row = system->matrix[object];
    mpq_set_si(row[0], -1, 1);
    for (long j = 0; j < features; ++j) {
      mpq_set(row[j + 1], Rational(side * data.points()[object][j]).get_mpq_t());
    }
    if (intercept) mpq_set_si(row[features + 1], side, 1);
  }
  system->representation = dd_Inequality;
  system->objective = dd_LPmax;
  dd_ErrorType error = dd_NoError;
  dd_LPPtr program = dd_Matrix2LP(system, &error);
  solve_by_criss_cross(program, &error);
  const dd_LPStatusType status = program->LPS;
  dd_FreeLPData(program);
  dd_FreeMatrix(system);
  if (error != dd_NoError || (status != dd_Optimal && status != dd_Inconsistent)) {
    throw std::runtime_error("cddlib did not decide " + errors);
  }
  return status == dd_Optimal;
}

}  // namespace

std::set<Column> separable_by_cddlib(const DataSet& data, bool intercept) {
  [[maybe_unused]] static const bool ready = (dd_set_global_constants(), true);
  std::set<Column> columns{""};
  for (long object = 0; object < data.objects(); ++object) {
    std::set<Column> longer;
    for (const Column& start : columns) {
      for (const char error : {'0', '1'}) {
        if (is_separable(data, intercept, start + error)) longer.insert(start + error);
      }
    }
    columns = longer;
  }
  return columns;
}

}  // namespace overfit::test
