#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <stop_token>

namespace overfit::cli {

/// Turns SIGINT and SIGTERM into a stop request. If the program has not ended within `grace`,
/// because it is reading or inside one long GMP call, it is ended from here. Make it before any
/// thread starts.
class Interrupts {
 public:
  explicit Interrupts(std::chrono::milliseconds grace = std::chrono::milliseconds(200));

  [[nodiscard]] std::stop_token token() const;

  /// The grace does not run out while the flag is set.
  void wait_while(std::shared_ptr<const std::atomic<bool>> flag);

 private:
  struct Watch;
  std::shared_ptr<Watch> watch_;
};

}  // namespace overfit::cli
