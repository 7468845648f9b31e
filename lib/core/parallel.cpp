#include "core/parallel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "core/system.hpp"
#include "exact/thread_caches.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

void check_stop(const RunControl& run) {
  if (run.stop.stop_requested()) throw Interrupted();
}

std::string tell(const RunControl& run, const Note& note) {
  if (run.note) run.note(note);
  return note.text(run.spelling);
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
