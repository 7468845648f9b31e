#pragma once

#include <chrono>
#include <iosfwd>
#include <stop_token>
#include <string>
#include <string_view>

#include "overfit/core/run_control.hpp"

namespace overfit::cli {

/// Results go to standard output; notes, errors and progress go to standard error.
class Console {
 public:
  explicit Console(std::stop_token stop);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  [[nodiscard]] std::ostream& out();

  /// One line on standard error.
  void note(std::string_view line);

  /// Stops on Ctrl-C and, on a terminal, shows progress once a run has lasted a second.
  [[nodiscard]] RunControl run_control();

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Progress& progress);
  void erase_progress();

  std::stop_token stop_;
  Clock::time_point next_update_ = Clock::now() + std::chrono::seconds(1);
  Progress first_of_stage_;
  Clock::time_point stage_start_;
  bool progress_shown_ = false;
};

}  // namespace overfit::cli
