#include "support/property.hpp"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace overfit::test {
namespace {

/// Turns GoogleTest's failures into RapidCheck's, so that it can shrink them.
void run_catching_failures(const std::function<void()>& property) {
  testing::TestPartResultArray results;
  {
    using Reporter = testing::ScopedFakeTestPartResultReporter;
    const Reporter reporter(Reporter::INTERCEPT_ONLY_CURRENT_THREAD, &results);
    property();
  }
  for (int i = 0; i < results.size(); ++i) {
    if (!results.GetTestPartResult(i).failed()) continue;
    std::ostringstream message;
    message << results.GetTestPartResult(i);
    RC_FAIL(message.str());
  }
}

}  // namespace

void for_all(int cases, const std::function<void()>& property) {
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  // RC_PARAMS scales the search: RapidCheck's default of 100 stands for `cases`.
  parameters.maxSuccess = std::max(1, cases * parameters.maxSuccess / 100);
  rc::detail::TestListenerAdapter silent;
  const auto result = rc::detail::checkTestable([&] { run_catching_failures(property); },
                                                rc::detail::TestMetadata{}, parameters, silent);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << message.str();
}

long draw(long least, long most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

ErrorMatrix draw_matrix(long objects, long most_columns) {
  const long count = draw(1, most_columns);
  const bool connected = draw(0, 1) == 1;
  const long density = draw(1, 9);
  const long distinct_rows = draw(0, 3) == 3 ? draw(1, objects) : objects;
  std::mt19937_64 random(draw(0, 1'000'000));

  std::vector<std::string> columns;
  while (std::ssize(columns) < count) {
    std::string column(objects, '0');
    if (connected && !columns.empty()) {
      column = columns[random() % columns.size()];
      column[random() % distinct_rows] ^= '0' ^ '1';
    } else {
      for (char& cell : column) cell = static_cast<long>(random() % 10) < density ? '1' : '0';
    }
    for (long row = distinct_rows; row < objects; ++row) column[row] = column[row % distinct_rows];
    RC_LOG() << column << '\n';
    columns.push_back(column);
  }
  return ErrorMatrix::from_columns(columns);
}

Split draw_split(long objects) { return {Objects{objects}, Train{draw(1, objects - 1)}}; }

}  // namespace overfit::test
