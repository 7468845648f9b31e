#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace overfit {

struct Progress {
  std::string stage;  ///< What is being done, in a few words.
  double done = 0;    ///< An estimate of the share of this stage that is over, from 0 to 1.
};

/// How a long call runs. None of it changes a result.
struct RunControl {
  static constexpr long max_threads = 4096;

  /// 0 means one for each core that this process may use.
  long threads = 0;
  /// After a stop is requested, the call soon throws Interrupted.
  std::stop_token stop;
  /// Called often, and only on the thread that made the call. If it throws, the call ends with
  /// that exception.
  std::function<void(const Progress&)> progress;
};

}  // namespace overfit
