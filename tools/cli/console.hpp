#pragma once

#include <chrono>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "cli/interrupt.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit::cli {

/// "--max-work", or "--missing drop".
[[nodiscard]] std::string as_flag(const Setting& setting);

/// Results go to standard output; notes, errors and progress go to standard error.
class Console {
 public:
  /// With a cluster, this is its leading rank.
  explicit Console(Interrupts& interrupts, std::shared_ptr<runs::Cluster> cluster = {});
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  [[nodiscard]] std::ostream& out();

  /// One line on standard error.
  void note(std::string_view line);

  /// Stops on Ctrl-C and, on a terminal, shows progress once a run has lasted a second.
  [[nodiscard]] RunControl run_control();

  /// The program has at most one checkpoint. Null until it is set.
  [[nodiscard]] const std::shared_ptr<Checkpoint>& checkpoint() const { return checkpoint_; }
  /// From now on, a signal waits for it to be written.
  void set_checkpoint(std::shared_ptr<Checkpoint> checkpoint);

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Progress& progress);
  void erase_progress();

  Interrupts& interrupts_;
  std::shared_ptr<runs::Cluster> cluster_;
  std::shared_ptr<Checkpoint> checkpoint_;
  Clock::time_point next_update_ = Clock::now() + std::chrono::seconds(1);
  Progress first_of_stage_;
  Clock::time_point stage_start_;
  bool progress_shown_ = false;
};

}  // namespace overfit::cli
