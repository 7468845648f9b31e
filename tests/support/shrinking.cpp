// Properties through RapidCheck.
#ifndef OVERFIT_FOREIGN_LIBCXX

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

#include "support/property.hpp"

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

void log_drawn(const std::string& line) { RC_LOG() << line << '\n'; }

}  // namespace overfit::test

#endif
