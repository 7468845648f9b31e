#include "cli/interrupt.hpp"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "cli/command.hpp"

namespace overfit::cli {

std::stop_token stop_on_interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const std::stop_source source;
  std::thread([signals, source] {
    int received = 0;
    sigwait(&signals, &received);
    source.request_stop();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    std::fputs("overfit: interrupted\n", stderr);
    std::_Exit(exit_interrupted);
  }).detach();
  return source.get_token();
}

}  // namespace overfit::cli
