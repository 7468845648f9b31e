#pragma once

#include <chrono>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>

#include "cli/interrupt.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit::cli {

/// Results go to standard output; notes, errors and progress go to standard error.
class Console {
 public:
  /// With a cluster, this is its leading rank.
  explicit Console(Interrupts& interrupts, std::shared_ptr<runs::Cluster> cluster = {});
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  /// On a terminal, control characters are shown as \xNN.
  [[nodiscard]] std::ostream& out();

  /// One line on standard error.
  void note(std::string_view line);

  /// The same, in the spelling of the latest run control.
  void note(const Note& told) { note(told.text(spelling_)); }

  /// Leaves the estimate so far, if there is one, and says that the run was stopped.
  void note_interruption();

  /// Shows notes, stops on Ctrl-C and, on a terminal, shows the estimate so far, and progress once
  /// a run has lasted a second.
  [[nodiscard]] RunControl run_control(Spelling spelling);

 private:
  using Clock = std::chrono::steady_clock;

  /// Passes whole lines on to standard output.
  class ShownLines : public std::streambuf {
    int_type overflow(int_type c) override;
    int sync() override;
    std::string line_;
  };

  void show(const Progress& progress);
  void erase_progress();

  ShownLines shown_lines_;
  std::ostream terminal_{&shown_lines_};
  Interrupts& interrupts_;
  std::shared_ptr<runs::Cluster> cluster_;
  Spelling spelling_;
  std::string estimate_so_far_;
  Clock::time_point next_update_ = Clock::now() + std::chrono::seconds(1);
  Progress first_of_stage_;
  Clock::time_point stage_start_;
  bool progress_shown_ = false;
};

}  // namespace overfit::cli
