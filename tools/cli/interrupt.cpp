#include "cli/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "cli/command.hpp"
#include "jobs/session.hpp"

namespace overfit::cli {

struct Interrupts::Watch {
  StopSource source;
  std::atomic<bool> always_waits = false;
  std::mutex mutex;
  std::string last_words;
};

Interrupts::Interrupts(std::chrono::milliseconds grace) : watch_(std::make_shared<Watch>()) {
  // Past a limit on the size of files, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  std::thread([signals, grace, watch = watch_] {
    using Clock = std::chrono::steady_clock;
    int received = 0;
    sigwait(&signals, &received);
    watch->source.request_stop();
    for (auto end = Clock::now() + grace; Clock::now() < end;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (watch->always_waits || jobs::has_work_to_save()) end = Clock::now() + grace;
    }
    const std::lock_guard lock(watch->mutex);
    std::fputs(watch->last_words.c_str(), stderr);
    std::fputs("overfit: interrupted\n", stderr);
    std::_Exit(exit_interrupted);
  }).detach();
}

StopToken Interrupts::token() const { return watch_->source.get_token(); }

void Interrupts::always_wait() { watch_->always_waits = true; }

void Interrupts::set_last_words(std::string text) {
  const std::lock_guard lock(watch_->mutex);
  watch_->last_words = std::move(text);
}

}  // namespace overfit::cli
