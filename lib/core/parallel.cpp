#include "core/parallel.hpp"

#include <fmt/core.h>
#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "exact/thread_caches.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

std::size_t usable_cores() {
#ifdef __linux__
  // A batch scheduler grants a job only some of the machine's cores.
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

void check_stop(const RunControl& run) {
  if (run.stop.stop_requested()) throw Interrupted();
}

void report_progress(const RunControl& run, std::string_view stage, double done) {
  check_stop(run);
  if (run.progress) run.progress({std::string(stage), done});
}

std::size_t worker_count(const RunControl& run, std::uint64_t chunks) {
  if (run.threads < 0 || run.threads > RunControl::max_threads) {
    throw InputError(fmt::format("{} threads: must be from 1 to {}, or 0 for all cores",
                                 run.threads, RunControl::max_threads));
  }
  if (chunks <= 1) return 1;
  return std::min<std::uint64_t>(chunks, run.threads == 0 ? usable_cores() : run.threads);
}

void for_each_chunk(const RunControl& run, std::string_view stage, std::uint64_t chunks,
                    const std::function<void(std::size_t, std::uint64_t)>& work) {
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> finished = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;

  const auto drain = [&](std::size_t worker) {
    try {
      for (std::uint64_t chunk = next++; chunk < chunks && !failed; chunk = next++) {
        check_stop(run);
        if (worker == 0) {
          report_progress(run, stage, static_cast<double>(finished) / static_cast<double>(chunks));
        }
        work(worker, chunk);
        ++finished;
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };

  const std::size_t workers = worker_count(run, chunks);
  std::vector<std::jthread> threads;
  try {
    for (std::size_t worker = 1; worker < workers; ++worker) {
      threads.emplace_back([&drain, worker] {
        drain(worker);
        release_thread_caches();
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started do the same work.
  }
  drain(0);
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace overfit
