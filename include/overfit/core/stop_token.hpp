// std::stop_token and std::stop_source, or their like where the standard library has none: libc++
// before version 20, and so Apple's.
#pragma once

#include <version>

#ifdef __cpp_lib_jthread

#include <stop_token>

namespace overfit {

using StopToken = std::stop_token;
using StopSource = std::stop_source;

}  // namespace overfit

#else

#include <atomic>
#include <memory>

namespace overfit {

class StopToken {
 public:
  [[nodiscard]] bool stop_requested() const { return flag_ && *flag_; }

 private:
  friend class StopSource;
  std::shared_ptr<const std::atomic<bool>> flag_;
};

class StopSource {
 public:
  [[nodiscard]] StopToken get_token() const {
    StopToken token;
    token.flag_ = flag_;
    return token;
  }
  [[nodiscard]] bool stop_requested() const { return *flag_; }
  bool request_stop() const { return !flag_->exchange(true); }

 private:
  std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace overfit

#endif
