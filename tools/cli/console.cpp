#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "core/work.hpp"
#include "exact/quote.hpp"

namespace overfit::cli {

Console::Console(Interrupts& interrupts, std::shared_ptr<runs::Cluster> cluster)
    : interrupts_(interrupts), cluster_(std::move(cluster)) {}

Console::~Console() { erase_progress(); }

std::ostream& Console::out() {
  erase_progress();
  return isatty(STDOUT_FILENO) != 0 ? terminal_ : std::cout;
}

Console::ShownLines::int_type Console::ShownLines::overflow(int_type c) {
  if (c != '\n') {
    line_ += traits_type::to_char_type(c);
    return c;
  }
  return std::cout << printable(std::exchange(line_, {})) << '\n' ? c : traits_type::eof();
}

int Console::ShownLines::sync() {
  return std::cout << printable(std::exchange(line_, {})) << std::flush ? 0 : -1;
}

void Console::note(std::string_view line) {
  erase_progress();
  std::cerr << fmt::format("overfit: {}\n", printable(line));
}

void Console::note_interruption() {
  if (!estimate_so_far_.empty()) note(estimate_so_far_);
  note("interrupted");
}

RunControl Console::run_control(Spelling spelling) {
  spelling_ = std::move(spelling);
  RunControl run{.stop = interrupts_.token(),
                 .cluster = cluster_,
                 .note = [this](const Note& told) { note(told); },
                 .spelling = spelling_};
  const bool is_watched = isatty(STDERR_FILENO) != 0;
  if (is_watched) run.progress = [this](const Progress& now) { show(now); };
  run.estimate_so_far = [this, is_watched](const Note& estimate) {
    estimate_so_far_ = estimate.text(spelling_);
    interrupts_.set_last_words(
        fmt::format("{}overfit: {}\n", is_watched ? "\r\033[K" : "", estimate_so_far_));
    if (is_watched) note(estimate_so_far_);
  };
  return run;
}

void Console::show(const Progress& progress) {
  const auto now = Clock::now();
  if (progress.stage != first_of_stage_.stage || progress.done < first_of_stage_.done) {
    first_of_stage_ = progress;
    stage_start_ = now;
  }
  if (now < next_update_) return;
  next_update_ = now + std::chrono::milliseconds(200);

  std::string line = fmt::format("{}: {:.1f}%", progress.stage, 100 * progress.done);
  const double elapsed = std::chrono::duration<double>(now - stage_start_).count();
  const double gained = progress.done - first_of_stage_.done;
  // The first moments of a stage say little about the rest.
  constexpr double telling_share = 0.03;
  constexpr double telling_seconds = 10;
  if (gained > 0 && elapsed > (gained < telling_share ? telling_seconds : 0.3)) {
    const double left = std::clamp(elapsed * (1 - progress.done) / gained, 1.0, 1e18);
    line += fmt::format(", about {} left", duration_text(Integer(left)));
  }
  std::cerr << fmt::format("\r{}\033[K", line);
  progress_shown_ = true;
}

void Console::erase_progress() {
  if (std::exchange(progress_shown_, false)) std::cerr << "\r\033[K";
}

}  // namespace overfit::cli
