#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "overfit/core/run_control.hpp"

namespace overfit::cli {

/// Turns SIGINT and SIGTERM into a stop request. If the program has not ended within `grace`,
/// because it is reading or inside one long GMP call, it is ended from here. Make it before any
/// thread starts.
class Interrupts {
 public:
  explicit Interrupts(std::chrono::milliseconds grace = std::chrono::milliseconds(200));

  [[nodiscard]] StopToken token() const;

  /// The grace never runs out from now on. Otherwise it is put off while there is work to save.
  void always_wait();

  /// Is written to standard error if the program is ended from here.
  void set_last_words(std::string text);

 private:
  struct Watch;
  std::shared_ptr<Watch> watch_;
};

}  // namespace overfit::cli
